package dev.seamline.testkit;

import static dev.seamline.testkit.Sandbox.x;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.Range.Walk;
import dev.seamline.testkit.Sandbox.Hero;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.Collections;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Time that the server cost a player is made up for in full. Time that the client let pass is not. */
class CatchUpTest {
    private static final double SPEED = 5;
    private static final double START = 10;
    private static final Walk EAST = new Walk(1, 0);

    /** The second that a client may save up, and the quarter that it then takes. */
    private static final double FAIR_SPRINT = 1.25 * SPEED;

    record Summon(double x) {}

    private static final Game ROAD = Game.define("road", rules -> {
        rules.world(600, 10).cellSize(100);
        rules.player(Hero.class, id -> new Hero(""))
                .startAt(id -> Position.of(START, 5))
                .onInput(Walk.class, (me, walk) -> me.move(walk.dx(), walk.dy(), SPEED))
                .onAction(Summon.class, (me, summon) -> me.after(Duration.ofSeconds(5), summon))
                .onTimer(Summon.class, (me, summon) -> me.moveTo(Position.of(summon.x(), 5)));
    });

    enum Outage {
        OWNER_VANISHES,
        OWNER_FREEZES,
        GATEWAY_VANISHES,
        GATEWAY_FREEZES,
        BOTH_VANISH,
        ALL_FREEZE,
        GATEWAY_IS_CUT_OFF,
        STORE_STALLS,
        ONLY_INPUTS_ARE_LOST,
        CUTOVER_IS_SLOW;

        void strike(Simulation sim) {
            SimServer owner = serverOfCell(sim, 0);
            SimServer gateway = serverOfCell(sim, 5);
            switch (this) {
                case OWNER_VANISHES -> owner.vanish();
                case OWNER_FREEZES -> owner.freeze(2_200);
                case GATEWAY_VANISHES -> gateway.vanish();
                case GATEWAY_FREEZES -> gateway.freeze(2_200);
                case BOTH_VANISH -> {
                    owner.vanish();
                    gateway.vanish();
                }
                case ALL_FREEZE -> sim.cluster().servers().forEach(server -> server.freeze(2_200));
                case GATEWAY_IS_CUT_OFF -> sim.network().cut(gateway, owner, 5_000);
                case STORE_STALLS ->
                    sim.cluster().servers().forEach(server -> sim.store().awayFrom(server, 6_000));
                case ONLY_INPUTS_ARE_LOST -> {
                    Hold<Packet> hold = sim.network()
                            .hold(packet -> packet.message() instanceof PeerMessage.FromClient from
                                    && from.frame() instanceof ClientFrame.Inputs);
                    sim.cluster().scheduler().after(4_000, hold::stop);
                }
                case CUTOVER_IS_SLOW -> {
                    sim.store().slow(1_200, 4_000);
                    owner.drain();
                }
            }
        }
    }

    private static SimServer serverOfCell(Simulation sim, int column) {
        return sim.ownerOf(EntityId.of(EntityId.CELL, column + ",0"));
    }

    /** Her gateway and her owner are on two servers. */
    private static TestClient ada(Simulation sim) {
        sim.start(ROAD).skip(Duration.ofSeconds(1));
        TestClient ada = sim.connect("ada", serverOfCell(sim, 5));
        sim.skip(Duration.ofSeconds(3));
        assertThat(sim.ownerOf(ada.id())).isNotSameAs(serverOfCell(sim, 5));
        return ada;
    }

    private static void sprint(Simulation sim, TestClient client, int steps) {
        long last = 0;
        for (int i = 0; i < steps; i++) {
            last = client.input(EAST);
        }
        sim.skip(Duration.ofMillis(250));
        assertThat(client.snapshot().appliedInput()).isPositive().isEqualTo(last);
    }

    private static void resumeAfter(Simulation sim, TestClient client, Duration time) {
        client.goOffline(time);
        sim.await("it is back", () -> client.process().machine().isConnected());
    }

    @ParameterizedTest
    @EnumSource
    void everyStepThatTheServerHeldOrLostIsWalked(Outage outage) {
        Simulation sim = new Simulation(outage.ordinal());
        TestClient ada = ada(sim);
        ada.keepSending(EAST, Duration.ofSeconds(2));

        outage.strike(sim);
        ada.keepSending(EAST, Duration.ofSeconds(10));
        sim.await("all inputs are applied", () -> ada.snapshot().appliedInput() == 240);

        assertThat(x(ada)).isEqualTo(START + 12 * SPEED);
    }

    @SimulatedTest
    void stepsThatACrashTookBackAreWalkedThoughThePlayerIsLoggedOutBeforeItFindsAServer(Simulation sim) {
        TestClient ada = ada(sim.limit(Limit.CHECKPOINT_MS, 60_000));
        ada.keepSending(EAST, Duration.ofSeconds(4));

        Outage.BOTH_VANISH.strike(sim);
        resumeAfter(sim, ada, Duration.ofSeconds(30));
        sim.skip(Duration.ofSeconds(1));

        assertThat(x(ada)).isEqualTo(START + 4 * SPEED);
    }

    @SimulatedTest
    void timeSpentLoggedOutEarnsNothing(Simulation sim) {
        TestClient ada = ada(sim);

        resumeAfter(sim, ada, Duration.ofSeconds(30));
        sprint(sim, ada, 200);

        assertThat(x(ada) - START).isBetween(SPEED, FAIR_SPRINT);
    }

    @SimulatedTest(seeds = 3)
    void timeSpentOfflineEarnsNothing(Simulation sim) {
        TestClient ada = ada(sim);

        resumeAfter(sim, ada, Duration.ofSeconds(6));
        sprint(sim, ada, 200);

        assertThat(x(ada) - START).isBetween(SPEED, FAIR_SPRINT);
    }

    @SimulatedTest
    void reconnectingAgainAndAgainEarnsNothing(Simulation sim) {
        TestClient ada = ada(sim);
        long startMs = sim.cluster().scheduler().nowMs();

        for (int i = 0; i < 8; i++) {
            resumeAfter(sim, ada, Duration.ZERO);
            sprint(sim, ada, 30);
        }

        double seconds = (double) (sim.cluster().scheduler().nowMs() - startMs) / 1000;
        assertThat(x(ada) - START).isLessThanOrEqualTo((1 + seconds) * SPEED);
    }

    @SimulatedTest(seeds = 3)
    void beingOfflineOverAHandoffEarnsNothing(Simulation sim) {
        TestClient ada = ada(sim);
        ada.act(new Summon(250));

        resumeAfter(sim, ada, Duration.ofSeconds(6));
        sprint(sim, ada, 200);

        assertThat(x(ada) - 250).isBetween(SPEED, FAIR_SPRINT);
    }

    @SimulatedTest(seeds = 3)
    void sendingNothingOverAHandoffEarnsNothing(Simulation sim) {
        TestClient ada = ada(sim);
        long epoch = ada.snapshot().epoch();
        ada.act(new Summon(250));

        ada.process().link(0, 1);
        sim.skip(Duration.ofMillis(5_200));
        ada.process().link(0, 0);
        resumeAfter(sim, ada, Duration.ZERO);
        sprint(sim, ada, 200);

        assertThat(ada.snapshot().epoch()).isGreaterThan(epoch);
        assertThat(x(ada) - 250).isBetween(SPEED, FAIR_SPRINT);
    }

    @SimulatedTest(seeds = 3)
    void standingStillOverAFailoverEarnsNothing(Simulation sim) {
        TestClient ada = ada(sim);
        long epoch = ada.snapshot().epoch();

        sim.ownerOf(ada.id()).vanish();
        sim.await("she has a new owner", () -> ada.snapshot().epoch() > epoch);
        sim.skip(Duration.ofMillis(100));
        sprint(sim, ada, 200);

        assertThat(x(ada) - START).isBetween(SPEED, FAIR_SPRINT);
    }

    @SimulatedTest
    void standingStillWhileTheStoreIsAwayEarnsNothing(Simulation sim) {
        TestClient ada = ada(sim);

        Outage.STORE_STALLS.strike(sim);
        sim.skip(Duration.ofSeconds(5));
        ada.input(new Walk(0, 0));
        sim.await("the world goes on", () -> ada.snapshot().appliedInput() == 1);
        sim.skip(Duration.ofMillis(300));
        sprint(sim, ada, 200);

        assertThat(x(ada) - START).isBetween(SPEED, FAIR_SPRINT);
    }

    @SimulatedTest
    void anOutageIsNotOwedForEverThoughTheGatewayNeverSaysWhatItHolds(Simulation sim) {
        TestClient ada = ada(sim);
        sim.network().hold(HandoffGame.carrying(PeerMessage.InputsHeld.class));

        sim.ownerOf(ada.id()).freeze(2_000);
        sim.skip(Duration.ofSeconds(8));
        sprint(sim, ada, 200);

        assertThat(x(ada) - START).isBetween(SPEED, FAIR_SPRINT);
    }

    @SimulatedTest
    void inputsThatWaitBehindAGapOfTheClientsMakingEarnNothing(Simulation sim) {
        TestClient ada = ada(sim);

        ada.process().send(new ClientFrame.Inputs(2, Collections.nCopies(60, Payload.of(EAST))));
        sim.await("the gap is skipped", () -> ada.snapshot().appliedInput() == 61);

        assertThat(x(ada) - START).isBetween(SPEED, FAIR_SPRINT);
    }
}
