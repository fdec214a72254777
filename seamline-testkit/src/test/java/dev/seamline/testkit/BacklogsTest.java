package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameEvent;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Events and pending rewards pile up, under the default limits. */
class BacklogsTest {
    private static final EntityId BOB = EntityId.player("bob");

    record Hero() {}

    record Relic(String lore) {}

    record Line(int number, String text) {}

    record Shout(int lines, int letters) {}

    record Whisper(int lines) {}

    record Reward(int relics) {}

    record Discard() {}

    private static final Game GAME = Game.define("backlogs", rules -> {
        rules.record(Relic.class);
        rules.player(Hero.class, id -> new Hero())
                .bag(20)
                .onInput(Shout.class, BacklogsTest::shout)
                .onMessage(Shout.class, BacklogsTest::shout)
                .onAction(Whisper.class, (me, whisper) -> me.send(BOB, new Shout(whisper.lines(), 1_500)))
                .onAction(Reward.class, (me, reward) -> {
                    for (int i = 0; i < reward.relics(); i++) {
                        me.award(BOB, Goods.item(me.wallet().mint(new Relic("x".repeat(1_000)))));
                    }
                })
                .onAction(
                        Discard.class,
                        (me, discard) -> me.wallet()
                                .spend(
                                        me.wallet()
                                                .balances()
                                                .amounts()
                                                .keySet()
                                                .iterator()
                                                .next(),
                                        1));
    });

    private static void shout(Player<Hero> me, Shout shout) {
        IntStream.range(0, shout.lines()).forEach(n -> me.emit(new Line(n, "x".repeat(shout.letters()))));
    }

    /** Keeps the number of each line that it is shown, and a -1 for each loss. */
    private static TestClient listen(Simulation sim, List<Integer> heard) {
        TestClient bob = sim.client("bob", new ClientListener() {
                    @Override
                    public void onEvent(GameEvent event) {
                        heard.add(event.as(Line.class).number());
                    }

                    @Override
                    public void onEventsLost(long first, long last) {
                        heard.add(-1);
                    }
                })
                .start();
        sim.await("Bob is in", bob::hasStatus);
        return bob;
    }

    private static List<Integer> upTo(int count) {
        return IntStream.range(0, count).boxed().toList();
    }

    private static void logOut(Simulation sim, TestClient bob) {
        bob.crash().forget();
        while (sim.stored().row(BOB).owner() != null) {
            sim.skip(Duration.ofSeconds(10));
        }
    }

    @SimulatedTest(seeds = 1)
    void aClientGetsAllTheEventsOfOneTick(Simulation sim) {
        List<Integer> heard = new ArrayList<>();
        TestClient bob = listen(sim.start(GAME, 2, 1), heard);
        for (int lines : List.of(500, 50_000)) {
            heard.clear();
            bob.input(new Shout(lines, 120));

            sim.await("the last has come", () -> !heard.isEmpty() && heard.get(heard.size() - 1) == lines - 1);
            assertThat(heard).isEqualTo(upTo(lines));
        }
        assertThat(sim.count(Branch.EVENTS_RESENT)).isZero();
    }

    @SimulatedTest(seeds = 1)
    void anOfflinePlayerKeepsTenThousandAndLosesNoneToThoseThatComeWhileItReads(Simulation sim) {
        TestClient ada = sim.start(GAME, 2, 1).connect("ada");
        logOut(sim, sim.connect("bob"));
        ada.act(new Whisper(10_000));
        sim.skip(Duration.ofSeconds(1));

        List<Integer> heard = new ArrayList<>();
        listen(sim, heard).input(new Shout(2_000, 1_500));

        sim.await("all have come", () -> heard.size() >= 12_000);
        assertThat(heard.subList(0, 10_000)).isEqualTo(upTo(10_000));
        assertThat(heard.subList(10_000, heard.size())).isEqualTo(upTo(2_000));
    }

    @SimulatedTest(seeds = 1)
    void pastEightMegabytesOfPendingRewardsMoreCostWhatTheyDidAtFirst(Simulation sim) {
        TestClient ada = sim.start(GAME, 2, 1).connect("ada");
        TestClient bob = sim.connect("bob");
        ada.act(new Reward(20));
        CommitMeter meter = new CommitMeter(sim);
        long atFirst = charsForAHundred(sim, ada, meter);
        ada.act(new Reward(8_500));
        sim.settle();

        assertThat(charsForAHundred(sim, ada, meter)).isLessThan(2 * atFirst);

        meter.chars = 0;
        assertThat(bob.act(new Discard()).applied()).isTrue();
        assertThat(bob.status().balances()).hasSize(20);
        assertThat(meter.chars).as("making room").isLessThan(10_000);

        logOut(sim, bob);
        meter.loadedChars = 0;
        assertThat(charsForAHundred(sim, ada, meter)).isLessThan(2 * atFirst);
        assertThat(meter.loadedChars).as("it is read once").isBetween(8L << 20, 16L << 20);
    }

    @SimulatedTest(seeds = 1)
    void aLargePlayerIsReadOnceThoughItsLoginAsksAgainMeanwhile(Simulation sim) {
        TestClient ada = sim.start(GAME, 1, 1).connect("ada");
        logOut(sim, sim.connect("bob"));
        ada.act(new Whisper(100));
        sim.skip(Duration.ofSeconds(15));
        CommitMeter meter = new CommitMeter(sim);
        Hold<Batch> reading =
                sim.store().holdCommits(batch -> batch.reads().claims().contains(BOB));
        TestClient bob = sim.client("bob", new ClientListener() {}).start();
        sim.skip(Duration.ofSeconds(1));

        reading.stop();

        sim.await("Bob is in", bob::hasStatus);
        assertThat(meter.loadedChars).isBetween(150_000L, 200_000L);
    }

    @SimulatedTest(seeds = 1)
    void aSlowLineIsSentNoEventTwice(Simulation sim) {
        List<Integer> heard = new ArrayList<>();
        listen(sim.start(GAME, 1, 1), heard).input(new Shout(3_000, 120));

        for (int round = 0; round < 6; round++) {
            Hold<Packet> line = sim.network().hold(packet -> packet.message() instanceof PeerMessage.ToClient);
            sim.skip(Duration.ofSeconds(2));
            line.release();
        }

        sim.await("all have come", () -> heard.size() == 3_000);
        assertThat(sim.count(Branch.EVENTS_RESENT)).isZero();
    }

    private static long charsForAHundred(Simulation sim, TestClient ada, CommitMeter meter) {
        meter.chars = 0;
        for (int i = 0; i < 10; i++) {
            ada.act(new Reward(10));
            sim.skip(Duration.ofMillis(300));
        }
        return meter.chars;
    }
}
