package dev.seamline.bench.wide;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.commands.terminal.Commands;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** A tiny run, which judges no speed: each case checks its own outcome. */
@EnabledIf("dev.seamline.verify.postgres.ThrowawayPostgres#availableForTests")
class WideTest {
    @Test
    void casesAddUp() {
        StringWriter out = new StringWriter();
        int status = Commands.of(new WideCommand())
                .setOut(new PrintWriter(out, true))
                .execute("trade", "logins", "audit", "--percent=1", "--seconds=1", "--warm-up-seconds=0");

        assertThat(status).as(out.toString()).isZero();
        assertThat(out.toString()).contains("tradePerSecond", "loginMicros", "heapBytesPerRow");
    }
}
