package dev.seamline.testkit;

import static dev.seamline.testkit.Town.MILL;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.client.ActionResult;
import dev.seamline.client.PendingAction;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.store.SetAside;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Town.Post;
import dev.seamline.testkit.Town.Toil;
import dev.seamline.testkit.Town.Wind;
import dev.seamline.testkit.campaign.Bystanders;
import dev.seamline.testkit.sim.SimHandlers;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A handler that does not return, is slow again and again, or kills its process, is set aside. The others play on. */
class StuckHandlersTest {
    private static final String TIMER = "timer Toil of Mill/m0";

    private static Town town(Simulation sim, boolean hasWorld) {
        Town town = new Town(sim, hasWorld);
        town.expect(WorkLimit.SET_ASIDE);
        return town;
    }

    /** The deed costs one node, and sets this aside. */
    private static void assertStopsOnce(Town town, String handler, Runnable deed) {
        town.servingWithin(Bystanders.PROMISED, () -> {
            deed.run();
            town.skip(6);
        });
        assertThat(town.sim.handlers().setAside()).containsExactly(handler);
        assertThat(town.nodesLost()).isEqualTo(1);
    }

    private static SimHandlers.Fault loopingTimer(Town town) {
        TestClient ada = town.sim.connect("ada");
        SimHandlers.Fault fault = town.sim.handlers().handling(Toil.class).hang();
        assertStopsOnce(town, TIMER, () -> ada.act(new Wind(MILL, 1)));
        assertThat(town.sim.stored().failedTimers()).hasSize(1);
        return fault;
    }

    private static void restart(Simulation sim, Game build) {
        sim.cluster().servers().forEach(SimServer::crash);
        sim.cluster().servers().forEach(server -> server.install(build));
        sim.cluster().servers().forEach(SimServer::start);
    }

    @SimulatedTest(seeds = 2)
    void aLoopingTimerIsKeptUntilAnOperatorReleasesIt(Simulation sim) {
        Town town = town(sim, false);
        loopingTimer(town).mend();
        town.skip(15);
        assertThat(town.done(MILL)).isZero();

        sim.handlers().release();
        town.skip(1);
        assertThat(town.done(MILL)).isEqualTo(1);
        assertThat(sim.stored().failedTimers()).isEmpty();
    }

    @SimulatedTest(seeds = 1)
    void whatIsReleasedUnmendedIsSetAsideAgain(Simulation sim) {
        Town town = town(sim, false);
        loopingTimer(town);
        town.servingWithin(Bystanders.PROMISED, () -> {
            sim.handlers().release();
            town.skip(6);
        });
        assertThat(sim.handlers().setAside()).containsExactly(TIMER);
        assertThat(town.nodesLost()).isEqualTo(2);
        sim.expectFailedTimers(timer -> true);
    }

    @SimulatedTest(seeds = 2)
    void aRestartReleasesNothingAndANewBuildDoes(Simulation sim) {
        Town town = town(sim, false);
        SimHandlers.Fault fault = loopingTimer(town);
        restart(sim, town.game);
        town.skip(10);
        assertThat(town.nodesLost()).isEqualTo(1 + 4);

        fault.mend();
        restart(sim, Town.game(false));
        town.skip(10);
        assertThat(town.done(MILL)).isEqualTo(1);
    }

    @SimulatedTest(seeds = 2)
    void aLoopingActionFailsWhenItIsResentAndUnderNewIds(Simulation sim) {
        Town town = town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().handling(Toil.class).of(ada.id()).hang();
        assertStopsOnce(town, "action Toil of player/ada", () -> {
            for (int i = 0; i < 3; i++) {
                ActionResult result = ada.act(new Toil());
                assertThat(result.outcome()).isEqualTo(Outcome.FAILED);
                assertThat(result.reason()).contains("set aside");
            }
        });
        assertThat(ada.act(new Town.Ping()).applied()).isTrue();
        assertThat(sim.connect("bob").act(new Toil()).applied()).isTrue();
    }

    @SimulatedTest(seeds = 2)
    void aLoopingLocalMessageGoesBackThoughItsBatchWasLost(Simulation sim) {
        Town town = town(sim, false);
        TestClient ada = sim.connect("ada");
        SimHandlers.Fault fault =
                sim.handlers().handling(Toil.class).of(ada.id()).hang();
        town.servingWithin(Bystanders.PROMISED, () -> {
            PendingAction post = ada.send(new Post(ada.id(), 1));
            sim.await("it is set aside", () -> !sim.handlers().setAside().isEmpty());
            // Or the handler of its return would hang as well.
            fault.mend();
            assertThat(ada.await(post).applied()).isTrue();
            town.skip(1);
        });
        assertThat(sim.handlers().setAside()).containsExactly("message Toil of player/ada");
        assertThat(town.nodesLost()).isEqualTo(1);
        assertThat(ada.balance("FAILED")).isEqualTo(1);
        assertThat(ada.balance(Town.COIN)).isEqualTo(1);
    }

    @SimulatedTest(seeds = 2)
    void aLoopingTickIsLeftOutWhileItsPlayerActsAndMoves(Simulation sim) {
        Town town = town(sim, true);
        TestClient ada = sim.connect("ada");
        assertStopsOnce(town, "tick player of player/ada", () -> {
            sim.handlers().ticks().of(ada.id()).hang();
            town.skip(1);
            for (int x = 30; x < 80; x += 20) {
                assertThat(ada.act(new Town.Leap(Position.of(x, 5))).applied()).isTrue();
            }
        });
    }

    @SimulatedTest(seeds = 2)
    void aLoopingInputIsPassedOver(Simulation sim) {
        Town town = town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().handling(Toil.class).hang();
        assertStopsOnce(town, "input Toil of player/ada", () -> ada.keepSending(new Toil(), Duration.ofSeconds(4)));
        assertThat(town.done(ada.id())).isZero();
    }

    @SimulatedTest(seeds = 1)
    void aLoopingHitGoesBack(Simulation sim) {
        Town town = town(sim, true);
        TestClient ada = sim.connect("ada");
        TestClient bob = sim.connect("bob");
        town.skip(1);
        sim.handlers().handling(Toil.class).of(bob.id()).hang();
        assertStopsOnce(town, "hit Toil of player/bob", () -> ada.act(new Town.Strike(1)));
        long failed = ada.balance("FAILED");
        ada.act(new Town.Strike(1));
        town.skip(1);
        assertThat(ada.balance("FAILED")).isEqualTo(failed + 1);
    }

    @SimulatedTest(seeds = 1)
    void aLoopingViewIsLeftOut(Simulation sim) {
        Town town = town(sim, true);
        TestClient ada = sim.connect("ada");
        sim.handlers().views().of(ada.id()).hang();
        assertStopsOnce(town, "view player of player/ada", () -> ada.act(new Town.Dress(1)));
        assertThat(ada.snapshot().self().orElseThrow().viewJson()).isEmpty();

        sim.cluster().heal();
        sim.handlers().release();
        town.skip(1);
        assertThat(ada.snapshot().self().orElseThrow().viewJson()).contains("hat");
    }

    @SimulatedTest(seeds = 2)
    void aLoopingSpawnHandlerIsSetAsideForItsKindAndKept(Simulation sim) {
        Town town = town(sim, false);
        TestClient ada = sim.connect("ada");
        SimHandlers.Fault fault = sim.handlers().spawns().of("Hut").hang();
        assertStopsOnce(town, "spawn Hut of every Hut", () -> {
            assertThat(ada.act(new Town.Build()).applied()).isTrue();
            assertThat(ada.act(new Town.Build()).applied()).isTrue();
        });

        fault.mend();
        sim.handlers().release();
        town.skip(1);
        assertThat(sim.stored().supply(Town.DONE)).isEqualTo(2);
    }

    @SimulatedTest(seeds = 3)
    void oneFaultInManyEntitiesIsSetAsideForTheirKind(Simulation sim) {
        Town town = town(sim, false);
        TestClient ada = sim.connect("ada");
        SimHandlers.Fault fault = sim.handlers().handling(Toil.class).hang();
        town.servingWithin(Bystanders.PROMISED, () -> {
            IntStream.range(0, 40).forEach(number -> ada.send(new Wind(Town.mill(number), 1)));
            town.skip(15);
        });
        assertThat(town.nodesLost()).isBetween((long) SetAside.STOPS_PER_KIND, 2L * SetAside.STOPS_PER_KIND);
        assertThat(sim.stored().failedTimers()).hasSize(40);

        fault.mend();
        sim.handlers().release();
        sim.await("all have fired", () -> sim.stored().failedTimers().isEmpty());
        assertThat(sim.stored().supply(Town.DONE)).isEqualTo(40);
    }

    @SimulatedTest(seeds = 1)
    void nothingOfAHandlerThatReturnsTooLateLeavesItsNode(Simulation sim) {
        Town town = town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().handling(Toil.class).take(Duration.ofMillis(2_500));
        assertStopsOnce(town, "action Toil of player/ada", () -> ada.act(new Toil()));
        assertThat(town.done(ada.id())).isZero();
    }

    @SimulatedTest(seeds = 2)
    void aHandlerIsNotBlamedForAFrozenProcess(Simulation sim) {
        Town town = new Town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().handling(Toil.class).take(Duration.ofMillis(300));
        for (int i = 0; i < 4; i++) {
            PendingAction toil = ada.send(new Toil());
            sim.skip(Duration.ofMillis(150));
            sim.cluster().servers().forEach(server -> server.freeze(10_000));
            ada.await(toil);
            town.skip(2);
        }
        assertThat(sim.handlers().setAside()).isEmpty();
        assertThat(town.done(ada.id())).isPositive();
    }

    @SimulatedTest(seeds = 2)
    void whatIsSlowAgainAndAgainIsSetAsideAndCostsNoNode(Simulation sim) {
        Town town = town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().handling(Toil.class).of(MILL).take(Duration.ofSeconds(1));
        town.servingWithin(Duration.ofMillis(1_250), () -> {
            ada.act(new Post(MILL, 20));
            town.skip(8);
        });
        assertThat(sim.handlers().setAside()).containsExactly("message Toil of Mill/m0");
        assertThat(town.nodesLost()).isZero();
        assertThat(town.done(MILL)).isBetween(3L, 4L);
        assertThat(ada.balance("FAILED")).isEqualTo(20 - town.done(MILL));
    }

    @SimulatedTest(seeds = 4)
    void aTimerThatKillsProcessAfterProcessIsFoundAmongTheInnocent(Simulation sim) {
        Town town = town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().handling(Toil.class).of(MILL).killProcess();
        assertFinds(town, "timer * of Mill/m0", () -> ada.send(new Wind(MILL, 1)));
        sim.expectFailedTimers(timer -> timer.entity().equals(MILL));
    }

    @SimulatedTest(seeds = 4)
    void soIsAnActionThatIsSentAgainAndAgain(Simulation sim) {
        Town town = town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().handling(Toil.class).of(ada.id()).killProcess();
        assertFinds(town, "action * of player/ada", () -> {
            while (ada.act(new Toil()).outcome() != Outcome.FAILED) {
                town.skip(1);
            }
        });
    }

    @SimulatedTest(seeds = 4)
    void soIsATick(Simulation sim) {
        Town town = town(sim, false);
        EntityId ada = sim.connect("ada").id();
        assertFinds(
                town,
                "tick * of player/ada",
                () -> sim.handlers().ticks().of(ada).killProcess());
    }

    private static void assertFinds(Town town, String handler, Runnable deed) {
        long sinceMs = town.nowMs();
        // Until it is found, both servers die again and again.
        town.servingWithin(Duration.ofSeconds(20), () -> {
            deed.run();
            town.sim.await(
                    "it is set aside", () -> !town.sim.handlers().setAside().isEmpty());
            assertThat(town.nowMs() - sinceMs).isLessThan(20_000);
            town.skip(5);
        });
        long lost = town.nodesLost();
        assertThat(lost).as("the nodes of six processes").isLessThanOrEqualTo(12);
        town.servingWithin(Duration.ofMillis(250), () -> town.skip(12));
        assertThat(town.nodesLost()).isEqualTo(lost);
        assertThat(town.sim.handlers().setAside()).isEqualTo(List.of(handler));
    }

    @Test
    void aHandlerThatIsSetAsideFailsATestThatDoesNotExpectIt() {
        Simulation sim = new Simulation(1).start(Town.game(false));
        TestClient ada = sim.connect("ada");
        sim.handlers().ticks().hang();
        assertThatThrownBy(() -> sim.skip(Duration.ofSeconds(3)))
                .hasMessageContainingAll("P10", "tick player of " + ada.id(), "SET_ASIDE", "STUCK");
    }
}
