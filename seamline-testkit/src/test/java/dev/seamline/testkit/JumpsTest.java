package dev.seamline.testkit;

import static dev.seamline.testkit.Range.at;
import static dev.seamline.testkit.Range.scars;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.Pose;
import dev.seamline.testkit.Range.Leap;
import dev.seamline.testkit.Range.Shoot;
import dev.seamline.testkit.Range.Walk;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.sim.Weather;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A body is never drawn, and never hit, between the ends of a jump. */
class JumpsTest {
    private static final Duration FRAME = Duration.ofMillis(10);

    record Pet() {}

    /** Each x at which a client draws the bodies whose IDs start so, frame by frame. */
    private static List<Double> drawn(Simulation sim, TestClient viewer, String id, int frames) {
        List<Double> places = new ArrayList<>();
        for (int i = 0; i < frames; i++) {
            sim.skip(FRAME);
            viewer.show().stream()
                    .filter(pose -> pose.body().id().startsWith(id))
                    .map(Pose::x)
                    .forEach(places::add);
        }
        return places;
    }

    /** The borders between nodes are at x = 20 and 40, so these are own bodies, ghosts and handoffs. */
    @ParameterizedTest
    @CsvSource({"4, 16, 0", "4, 7, 0", "24, 36, 0", "12, 28, 0", "4, 16, 0.3", "12, 28, 0.3"})
    void aJumpIsNeitherDrawnNorHitOnItsLine(double west, double east, double loss) {
        Simulation sim = new Simulation(1).start(Range.game(0));
        TestClient bob = at(sim, "bob", west, 30);
        TestClient ada = at(sim, "ada", 18, 20);
        sim.cluster().weather(new Weather(5, loss, 0, 0, 0));
        List<Double> places = new ArrayList<>();

        for (int jump = 0; jump < 6; jump++) {
            bob.send(new Leap(Position.of(jump % 2 == 0 ? east : west, 30)));
            for (int frame = 0; frame < 70; frame++) {
                places.addAll(drawn(sim, ada, "player/bob", 1));
                if (frame < 30) {
                    ada.send(new Range.Blast(Position.of((west + east) / 2, 30), 0.9));
                }
            }
        }
        sim.verify();

        assertThat(scars(sim, bob)).isZero();
        assertThat(places).containsOnly(west, east);
    }

    @SimulatedTest
    void aJumpIsNotDrawnInACrowdWhoseSnapshotsAreRationed(Simulation sim) {
        sim.limit(Limit.SNAPSHOT_BYTES, 8).start(Range.game(0));
        TestClient ada = at(sim, "ada", 18, 20);
        IntStream.range(0, 5).forEach(i -> at(sim, "extra" + i, 15, 15 + i));
        TestClient bob = at(sim, "bob", 4, 30);

        bob.send(new Leap(Position.of(16, 30)));

        assertThat(drawn(sim, ada, "player/bob", 150)).containsOnly(4.0, 16.0);
        assertThat(sim.count(Branch.SNAPSHOT_RATIONED)).isPositive();
    }

    @ParameterizedTest
    @ValueSource(doubles = {16, 30})
    void aShotThatWasAimedBeforeAJumpLands(double toX) {
        Simulation sim = new Simulation(1).start(Range.game(0));
        TestClient bob = at(sim, "bob", 10, 30);
        TestClient ada = at(sim, "ada", 10, 20);
        ada.show();

        bob.act(new Leap(Position.of(toX, 30)));
        sim.skip(Duration.ofMillis(300));
        ada.act(new Shoot(0, 1, 1));
        sim.verify();

        assertThat(scars(sim, bob)).isEqualTo(1);
    }

    @SimulatedTest
    void whatIsAttachedJumpsWithItsLeader(Simulation sim) {
        sim.start(Sandbox.game((rules, heroes) -> {
            rules.entity(Pet.class);
            heroes.onAction(Go.class, (me, go) -> me.spawnAttached(new Pet()));
        }));
        TestClient ada = at(sim, "ada", 18, 20);
        TestClient bob = at(sim, "bob", 12, 30);
        bob.act(new Go());
        sim.skip(Duration.ofMillis(500));

        bob.send(new Leap(Position.of(28, 30)));

        assertThat(drawn(sim, ada, "Pet/", 60)).containsOnly(12.0, 28.0);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.2, 2})
    void aBodyThatTheGameMovesEachTickIsDrawnSmoothly(double step) {
        Game game = Sandbox.game((rules, heroes) -> {
            rules.entity(Pet.class).onTick(pet -> pet.moveTo(pet.position().plus(step, 0, 0)));
            heroes.onAction(Go.class, (me, go) -> me.spawn(new Pet(), Position.of(8, 30)));
        });
        Simulation sim = new Simulation(1).start(game);
        TestClient ada = at(sim, "ada", 30, 28);
        ada.act(new Go());
        drawn(sim, ada, "Pet/", 35);

        List<Double> places = drawn(sim, ada, "Pet/", 60);

        assertThat(places).hasSize(60);
        assertThat(places.get(59) - places.get(0)).isGreaterThan(9 * step);
        for (int i = 1; i < places.size(); i++) {
            assertThat(places.get(i) - places.get(i - 1)).isBetween(0.0, step / 2);
        }
    }

    @SimulatedTest
    void jumpsToAndFroAreNoWalkHoweverFastTheyFollow(Simulation sim) {
        sim.start(Sandbox.game((rules, heroes) -> {
            rules.entity(Pet.class)
                    .onTick(pet -> pet.moveTo(Position.of(20 - pet.position().x(), 30)));
            heroes.onAction(Go.class, (me, go) -> me.spawn(new Pet(), Position.of(8, 30)));
        }));
        TestClient ada = at(sim, "ada", 15, 28);

        ada.act(new Go());

        assertThat(drawn(sim, ada, "Pet/", 60)).containsOnly(8.0, 12.0);
    }

    @SimulatedTest
    void aShortHopOverAWallIsAJump(Simulation sim) {
        sim.start(Sandbox.game("\n\n#.\n.#", (rules, heroes) -> {}));
        TestClient ada = at(sim, "ada", 18, 20);
        TestClient bob = at(sim, "bob", 9.75, 30.25);

        bob.send(new Leap(Position.of(10.25, 29.75)));

        assertThat(drawn(sim, ada, "player/bob", 50)).containsOnly(9.75, 10.25);
    }

    @SimulatedTest
    void whatACrashTakesBackIsNotDrawnAsAWalk(Simulation sim) {
        sim.limit(Limit.CHECKPOINT_MS, 600_000).start(Range.game(0));
        TestClient ada = at(sim, "ada", 22, 25);
        TestClient bob = at(sim, "bob", 4, 30);
        bob.keepSending(new Walk(1, 0), Duration.ofSeconds(1));
        sim.skip(Duration.ofMillis(400));
        bob.crash();

        sim.ownerOf(bob.id()).crash();

        assertThat(drawn(sim, ada, "player/bob", 150)).containsOnly(14.0, 4.0);
    }
}
