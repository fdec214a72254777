package dev.seamline.bench.actions;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.commands.terminal.Commands;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.BitSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import tools.jackson.databind.JsonNode;

class ActionsTest {
    @Test
    @EnabledIf("dev.seamline.verify.postgres.ThrowawayPostgres#availableForTests")
    void aShortRunGivesBothRatesAndFeelsTheDelay() {
        StringWriter out = new StringWriter();

        int status = Commands.of(new ActionsCommand())
                .setOut(new PrintWriter(out, true))
                .execute(
                        "--players=4",
                        "--seconds=2",
                        "--warm-up-seconds=0",
                        "--db-delay-ms=20",
                        "--peers=pgbench",
                        "--json");

        assertThat(status).as(out.toString()).isZero();
        JsonNode figures =
                Json.LENIENT.readTree(out.toString().substring(out.toString().indexOf('{')));
        assertThat(figures.required("p50Ms").doubleValue()).isGreaterThanOrEqualTo(20);
        assertThat(List.of("perSecond", "pgbenchPerSecond"))
                .allSatisfy(
                        rate -> assertThat(figures.required(rate).longValue()).isBetween(1L, 4 * 1000L / 20));
    }

    @Test
    void aMissingARepeatedAndAnUnacknowledgedRowAreEachFound() {
        assertThat(violationsWithRowsFor(1, 2)).isEmpty();
        assertThat(violationsWithRowsFor(2)).containsExactly("Acknowledged actions with no ledger row: 1.");
        assertThat(violationsWithRowsFor(1, 2, 2, 3)).singleElement().asString().endsWith("never acknowledged: 2.");
    }

    private static List<String> violationsWithRowsFor(int... sequences) {
        Acknowledged acknowledged = new Acknowledged();
        acknowledged.add("player/ada", 1, BitSet.valueOf(new long[] {0b110}));
        for (int sequence : sequences) {
            Cause cause = new Cause("action:player/ada:1:" + sequence, "Dig", null);
            acknowledged.transfer(new Transfer(null, EntityId.player("ada"), "coin", 1, cause, 0));
        }
        return acknowledged.violations();
    }
}
