package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.core.record.ClientRecords;
import dev.seamline.core.store.ShapeRow;
import java.util.List;

/** An event that no rule mentions changes without a new generation of shapes. */
class UnmentionedEventsTest {
    record Loot(int coins) {}

    record RicherLoot(int coins, int gems) {}

    record GoldenLoot(int gold) {}

    record Dance() {}

    private static final Game LOOTING =
            Builds.with((rules, heroes) -> heroes.onAction(Sandbox.Go.class, (me, go) -> me.emit(new Loot(1))));

    /** Stands for the newest build having emitted {@code Loot}, when that class had another's fields. */
    private static void emitLootShapedAs(Simulation sim, Class<? extends Record> other) {
        List<ShapeRow> stored = sim.store().rows().shapes("saga");
        ShapeRow last = stored.get(stored.size() - 1);
        String shape = ClientRecords.rowOf(other, ShapeRow.Role.EVENT).shape();
        ShapeRow row = new ShapeRow(
                last.number() + 1, last.generation(), "Loot", 1, ShapeRow.Role.EVENT, Loot.class.getName(), shape);
        assertThat(sim.store().rows().addShapes("saga", List.of(row))).isTrue();
    }

    @SimulatedTest
    void aRollbackStartsThoughOnlyTheNewerBuildHasEmittedTheEvent(Simulation sim) {
        TestClient ada = Builds.play(sim, LOOTING);
        emitLootShapedAs(sim, RicherLoot.class);

        for (int start = 0; start < 2; start++) {
            Builds.deploy(sim, LOOTING, ada);
            assertThat(ada.act(new Sandbox.Go()).applied()).isTrue();
        }
    }

    @SimulatedTest
    void aChangedEventIsRefusedThoughTheBuildIsOtherwiseAnOlderOne(Simulation sim) {
        TestClient ada = Builds.play(sim, LOOTING);
        Builds.deploy(sim, Builds.with((rules, heroes) -> heroes.onAction(Dance.class, (me, dance) -> {})), ada);
        emitLootShapedAs(sim, GoldenLoot.class);

        assertThatThrownBy(() -> StoredRecordsTest.restartWith(sim, LOOTING))
                .hasMessageContaining("renameFrom(1, \"gold\", \"coins\")");
        Builds.deploy(sim, Builds.with((rules, heroes) -> rules.retire("Loot")), ada);
    }
}
