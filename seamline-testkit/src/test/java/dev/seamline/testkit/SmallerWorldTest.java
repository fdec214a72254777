package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.api.Terrain;
import dev.seamline.client.PendingAction;
import dev.seamline.core.feature.upgrade.BuildCheck;
import dev.seamline.core.feature.upgrade.SmallerWorldException;
import dev.seamline.core.rules.Rulebook;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Builds that differ in the sides of the main space, a cave and a match's ring. A side of 0 means no such space. */
class SmallerWorldTest {
    record Fight() {}

    record Bout(EntityId player) {}

    record Toll() {}

    record Gate() {}

    record Guard() {}

    private final Simulation sim = new Simulation(1);

    private static Game game(double main, double cave, double ring) {
        return Builds.with((rules, heroes) -> {
            var world = rules.world(main, main).cellSize(25);
            if (cave > 0) {
                world.space("cave", cave, 100, Terrain.OPEN);
            }
            heroes.onAction(Market.Leap.class, (me, leap) -> me.moveTo(leap.to()))
                    .onAction(Fight.class, (me, fight) -> me.spawn(new Bout(me.id())));
            var bouts = rules.match(Bout.class);
            if (ring > 0) {
                bouts.space(ring, ring, Terrain.OPEN)
                        .onSpawn(bout -> bout.admit(bout.state().player(), bout.at(30, 30)));
            }
        });
    }

    private TestClient adaAt(Position at) {
        TestClient ada = Builds.play(sim, game(100, 100, 100));
        ada.act(new Market.Leap(at));
        return ada;
    }

    private void assertRefused(Game build, String move) {
        assertThatThrownBy(() -> StoredRecordsTest.restartWith(sim, build))
                .isInstanceOf(SmallerWorldException.class)
                .hasMessageContainingAll("--shrink-world", "\"player/ada\" " + move);
    }

    private long rowsReadToAdmit(Game build) {
        Rulebook rules = new Rulebook(build, "");
        BuildCheck check = BuildCheck.admit(sim.store().rows(), rules, false, false, rows -> {});
        BuildCheck.recordWorld(sim.store().rows(), rules);
        return check.rows();
    }

    @Test
    void aWorldGrowsWithoutALookAtItsRowsAndGoesBackOnlyWhileNobodyIsInTheNewPart() {
        TestClient ada = adaAt(Position.of(100, 100));
        assertThat(rowsReadToAdmit(game(200, 100, 100))).isZero();
        assertThat(rowsReadToAdmit(game(100, 100, 100))).isPositive();
        assertThat(rowsReadToAdmit(game(100, 100, 100))).isZero();

        Builds.deploy(sim, game(200, 100, 100), ada);
        ada.act(new Market.Leap(Position.of(150, 20)));

        assertRefused(game(100, 100, 100), "moves from (150.0, 20.0) to (100.0, 20.0).");
        Builds.deploy(sim, game(200, 100, 100), ada);
        assertThat(sim.stored().position(ada.id())).isEqualTo(Position.of(150, 20));
    }

    @Test
    void aTestThatMeansItHasTheBodiesMoved() {
        TestClient ada = adaAt(Position.of(90, 20));
        sim.server(1).shrinkWorld();
        Builds.deploy(sim, game(50, 100, 100), ada);
        assertThat(sim.stored().position(ada.id())).isEqualTo(Position.of(50, 20));
    }

    private static Game withGates(double side, EntityId gate) {
        return Builds.with((rules, heroes) -> {
            rules.world(side, side).cellSize(25);
            rules.cells(Gate.class, id -> new Gate()).onAsk(Toll.class, (cell, toll) -> {});
            rules.ephemeral(Guard.class, 1).spawner(1, Duration.ofSeconds(1), place -> Optional.of(new Guard()));
            heroes.startAt(id -> Position.of(5, 5))
                    .onSpawn(me -> me.wallet().grant("gold", 7))
                    .onAction(Toll.class, (me, toll) -> me.ask(gate, toll, Goods.of("gold", 7)));
        });
    }

    @Test
    void anAskThatWaitsForACellWhichTheNextBuildLacksIsRefused() {
        EntityId gate = EntityId.of(EntityId.CELL, "3,3");
        TestClient ada = sim.start(withGates(100, gate), 2, 1).connect("ada");
        sim.skip(Duration.ofSeconds(10));
        assertThat(sim.ownerOf(gate)).isNotSameAs(sim.ownerOf(ada.id()));
        sim.ownerOf(gate).freeze(60_000);
        PendingAction toll = ada.send(new Toll());
        sim.await("the ask is stored", () -> !sim.store().rows().messages().isEmpty());

        sim.server(1).crash();
        sim.server(2).crash();
        sim.server(1).install(withGates(50, gate));
        sim.server(1).start();

        assertThat(ada.await(toll).detail()).isEqualTo("There is no such entity.");
        assertThat(sim.stored().balance(ada.id(), "gold")).isEqualTo(7);
        sim.await("the cell is dormant", () -> sim.stored().row(gate).owner() == null);
    }

    @Test
    void aNamedSpaceIsRememberedThroughABuildThatLacksIt() {
        adaAt(Position.of(80, 5).in("cave"));
        rowsReadToAdmit(game(100, 0, 100));

        assertRefused(game(100, 50, 100), "moves from (80.0, 5.0) in \"cave\" to (50.0, 5.0) in \"cave\".");
    }

    @Test
    void aPlayerInAMatchKeepsItsPlaceThereAndItsWayHome() {
        TestClient ada = adaAt(Position.of(90, 90));
        ada.act(new Fight());
        sim.skip(Duration.ofSeconds(2));
        ada.act(new Builds.Poke());

        for (double ring : List.of(20.0, 0.0)) {
            assertRefused(game(100, 100, ring), "moves from (30.0, 30.0) in \"Bout/");
        }
        assertRefused(game(50, 100, 100), "returns from its match to (50.0, 50.0), and not to (90.0, 90.0).");
    }
}
