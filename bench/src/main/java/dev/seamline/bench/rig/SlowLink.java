package dev.seamline.bench.rig;

import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import dev.seamline.verify.net.FaultProxy;
import java.io.IOException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag that puts the database further away, for Seamline and its peers alike. */
public final class SlowLink implements AutoCloseable {
    private static final int MAX_DELAY_MS = 100;

    @Option(names = "--db-delay-ms", paramLabel = "N", description = "Adds this to every round trip to PostgreSQL.")
    int delayMs;

    private @Nullable FaultProxy proxy;

    public void check(Output output) {
        output.requireWithin("--db-delay-ms", delayMs, 0, MAX_DELAY_MS);
    }

    /** The URL to measure through, until this is closed. */
    public String open(Database database) throws IOException {
        if (delayMs == 0) {
            return database.url();
        }
        proxy = database.newProxy();
        proxy.delay(Duration.ofMillis(delayMs), Duration.ZERO);
        return database.urlThrough(proxy);
    }

    @Override
    public void close() {
        if (proxy != null) {
            proxy.close();
        }
    }
}
