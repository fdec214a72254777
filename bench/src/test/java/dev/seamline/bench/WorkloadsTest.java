package dev.seamline.bench;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.bench.actions.AskCommand;
import dev.seamline.bench.character.CharacterCommand;
import dev.seamline.bench.handoff.HandoffCommand;
import dev.seamline.bench.idle.IdleCommand;
import dev.seamline.bench.mobs.MobsCommand;
import dev.seamline.bench.world.CombatCommand;
import dev.seamline.bench.world.WorldCommand;
import dev.seamline.commands.terminal.Commands;
import dev.seamline.protocol.Json;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import tools.jackson.databind.JsonNode;

/** Short runs, which show that each workload does what it claims. They judge no speed: each fails by itself unless its first hit or move comes through, but a loaded machine may have none in the measured seconds. */
@EnabledIf("dev.seamline.verify.postgres.ThrowawayPostgres#availableForTests")
class WorkloadsTest {
    private static JsonNode run(Object command, String... flags) {
        StringWriter out = new StringWriter();
        int status = Commands.of(command)
                .setOut(new PrintWriter(out, true))
                .execute(Stream.concat(Stream.of("--warm-up-seconds=0", "--seconds=1", "--json"), Stream.of(flags))
                        .toArray(String[]::new));
        assertThat(status).as(out.toString()).isZero();
        return Json.LENIENT.readTree(out.toString().substring(out.toString().indexOf('{')));
    }

    private static void assertHas(JsonNode figures, String... fields) {
        for (String field : fields) {
            assertThat(figures.required(field).doubleValue()).as(field).isNotNegative();
        }
    }

    @Test
    void worldGivesItsFiguresAndTheFloors() {
        JsonNode figures = run(new WorldCommand(), "--players=20", "--peers=netty");

        assertHas(
                figures,
                "cpuMicrosPerPlayerSecond",
                "bytesPerClientSecond",
                "frameGapP99Ms",
                "floorCpuMicrosPerPlayerSecond");
        assertThat(figures.required("othersSeen").doubleValue()).isLessThanOrEqualTo(19);
    }

    @Test
    void characterChecksItsChangesAndCountsWhatTheyCost() {
        JsonNode figures = run(new CharacterCommand(), "--players=2", "--runs=number,item", "--no-peers");

        assertHas(figures, "perSecond", "p50Ms", "p99Ms");
        assertHas(figures.requiredAt("/runs/item/real"), "cpuMicros", "walBytes", "clientBytes");
    }

    @Test
    void askHasEveryPurchaseInTheLedger() {
        JsonNode figures = run(new AskCommand(), "--players=10", "--no-peers");

        assertHas(figures, "perSecond", "p50Ms", "p99Ms");
        assertThat(figures.required("acknowledged").longValue()).isGreaterThanOrEqualTo(10);
        assertThat(figures.required("refused").longValue()).isZero();
    }

    @Test
    void combatLandsHitsAcrossTheBorder() {
        JsonNode figures = run(new CombatCommand(), "--players=20", "--no-peers");

        assertHas(figures, "perSecond", "p50Ms", "p99Ms", "borderShare");
    }

    @Test
    void idleFillsAWorldThatANewcomerThenSees() {
        JsonNode figures = run(new IdleCommand(), "--bodies=1000");

        assertHas(figures, "cpuPercent", "serverCpuPercent", "databaseCpuPercent");
        assertThat(figures.required("bodies").intValue()).isEqualTo(1_024);
        assertThat(figures.required("bodiesSeen").intValue()).isPositive();
    }

    @Test
    void mobsReachPlayersAndPassNoWall() {
        JsonNode figures = run(new MobsCommand(), "--mobs=256", "--players=50");

        assertHas(figures.required("server"), "tickP50Ms", "tickP99Ms", "lateTicks");
        assertThat(figures.requiredAt("/server/mobsThatBit").intValue()).isPositive();
    }

    @Test
    void handoffLosesNoInput() {
        JsonNode figures = run(new HandoffCommand(), "--players=10", "--buffer-widths=0", "--no-peers");

        assertHas(figures, "pauseP50Ms", "pauseP99Ms", "perSecond");
        assertThat(figures.required("lostInputs").longValue()).isZero();
        assertThat(figures.required("bufferWidths")).hasSize(1);
    }
}
