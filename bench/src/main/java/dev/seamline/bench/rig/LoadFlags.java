package dev.seamline.bench.rig;

import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import dev.seamline.store.sql.PostgresUrl;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that most workloads share. */
public final class LoadFlags {
    public static final int MAX_PLAYERS = 10_000;

    public static final int MAX_SECONDS = 3_600;

    @Option(names = "--seconds", paramLabel = "N", description = "How long to measure (default: ${DEFAULT-VALUE}).")
    public int seconds = 15;

    @Option(
            names = "--warm-up-seconds",
            paramLabel = "N",
            description = "The load before that (default: ${DEFAULT-VALUE}).")
    public int warmUpS = 20;

    @Option(names = "--no-peers", description = "Leaves out the peers, if the workload has any.")
    public boolean noPeers;

    @Option(
            names = "--db",
            paramLabel = "URL",
            description = "A store for this workload alone (default: a throwaway PostgreSQL).")
    public @Nullable String db;

    /** Checks the flags, and opens the database for this many servers. */
    public Database database(Output output, int servers) {
        output.requireWithin("--seconds", seconds, 1, MAX_SECONDS);
        output.requireWithin("--warm-up-seconds", warmUpS, 0, MAX_SECONDS);
        output.require(
                servers == 1 || db == null || PostgresUrl.isPostgres(db),
                "This workload runs two servers, so give --db a PostgreSQL URL, or leave it out.");
        return tunedDatabase(db);
    }

    /** The given database, or else a throwaway PostgreSQL with the settings that every workload gets. */
    public static Database tunedDatabase(@Nullable String given) {
        return new Database(given, "shared_buffers=1GB", "max_wal_size=4GB");
    }
}
