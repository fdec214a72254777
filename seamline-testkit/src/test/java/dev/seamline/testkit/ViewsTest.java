package dev.seamline.testkit;

import static dev.seamline.testkit.Range.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameSignal;
import dev.seamline.client.Prediction;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Pose;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.Weather;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What players and handlers see of the world. */
class ViewsTest {
    private static final Game GAME = Range.game(0);
    private static final Duration TICK = Duration.ofMillis(50);

    record Dot() {}

    record Step(double dx, double dy) {}

    /** Each player starts where its name says. */
    private static Game dots(double side, double cellSize, double viewRadius) {
        return Game.define("dots", rules -> {
            rules.world(side, side).cellSize(cellSize).bufferWidth(2).viewRadius(viewRadius);
            rules.player(Dot.class, id -> new Dot())
                    .startAt(id -> Position.of(
                            Double.parseDouble(id.name().split(",")[0]),
                            Double.parseDouble(id.name().split(",")[1])))
                    .onInput(Step.class, (dot, step) -> dot.move(step.dx(), step.dy(), 5));
        });
    }

    @SimulatedTest(seeds = 3)
    void aRunnerRoundACornerOfFourNodesNeitherVanishesNorJumpsForAnyone(Simulation sim) {
        sim.start(dots(40, 20, 30), 4, 1);
        List<TestClient> watchers =
                Stream.of("15,15", "25,15", "15,25", "25,25").map(sim::connect).toList();
        TestClient runner = sim.connect("25,20");
        Prediction own = Prediction.of(
                Step.class,
                (from, step) -> new Prediction.Point(from.x() + step.dx() / 4, from.y() + step.dy() / 4, 0));
        runner.process().machine().predict(own);
        sim.skip(Duration.ofSeconds(2));
        assertThat(watchers.stream().map(watcher -> sim.ownerOf(watcher.id())).distinct())
                .hasSize(4);
        sim.cluster().weather(new Weather(8, 0, 0, 0, 0));
        long epoch = runner.snapshot().epoch();
        Map<TestClient, Pose> last = new HashMap<>();

        long waitingInputs = 0;
        for (int tick = 0; tick < 400; tick++) {
            long input = runner.input(new Step(-Math.sin(tick / 20.0), Math.cos(tick / 20.0)));
            sim.skip(TICK);
            // This weather can reorder two inputs, and the later then waits for the gateway to send it again.
            waitingInputs = Math.max(waitingInputs, input - runner.snapshot().appliedInput());
            assertThat(own.correction()).isLessThan(0.02);
            assertThat(runner.show()).hasSize(4);
            for (TestClient watcher : watchers) {
                Pose now = watcher.show().stream()
                        .filter(pose -> pose.body().id().equals(runner.id().text()))
                        .findAny()
                        .orElseThrow();
                Pose before = Objects.requireNonNullElse(last.put(watcher, now), now);
                // A step is 0.25. An input that just misses its tick makes one of none and one of two.
                assertThat(Math.hypot(now.x() - before.x(), now.y() - before.y()))
                        .isLessThan(0.05 + 0.25 * (waitingInputs > 3 ? waitingInputs + 1 : 2));
            }
        }

        assertThat(runner.snapshot().epoch() - epoch).isGreaterThanOrEqualTo(12);
    }

    @SimulatedTest(seeds = 3)
    void nobodyVanishesWhileCellsMoveToANewServerAndOffADrainingOne(Simulation sim) {
        Game game = dots(120, 10, 15);
        sim.start(game);
        List<TestClient> row = IntStream.range(0, 12)
                .mapToObj(i -> sim.connect((5 + 10 * i) + ",60", sim.server(1)))
                .toList();
        sim.skip(Duration.ofSeconds(2));
        sim.invariant(
                "each sees its neighbours",
                () -> row.subList(1, 11).stream()
                        .allMatch(each -> each.snapshot().others().size() == 2));
        long before = row.stream().mapToLong(each -> each.snapshot().epoch()).sum();

        sim.cluster().addServer(game, 1).start();
        sim.skip(Duration.ofSeconds(4));
        sim.server(2).drain();
        sim.skip(Duration.ofSeconds(4));

        assertThat(row.stream().mapToLong(each -> each.snapshot().epoch()).sum())
                .isGreaterThan(before + 6);
    }

    @SimulatedTest
    void inACrowdTheNearestGoFirstAndNobodyStarves(Simulation sim) {
        sim.limit(Limit.SNAPSHOT_BYTES, 80)
                .limit(Limit.FULL_SNAPSHOT_BYTES, 200)
                .start(dots(60, 60, 100), 1, 1);
        List<TestClient> crowd = IntStream.rangeClosed(1, 50)
                .mapToObj(x -> sim.connect(x + ",30"))
                .toList();
        TestClient viewer = sim.connect("0,30");
        assertThat(viewer.snapshot().view().partial()).isTrue();
        assertThat(viewer.snapshot().others()).allMatch(body -> body.x() < 15);
        sim.skip(Duration.ofSeconds(8));
        Hold<Packet> oversized = sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.ToClient to
                        && to.frame() instanceof ServerFrame.Snapshot snapshot
                        && snapshot.delta().remaining() > 81);
        long[] staleTicks = new long[crowd.size()];

        for (int tick = 0; tick < 100; tick++) {
            double dy = tick % 2 == 0 ? 1 : -1;
            crowd.forEach(each -> each.input(new Step(0, dy * sim.random().nextDouble())));
            viewer.input(new Step(0, 0));
            sim.skip(TICK);
            WorldSnapshot seen = viewer.snapshot();
            assertThat(seen.others()).hasSize(50).allMatch(body -> seen.tick() - body.tick() < 30);
            seen.others().forEach(body -> staleTicks[(int) body.x() - 1] += seen.tick() - body.tick());
        }

        assertThat(oversized.caught()).isEmpty();
        assertThat(staleTicks[0] * 5).isLessThan(staleTicks[49]);
    }

    @SimulatedTest
    void aViewKeepsToItsLimitWhenAllStandOnOnePoint(Simulation sim) {
        sim.limit(Limit.SNAPSHOT_BODIES, 2).start(dots(60, 60, 100), 1, 1);
        List<TestClient> crowd =
                Stream.of("9,9", "9.0,9", "9,9.0", "9.0,9.0").map(sim::connect).toList();
        sim.skip(Duration.ofSeconds(1));

        assertThat(crowd).allMatch(viewer -> viewer.snapshot().others().size() == 1);
    }

    @SimulatedTest
    void aFullViewGivesWayOnlyToMuchNearerBodies(Simulation sim) {
        sim.limit(Limit.SNAPSHOT_BODIES, 2).start(dots(60, 60, 100), 1, 1);
        TestClient viewer = sim.connect("0,30");
        sim.connect("20,30");
        sim.skip(Duration.ofSeconds(1));

        sim.connect("18,30");
        sim.skip(Duration.ofSeconds(1));
        assertThat(viewer.snapshot().others()).map(Body::x).containsExactly(20.0);

        sim.connect("15,30");
        sim.skip(Duration.ofMillis(300));
        assertThat(viewer.snapshot().others()).map(Body::x).containsExactly(15.0);
    }

    @SimulatedTest
    void snapshotsShrinkToDeltasAndHoldNoOtherPlayersState(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        ada.act(new HandoffGame.Write("my secret"));
        List<ServerFrame.Snapshot> sent = new ArrayList<>();
        ada.goOffline(Duration.ofSeconds(5));
        sim.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.ToClient to
                    && to.frame() instanceof ServerFrame.Snapshot snapshot
                    && snapshot.appliedInput() > 0) {
                sent.add(snapshot);
            }
            return packet.message();
        });
        TestClient bob = sim.client("bob", new ClientListener() {}).start();
        sim.await("bob is in", bob.process().machine()::isConnected);
        bob.input(new HandoffGame.Walk(0));

        sim.skip(Duration.ofSeconds(2));

        assertThat(bob.snapshot().others()).map(Body::id).contains(ada.id().text());
        assertThat(sent.get(0).baseAge()).isZero();
        assertThat(bitsOf(sent.get(0).delta())).contains(bitsOf("player/bob"));
        assertThat(sent.stream().map(snapshot -> bitsOf(snapshot.delta())))
                .anyMatch(bits -> bits.contains(bitsOf("player/ada")))
                .noneMatch(bits -> bits.contains(bitsOf("secret")));
        assertThat(sent.get(sent.size() - 1).delta().remaining()).isEqualTo(2);
    }

    private static String bitsOf(String text) {
        return bitsOf(StandardCharsets.UTF_8.encode(text));
    }

    private static String bitsOf(ByteBuffer bytes) {
        return IntStream.range(0, bytes.remaining())
                .mapToObj(i ->
                        Integer.toBinaryString(0x100 | (bytes.get(i) & 0xFF)).substring(1))
                .collect(Collectors.joining());
    }

    @SimulatedTest
    void aClientThatAcknowledgesNothingIsSentLittleAndRecovers(Simulation sim) {
        List<Long> ticks = new ArrayList<>();
        ClientListener counter = new ClientListener() {
            @Override
            public void onSnapshot(WorldSnapshot snapshot) {
                ticks.add(snapshot.tick());
            }
        };
        at(sim, sim.start(GAME).client("ada", counter), 10, 10);
        Hold<Packet> acks = sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.FromClient from
                        && from.frame() instanceof ClientFrame.Seen);
        sim.skip(Duration.ofSeconds(5));
        ticks.clear();
        sim.skip(Duration.ofSeconds(10));
        assertThat(ticks).hasSize(20);

        acks.stop();
        sim.skip(Duration.ofSeconds(1));
        ticks.clear();
        sim.skip(Duration.ofSeconds(1));

        assertThat(ticks).hasSize(20);
    }

    @SimulatedTest
    void aQueryFindsNeighboursOnOtherNodesWithTheirViewsAndLinesOfSight(Simulation sim) {
        TestClient ada = at(sim.start(GAME), "ada", 23, 55);
        at(sim, "near", 30, 55);
        at(sim, "walled", 5, 55);
        at(sim, "east", 43, 55);
        at(sim, "far", 47, 55);

        assertThat(ada.act(new Range.Look(21)).result(Range.Seen.class).bodies())
                .containsExactly("near 1000 true", "walled 1000 false", "east 1000 true");
        assertThat(ada.act(new Range.Look(26)).reason()).contains("past the view radius of 25");
    }

    @SimulatedTest
    void aBodySlidesAlongAWallAndHeightCountsForTheView(Simulation sim) {
        TestClient ada = at(sim.start(GAME), "ada", 9, 51);
        TestClient bob = at(sim, "bob", 9, 40);

        ada.keepSending(new Range.Walk(0.6, 0.8), Duration.ofSeconds(1));
        bob.act(new Range.Leap(new Position(9, 58, 26, "")));
        sim.skip(Duration.ofMillis(100));

        Body body = ada.snapshot().self().orElseThrow();
        assertThat(List.of(
                        body.x(), body.y(), bob.snapshot().self().orElseThrow().z()))
                .containsExactly(9.9, 59.0, 26.0);
        assertThat(body.heading()).isCloseTo(Math.atan2(0.8, 0.6), within(0.02));
        assertThat(ada.snapshot().others()).isEmpty();
    }

    @SimulatedTest(seeds = 8)
    void aPortalTakesSpaceAndPositionTogetherThoughAServerDiesHalfway(Simulation sim) {
        TestClient ada = at(sim.start(GAME), "ada", 10, 10);
        TestClient bob = at(sim, "bob", 11, 10);
        Position inside = Position.of(12, 10).in("cave");
        sim.invariant(
                "she is here or there",
                () -> List.of(Position.of(10, 10), inside).contains(sim.stored().position(ada.id())));

        ada.send(new Range.Leap(inside));
        sim.skip(Duration.ofMillis(sim.random().nextInt(70)));
        sim.server(1 + sim.random().nextInt(3)).crash();
        sim.skip(Duration.ofSeconds(4));

        assertThat(ada.snapshot().space()).isEqualTo("cave");
        assertThat(sim.ownerOf(ada.id())).isSameAs(sim.ownerOf(EntityId.of(EntityId.CELL, "cave:0,0")));
        assertThat(ada.snapshot().others()).isEmpty();
        assertThat(bob.snapshot().others()).isEmpty();
    }

    @SimulatedTest
    void aSignalReachesThoseWhoSeeTheBodyOnAnyNode(Simulation sim) {
        List<String> heard = new ArrayList<>();
        TestClient ada = at(sim.start(GAME), "ada", 10, 30);
        for (int x : List.of(12, 30, 38)) {
            ClientListener ear = new ClientListener() {
                @Override
                public void onSignal(GameSignal signal) {
                    heard.add(x + " " + signal.from() + " " + signal.is(Range.Wave.class));
                }
            };
            at(sim, sim.client("at " + x, ear), x, 30);
        }

        ada.input(new Range.Wave());
        sim.skip(Duration.ofSeconds(1));

        assertThat(heard).containsExactlyInAnyOrder("12 player/ada true", "30 player/ada true");
    }

    @SimulatedTest
    void hooksRunOncePerVisitAndABodyLingersForTheLogoutDelay(Simulation sim) {
        TestClient ada = at(sim.start(GAME), "ada", 10, 30);
        TestClient bob = at(sim, "bob", 25, 30);
        ada.goOffline(Duration.ofMillis(500));
        sim.ownerOf(ada.id()).crash();
        sim.skip(Duration.ofSeconds(5));
        assertThat(ada.status().balances()).isEqualTo(Map.of("login", 1L));

        ada.crash();
        sim.skip(Duration.ofSeconds(2));
        assertThat(bob.snapshot().others()).hasSize(1);
        sim.skip(Duration.ofSeconds(2));
        assertThat(bob.snapshot().others()).isEmpty();

        ada.start();
        sim.settle();
        assertThat(ada.status().balances()).isEqualTo(Map.of("login", 2L, "logout", 1L));
    }
}
