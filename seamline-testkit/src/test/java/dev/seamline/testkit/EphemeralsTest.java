package dev.seamline.testkit;

import static dev.seamline.testkit.Range.BOUNTY;
import static dev.seamline.testkit.Range.at;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Body;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

class EphemeralsTest {
    private static final EntityId HOME = EntityId.of(EntityId.CELL, "0,0");
    private static final Range.Blast BLAST = new Range.Blast(Position.of(25, 10), 15);

    /** A hunter on the next node, with the goblins at the end of their range on that side. */
    private static TestClient hunter(Simulation sim, int goblins) {
        TestClient hunter = at(sim.start(Range.game(goblins)), "hunter", 30, 10);
        sim.skip(Duration.ofSeconds(6));
        return hunter;
    }

    private static List<String> goblins(TestClient client) {
        return client.snapshot().others().stream()
                .map(Body::id)
                .filter(id -> id.startsWith("Goblin/"))
                .sorted()
                .toList();
    }

    @SimulatedTest
    void goblinsRoamWithinTheirRangeAndCostTheStoreNothing(Simulation sim) {
        TestClient hunter = hunter(sim, 3);
        EntityRow cell = sim.stored().row(HOME);

        sim.skip(Duration.ofSeconds(20));

        assertThat(hunter.snapshot().others()).hasSize(3).allMatch(goblin -> goblin.x() == 25);
        assertThat(sim.stored().row(HOME)).isEqualTo(cell);
        assertThat(sim.stored().entities("Goblin")).isEmpty();
    }

    @SimulatedTest
    void aKillPaysOnceAndTheSpawnerRefillsAfterItsDelay(Simulation sim) {
        TestClient hunter = hunter(sim, 1);
        List<String> first = goblins(hunter);

        IntStream.range(0, 5).forEach(i -> hunter.send(BLAST));
        sim.skip(Duration.ofSeconds(4));
        assertThat(goblins(hunter)).isEmpty();
        assertThat(hunter.balance(BOUNTY)).isEqualTo(1);
        assertThat(hunter.events(Range.Refused.class)).hasSize(3);

        sim.skip(Duration.ofSeconds(7));
        assertThat(goblins(hunter)).hasSize(1).doesNotContainAnyElementsOf(first);
    }

    @SimulatedTest(seeds = 12)
    void aCrashDuringAKillPaysOnceOrReturnsTheHit(Simulation sim) {
        TestClient hunter = hunter(sim, 1);
        hunter.act(BLAST);
        sim.skip(Duration.ofMillis(100));
        hunter.send(BLAST);
        sim.skip(Duration.ofMillis(sim.random().nextInt(14)));

        sim.ownerOf(HOME).crash();

        sim.skip(Duration.ofSeconds(3));
        assertThat(hunter.balance(BOUNTY) + hunter.events(Range.Refused.class).size())
                .isEqualTo(1);
    }

    @SimulatedTest
    void goblinsGoWithTheirCellWoundsAndAll(Simulation sim) {
        TestClient hunter = hunter(sim, 3);
        List<String> herd = goblins(hunter);
        hunter.act(BLAST);
        sim.invariant("the goblins stay in view", () -> goblins(hunter).equals(herd));
        SimServer leaving = sim.ownerOf(HOME);

        leaving.drain();
        sim.skip(Duration.ofSeconds(5));

        WorldSnapshot seen = hunter.snapshot();
        assertThat(leaving.isUp()).isFalse();
        assertThat(seen.others())
                .allMatch(goblin ->
                        seen.view(goblin, Range.Goblin.class).orElseThrow().hp() == 1);
    }

    @SimulatedTest
    void aHandoffOfItsCellDoesNotBringAKilledGoblinBackEarly(Simulation sim) {
        TestClient hunter = hunter(sim, 1);
        hunter.act(BLAST);
        hunter.act(BLAST);
        sim.await("it is dead", () -> goblins(hunter).isEmpty());
        SimServer leaving = sim.ownerOf(HOME);

        leaving.drain();
        sim.skip(Duration.ofSeconds(4));

        assertThat(leaving.isUp()).isFalse();
        assertThat(goblins(hunter)).isEmpty();
        sim.await("it is back", () -> !goblins(hunter).isEmpty());
    }

    @SimulatedTest
    void aRespawnCostsTheStoreNothing(Simulation sim) {
        TestClient hunter = hunter(sim, 1);
        hunter.act(BLAST);
        hunter.act(BLAST);
        sim.skip(Duration.ofSeconds(3));
        assertThat(goblins(hunter)).isEmpty();
        EntityRow cell = sim.stored().row(HOME);

        sim.await("it is back", () -> !goblins(hunter).isEmpty());

        assertThat(sim.stored().row(HOME)).isEqualTo(cell);
    }
}
