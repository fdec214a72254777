package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.EAST;
import static dev.seamline.testkit.HandoffGame.MIDDLE;
import static dev.seamline.testkit.HandoffGame.WEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.client.ClientListener;
import dev.seamline.client.ClientOptions;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.sim.Weather;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

class WorldTest {
    @SimulatedTest(seeds = 3)
    void aCrossingIsSeamlessForTheWalkerAndForThoseWhoWatch(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        EntityId pet =
                ada.act(new HandoffGame.Adopt()).result(HandoffGame.Made.class).id();
        List<List<String>> seen = new ArrayList<>();
        TestClient bob = sim.client("bob", new ClientListener() {
                    @Override
                    public void onSnapshot(WorldSnapshot snapshot) {
                        seen.add(snapshot.others().stream().map(Body::id).toList());
                    }
                })
                .start();
        HandoffGame.goTo(sim, bob, MIDDLE);
        sim.cluster().weather(new Weather(15, 0, 0, 0, 0));
        long epoch = ada.snapshot().epoch();
        seen.clear();

        ada.keepSending(new HandoffGame.Walk(1), Duration.ofSeconds(4));
        ada.keepSending(new HandoffGame.Walk(-1), Duration.ofSeconds(4));
        sim.skip(Duration.ofMillis(300));

        assertThat(ada.snapshot().epoch()).isEqualTo(epoch + 4);
        assertThat(ada.snapshot().state(HandoffGame.Hero.class).steps()).isEqualTo(160);
        assertThat(ada.snapshot().self().orElseThrow().x()).isEqualTo(WEST.x());
        assertThat(ada.process().machine().counters().reconnects()).isZero();
        assertThat(seen)
                .hasSizeGreaterThan(150)
                .allSatisfy(ids ->
                        assertThat(ids).containsExactlyInAnyOrder(ada.id().text(), pet.text()));
    }

    @SimulatedTest
    void neitherPacingOnABorderNorRunningToAndFroCausesAHandoffEachTime(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        ada.act(new HandoffGame.Leap(Position.of(19, 30)));
        long epoch = ada.snapshot().epoch();
        for (int i = 0; i < 20; i++) {
            ada.keepSending(new HandoffGame.Walk(i % 2 == 0 ? 1 : -1), Duration.ofMillis(250));
        }
        assertThat(ada.snapshot().epoch()).isEqualTo(epoch);

        for (int i = 0; i < 20; i++) {
            ada.act(new HandoffGame.Leap(i % 2 == 0 ? MIDDLE : WEST));
            sim.skip(Duration.ofMillis(100));
        }
        assertThat(ada.snapshot().epoch() - epoch).isBetween(2L, 5L);
    }

    @SimulatedTest(seeds = 5)
    void aBodyThatLeavesTheViewIsRemovedThoughPacketsAreLost(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        TestClient bob = HandoffGame.settler(sim, "bob");
        bob.options(options -> options.withChecking(ClientOptions.Checking.RESEND))
                .crash()
                .start();
        sim.cluster().weather(new Weather(5, 0.3, 0, 0, 0));

        for (Position away : List.of(Position.of(10, 59), EAST)) {
            bob.act(new HandoffGame.Leap(WEST));
            sim.await("bob is seen", () -> ada.snapshot().others().size() == 1);
            bob.act(new HandoffGame.Leap(away));
            sim.skip(Duration.ofSeconds(2));
            assertThat(ada.snapshot().others()).isEmpty();
        }
    }

    @SimulatedTest
    void othersSeeThePublicViewAndNothingElse(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        TestClient bob = HandoffGame.settler(sim, "bob");
        HandoffGame.goTo(sim, bob, MIDDLE);
        ada.act(new HandoffGame.Write("my secret"));
        ada.keepSending(new HandoffGame.Walk(0), Duration.ofMillis(150));
        sim.skip(Duration.ofMillis(150));

        WorldSnapshot seen = bob.snapshot();

        assertThat(seen.view(seen.others().get(0), HandoffGame.Face.class)).contains(new HandoffGame.Face(3));
        assertThat(seen.toString()).doesNotContain("secret");
        assertThat(ada.snapshot().toString()).contains("my secret");
    }

    record Eye() {}

    @SimulatedTest
    void aViewRadiusOfManyCellsReachesAcrossNodesThatAreNoNeighbours(Simulation sim) {
        Game wide = Game.define("wide", rules -> {
            rules.world(120, 10).cellSize(10).viewRadius(115);
            rules.player(Eye.class, id -> new Eye()).startAt(id -> Position.of(Double.parseDouble(id.name()), 5));
        });
        TestClient left = sim.start(wide, 6, 1).connect("1");
        TestClient right = sim.connect("115");

        sim.skip(Duration.ofSeconds(2));

        assertThat(sim.ownerOf(left.id())).isNotSameAs(sim.ownerOf(right.id()));
        assertThat(left.snapshot().others()).map(Body::id).containsExactly("player/115");
    }

    @SimulatedTest
    void inputsSentFasterThanTimeGainNoSpeed(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        sim.skip(Duration.ofSeconds(20));

        for (int i = 0; i < 200; i++) {
            ada.input(new HandoffGame.Walk(1));
            sim.skip(Duration.ofMillis(5));
        }

        // One second has passed, and one more can be saved up.
        assertThat(ada.snapshot().self().orElseThrow().x() - WEST.x()).isBetween(10.0, 20.0);
    }

    @SimulatedTest
    void inputsThatACrashTookBackAreReplayedWithTheirTime(Simulation sim) {
        TestClient ada =
                HandoffGame.settler(sim.limit(Limit.CHECKPOINT_MS, 60_000).start(HandoffGame.GAME), "ada");
        ada.act(new HandoffGame.Leap(Position.of(0, 30)));
        ada.keepSending(new HandoffGame.Walk(1), Duration.ofSeconds(2));
        assertThat(HandoffGame.hero(sim, ada).steps()).isZero();

        sim.ownerOf(ada.id()).vanish();
        sim.skip(Duration.ofSeconds(6));

        assertThat(ada.snapshot().state(HandoffGame.Hero.class).steps()).isEqualTo(40);
        assertThat(ada.snapshot().self().orElseThrow().x()).isEqualTo(20);
    }

    @SimulatedTest
    void aHalfFullInputBufferForcesACheckpoint(Simulation sim) {
        TestClient ada =
                sim.limit(Limit.CHECKPOINT_MS, 600_000).start(HandoffGame.GAME).connect("ada");

        ada.keepSending(new HandoffGame.Walk(0), Duration.ofSeconds(30));

        assertThat(ada.input(new HandoffGame.Walk(0))).isEqualTo(601);
        assertThat(HandoffGame.hero(sim, ada).steps()).isGreaterThan(600 - 130);
    }

    @SimulatedTest
    void aGapInTheInputsThatLastsIsSkipped(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");

        ada.process().send(new ClientFrame.Inputs(3, List.of(new Payload("Walk", "{\"dx\":1}"))));
        sim.skip(Duration.ofSeconds(3));

        assertThat(sim.count(Branch.INPUT_GAP_SKIPPED)).isEqualTo(1);
        assertThat(ada.snapshot().appliedInput()).isEqualTo(3);
        assertThat(ada.snapshot().state(HandoffGame.Hero.class).steps()).isEqualTo(1);
    }
}
