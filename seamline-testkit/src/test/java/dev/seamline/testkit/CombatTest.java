package dev.seamline.testkit;

import static dev.seamline.testkit.Range.BOUNTY;
import static dev.seamline.testkit.Range.at;
import static dev.seamline.testkit.Range.scars;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.client.PendingAction;
import dev.seamline.client.Prediction;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.Pose;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class CombatTest {
    private static final Game GAME = Range.game(0);
    private static final Duration TICK = Duration.ofMillis(50);
    private static final Range.Shoot LETHAL = new Range.Shoot(1, 0, 1_000);

    private static Simulation started(long seed) {
        Simulation sim = new Simulation(seed).start(GAME);
        sim.skip(Duration.ofSeconds(1));
        return sim;
    }

    /**
     * The target runs a fifth of its radius in 10 ms, and each shot passes a fifth of it inside or outside of its edge.
     * Both players keep crossing borders.
     */
    @ParameterizedTest
    @CsvSource({"0, 0", "50, 0", "100, 0", "200, 0", "0, 0.1", "50, 0.1", "100, 0.1", "200, 0.1"})
    void theVerdictMatchesWhatTheShooterSaw(int latencyMs, double loss) {
        // Losses can hold inputs back for over a second. With less credit a step is cut, and the shot starts elsewhere.
        Simulation sim =
                new Simulation(latencyMs).limit(Limit.INPUT_BURST_MS, 2_000).start(GAME);
        sim.skip(Duration.ofSeconds(1));
        TestClient target = at(sim, "target", 5, 30);
        TestClient shooter = at(sim, "shooter", 24, 20);
        // Quick resends keep even a shot that is lost several times within the rewind limit.
        shooter.options(options -> options.withResends(150, 150, 100))
                .crash()
                .start()
                .snapshot();
        Prediction own = Prediction.of(
                Range.Walk.class, (from, walk) -> new Prediction.Point(from.x() + walk.dx() / 2, from.y(), 0));
        shooter.process().machine().predict(own);
        shooter.process().link(latencyMs, loss);
        long firstEpochs = target.snapshot().epoch() + shooter.snapshot().epoch();
        Map<PendingAction, Boolean> expected = new LinkedHashMap<>();

        for (int tick = 0; tick < 1_600; tick++) {
            target.input(new Range.Walk(tick / 60 % 2 == 0 ? 1 : -1, 0));
            shooter.input(new Range.Walk(tick / 16 % 2 == 0 ? -1 : 1, 0));
            int phaseMs = sim.random().nextInt(50);
            sim.skip(Duration.ofMillis(phaseMs));
            List<Pose> shown = shooter.show();
            // What a client guesses of a turn whose samples were lost is not what happened, so it holds its fire there.
            if (tick % 3 == 0 && tick % 60 > 16 && !shown.isEmpty()) {
                boolean hit = sim.random().nextBoolean();
                double offset = Range.RADIUS * (hit ? 0.8 : 1.2) * (sim.random().nextBoolean() ? 1 : -1);
                expected.put(shooter.send(grazing(own.position().orElseThrow(), shown.get(0), offset)), hit);
            }
            sim.skip(TICK.minusMillis(phaseMs));
        }
        sim.verify();

        assertThat(expected)
                .hasSizeGreaterThan(300)
                .allSatisfy((shot, hit) -> assertThat(
                                shooter.await(shot).result(Range.Struck.class).targets())
                        .as("%s", shot)
                        .hasSize(hit ? 1 : 0));
        assertThat(scars(sim, target))
                .isEqualTo(expected.values().stream().filter(hit -> hit).count());
        assertThat(target.snapshot().epoch() + shooter.snapshot().epoch() - firstEpochs)
                .isGreaterThan(100);
    }

    /** A shot that passes the middle of a body at this distance. */
    private static Range.Shoot grazing(Prediction.Point from, Pose body, double offset) {
        double dx = body.x() - from.x();
        double dy = body.y() - from.y();
        double angle = Math.atan2(dy, dx) + Math.asin(offset / Math.hypot(dx, dy));
        return new Range.Shoot(Math.cos(angle), Math.sin(angle), 0);
    }

    static Stream<Arguments> stops() {
        return Arrays.stream(HandoffStop.values())
                .flatMap(stop -> Stream.of("target", "shooter")
                        .flatMap(mover -> Stream.of("nothing", "source", "destination", "client")
                                .map(broken -> Arguments.of(stop, mover, broken))));
    }

    @ParameterizedTest(name = "{0}, the {1} moves, {2} breaks")
    @MethodSource("stops")
    void aLethalHitDuringAHandoffGivesOneDamageAndOneReward(HandoffStop stop, String moverName, String broken) {
        Simulation sim = started(1);
        boolean targetMoves = moverName.equals("target");
        TestClient shooter = at(sim, "shooter", targetMoves ? 45 : 21.9, 30);
        TestClient target = at(sim, "target", targetMoves ? 10 : 45, 30);
        TestClient mover = targetMoves ? target : shooter;
        mover.act(new Range.Leap(Position.of(10, 30)));
        sim.skip(Duration.ofSeconds(1));
        mover.act(new Range.Leap(Position.of(21.9, 30)));
        sim.skip(Duration.ofSeconds(1));
        SimServer source = HandoffGame.serverAt(sim, HandoffGame.WEST);
        SimServer destination = HandoffGame.serverAt(sim, HandoffGame.MIDDLE);
        Hold<Packet> held = stop.hold(sim, destination);
        mover.input(new Range.Walk(1, 0));
        sim.await("the handoff is " + stop, held::hasCaught);
        assertThat(sim.ownerOf(mover.id())).isSameAs(stop.isAfterTheCutover() ? destination : source);

        PendingAction shot = shooter.send(new Range.Shoot(targetMoves ? -1 : 1, 0, 1_000));
        sim.skip(Duration.ofMillis(3));
        switch (broken) {
            case "source" -> source.crash();
            case "destination" -> destination.crash();
            case "client" -> shooter.goOffline(Duration.ofMillis(500));
            default -> {}
        }
        sim.skip(Duration.ofMillis(300));
        held.release();
        sim.verify();

        assertThat(shooter.await(shot).result(Range.Struck.class).targets()).containsExactly(target.id());
        assertThat(scars(sim, target)).isEqualTo(1);
        assertThat(sim.stored().supply(BOUNTY)).isEqualTo(1);
        assertThat(shooter.balance(BOUNTY)).isEqualTo(1);
    }

    @SimulatedTest
    void aLateHitIsAppliedToThePresentHealth(Simulation sim) {
        TestClient target = at(sim.start(GAME), "target", 25, 30);
        TestClient far = at(sim, "far", 15, 30);
        TestClient near = at(sim, "near", 25, 25);
        Hold<Batch> late = sim.store().holdCommits(Range.sendingAHit());
        far.send(new Range.Shoot(1, 0, 10));
        sim.await("the hit is on its way", late::hasCaught);
        near.act(new Range.Shoot(0, 1, 300));

        late.release();

        sim.settle();
        assertThat(target.status().state(Range.Fighter.class).hp()).isEqualTo(690);
    }

    @SimulatedTest
    void aHitOnAnEarlierLifeIsRefusedAndComesBack(Simulation sim) {
        TestClient target = at(sim.start(GAME), "target", 25, 30);
        TestClient far = at(sim, "far", 15, 30);
        TestClient near = at(sim, "near", 25, 25);
        far.show();
        near.act(new Range.Shoot(0, 1, 1_000));
        sim.skip(Duration.ofMillis(300));

        far.act(LETHAL);

        sim.settle();
        assertThat(scars(sim, target)).isEqualTo(1);
        assertThat(far.events(Range.Refused.class)).hasSize(1);
        assertThat(far.balance(BOUNTY)).isZero();
    }

    @SimulatedTest
    void aRepeatedContactLandsOnceAndTwoContactsTwiceThroughAHandoffAndACrash(Simulation sim) {
        TestClient target = at(sim.start(GAME), "target", 15, 30);
        TestClient fighter = at(sim, "fighter", 24, 30);
        fighter.act(new Range.Swing("first", 0));
        fighter.act(new Range.Swing("first", 0));
        target.act(new Range.Leap(Position.of(30, 30)));
        sim.skip(Duration.ofMillis(500));
        fighter.act(new Range.Swing("first", 0));
        sim.ownerOf(target.id()).crash();
        sim.skip(Duration.ofSeconds(2));
        fighter.act(new Range.Swing("first", 0));
        sim.settle();
        assertThat(sim.count(Branch.HIT_REPEATED)).isEqualTo(3);
        assertThat(scars(sim, target)).isEqualTo(1);

        fighter.act(new Range.Swing("first", 1));
        fighter.act(new Range.Swing("second", 0));

        sim.settle();
        assertThat(scars(sim, target)).isEqualTo(3);
    }

    @SimulatedTest
    void theOwnerRefusesAHitOnAGhostThatWasOutOfDate(Simulation sim) {
        TestClient target = at(sim.start(GAME), "target", 25, 30);
        TestClient shooter = at(sim, "shooter", 15, 30);
        sim.network().hold(HandoffGame.carrying(PeerMessage.Ghosts.class));
        target.keepSending(new Range.Walk(0, 1), Duration.ofMillis(500));
        shooter.show();

        assertThat(shooter.act(LETHAL).result(Range.Struck.class).targets()).hasSize(1);

        sim.settle();
        assertThat(sim.count(Branch.HIT_MISSED)).isEqualTo(1);
        assertThat(scars(sim, target)).isZero();
    }

    @SimulatedTest
    void lyingAboutTimeOrInputsReachesNoFurtherBackThanTheLimit(Simulation sim) {
        TestClient target = at(sim.start(GAME), "target", 25, 30);
        TestClient cheat = at(sim, "cheat", 15, 30);
        long thenMs = cheat.snapshot().tick() * 50;
        cheat.input(new Range.Walk(0, 0));
        target.keepSending(new Range.Walk(0, 1), Duration.ofMillis(500));
        cheat.keepSending(new Range.Walk(0, -1), Duration.ofMillis(500));
        Payload shot = new Payload("Shoot", "{\"dx\":1,\"dy\":0,\"damage\":1}");
        cheat.process().send(new ClientFrame.Act(2, 2, 0, 0, new Aim(thenMs, 1), shot));
        sim.skip(Duration.ofSeconds(2));
        assertThat(scars(sim, target)).as("within the limit").isEqualTo(1);

        long sequence = 3;
        for (Aim lie : List.of(new Aim(thenMs, 1), new Aim(1, 1), new Aim(thenMs * 2, 1L << 50))) {
            cheat.process().send(new ClientFrame.Act(sequence++, 2, 0, 0, lie, shot));
        }
        sim.skip(Duration.ofSeconds(3));

        assertThat(StoredRuntime.of(sim.stored().row(cheat.id()))
                        .player()
                        .sessions()
                        .get(0)
                        .receipts())
                .hasSize(4);
        assertThat(scars(sim, target)).isEqualTo(1);
    }

    @SimulatedTest
    void aRayStopsAtTheFirstBodyAndAnAreaTakesAllThatNoWallShields(Simulation sim) {
        TestClient shooter = at(sim.start(GAME), "shooter", 22, 55);
        TestClient first = at(sim, "first", 30, 55);
        TestClient second = at(sim, "second", 43, 55);
        TestClient shielded = at(sim, "shielded", 5, 55);

        assertThat(shooter.act(new Range.Shoot(1, 0, 1))
                        .result(Range.Struck.class)
                        .targets())
                .containsExactly(first.id());
        assertThat(shooter.act(new Range.Shoot(-1, 0, 1))
                        .result(Range.Struck.class)
                        .targets())
                .isEmpty();
        shooter.act(new Range.Blast(Position.of(22, 55), 22));
        assertThat(shooter.act(new Range.Blast(Position.of(43, 55), 5)).reason())
                .contains("past the view radius");

        sim.settle();
        assertThat(Stream.of(shooter, first, second, shielded).map(each -> scars(sim, each)))
                .containsExactly(0L, 2L, 1L, 0L);
    }

    @SimulatedTest
    void anArrowFliesOverABorderAndHitsOnceOrEndsAtAWallOrItsRange(Simulation sim) {
        TestClient archer = at(sim.start(GAME), "archer", 10, 30);
        TestClient target = at(sim, "target", 30, 30);
        archer.act(new Range.Loose(1, 0));
        sim.skip(Duration.ofMillis(250));
        assertThat(target.snapshot().others()).anyMatch(body -> body.id().startsWith("Arrow/") && body.x() > 15);
        assertThat(scars(sim, target)).isZero();

        archer.act(new Range.Loose(0.2, 1));
        archer.act(new Range.Loose(1, -0.3));
        sim.skip(Duration.ofSeconds(1));

        assertThat(scars(sim, target)).isEqualTo(1);
        assertThat(target.snapshot().others())
                .map(Body::id)
                .containsExactly(archer.id().text());
    }
}
