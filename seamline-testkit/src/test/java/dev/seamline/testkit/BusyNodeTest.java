package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.client.ClientListener;
import dev.seamline.client.ClientOptions;
import dev.seamline.client.PendingAction;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Actions take virtual time here, so a node must slice its work, queue it and shed it. */
class BusyNodeTest {
    private static final int SLICE_MS = 25;

    record Miner() {}

    record Dig(int number) {}

    /** It runs only after the action before it. */
    record Step(int number) {}

    /** It runs after a read of the store. */
    record Claim(int number) {}

    private final List<String> ran = new ArrayList<>();
    private final Game game = Game.define("quarry", rules -> {
        var miner = rules.player(Miner.class, id -> new Miner());
        miner.onAction(Dig.class, (player, dig) -> work(player, dig.number()));
        miner.action(Step.class).inSequence().run((player, step) -> work(player, step.number()));
        miner.action(Claim.class)
                .oncePer((player, claim) -> "k" + claim.number())
                .run((player, claim) -> work(player, claim.number()));
    });
    private final Simulation sim = new Simulation(1);

    private void work(Player<Miner> miner, int number) {
        ran.add(miner.id().name() + number);
        miner.wallet().grant("stone", 1);
    }

    private void start(int actionCostMs) {
        sim.start(game, 1, 1).handlers().actions().take(Duration.ofMillis(actionCostMs));
    }

    private static void dig(TestClient client, int times) {
        IntStream.rangeClosed(1, times).forEach(number -> client.send(new Dig(number)));
    }

    private long nowMs() {
        return sim.cluster().scheduler().nowMs();
    }

    @Test
    void afterASlicePlayersTakeTurns() {
        start(SLICE_MS);
        TestClient ada = sim.connect("ada");
        TestClient bob = sim.connect("bob");
        TestClient eve = sim.connect("eve");

        dig(ada, 4);
        dig(bob, 2);
        dig(eve, 1);
        sim.await("the first runs", () -> !ran.isEmpty());
        assertThat(ran)
                .as("one slice each of new work, of what waits, and of a busy player")
                .hasSize(3);
        sim.settle();

        assertThat(ran).containsExactly("ada1", "bob1", "ada2", "eve1", "ada3", "ada4", "bob2");
        assertThat(sim.count(Branch.WORK_SHED)).isZero();
    }

    @Test
    void actionsThatWaitedForAnotherAlternateWithThoseThatWaitedForTime() {
        start(SLICE_MS);
        TestClient ada = sim.connect("ada");
        TestClient bob = sim.connect("bob");
        Hold<Packet> first = sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.FromClient from
                        && from.frame() instanceof ClientFrame.Act act
                        && act.sequence() == 1);
        IntStream.rangeClosed(1, 8).forEach(number -> ada.send(new Step(number)));
        dig(bob, 1);
        sim.skip(Duration.ofMillis(50));

        first.release();
        sim.settle();

        assertThat(ran).hasSize(9).startsWith("ada1", "ada2").endsWith("ada4", "ada5", "ada6", "ada7", "ada8");
    }

    @Test
    void onlySoManyActionsMayAwaitOneRead() {
        sim.start(game, 1, 1);
        TestClient ada = sim.connect("ada");

        IntStream.rangeClosed(1, 20).forEach(number -> ada.send(new Claim(number)));
        sim.settle();

        assertThat(sim.count(Branch.WORK_QUEUED)).isEqualTo(20 - 16);
        assertThat(ada.balance("stone")).isEqualTo(20);
    }

    @Test
    void actionsWaitInTheQueueWhileTheBatchIsFull() {
        sim.limit(Limit.BATCH_ROWS, 4).limit(Limit.BACKLOG_FRAMES, 2);
        sim.start(game, 1, 1);
        TestClient ada = sim.connect("ada");

        dig(ada, 20);
        sim.settle();

        assertThat(sim.count(Branch.WORK_QUEUED)).isPositive();
        assertThat(sim.count(Branch.BACKLOG_FULL)).isZero();
        assertThat(ada.balance("stone")).isEqualTo(20);
    }

    @Test
    void anOrderWaitsAndIsShedAsAnActionIs() {
        start(400);
        TestClient ada = sim.connect("ada");
        List<TestClient> crowd =
                IntStream.range(0, 8).mapToObj(i -> sim.connect("p" + i)).toList();
        Hold<Packet> together = sim.network().hold(packet -> packet.message() instanceof PeerMessage.FromGateway);
        crowd.forEach(each -> dig(each, 1));
        sim.skip(Duration.ofMillis(10));
        CompletableFuture<Reply> reply =
                sim.backend().send(Order.operate(ada.id(), "gift", Goods.NONE, Goods.of("gem", 1)));
        sim.skip(Duration.ofMillis(10));
        Hold<Packet> repeats = sim.network().hold(packet -> packet.message() instanceof PeerMessage.PlaceOrder);

        together.release();
        sim.await("all actions have run", () -> ran.size() == crowd.size());
        sim.skip(Duration.ofSeconds(1));
        assertThat(sim.count(Branch.WORK_SHED)).isPositive();
        assertThat(sim.stored().balance(ada.id(), "gem")).isZero();
        repeats.stop();
        sim.await("its repeat is answered", reply::isDone);
        sim.settle();

        assertThat(ada.balance("gem")).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"20, false", "20, true", "30, false", "30, true"})
    void tenTimesTooMuchIsShedWhileThePoliteAreServedAndNothingAcknowledgedIsLost(int costMs, boolean withKeys) {
        sim.start(game, 1, 2).handlers().actions().take(Duration.ofMillis(costMs));
        TestClient polite = sim.connect("polite");
        Map<TestClient, List<PendingAction>> flood = new LinkedHashMap<>();
        // Each acts every 50 ms, and gives an action up rather than send it for ever.
        for (int i = 0; i < 10 * 2 * 50 / costMs; i++) {
            TestClient flooder = sim.client("flooder" + i, new ClientListener() {})
                    .options(
                            options -> options.withResends(3_000, 3_000, 2).withChecking(ClientOptions.Checking.LOOKUP))
                    .start();
            flood.put(flooder, new ArrayList<>());
        }
        long untilMs = nowMs() + 8_000;
        sim.cluster().scheduler().every(50, () -> {
            flood.forEach((client, sent) -> sent.add(client.send(withKeys ? new Claim(sent.size()) : new Dig(0))));
            return nowMs() < untilMs;
        });

        while (nowMs() < untilMs) {
            long sentMs = nowMs();
            assertThat(polite.act(new Dig(0)).applied()).isTrue();
            assertThat(nowMs() - sentMs)
                    .as("a few rounds of all who wait, however much each has sent")
                    .isLessThan(3L * flood.size() * costMs);
        }
        assertThat(sim.count(Branch.WORK_SHED)).isPositive();
        sim.skip(Duration.ofSeconds(40));
        assertThat(flood.values().stream()
                        .flatMap(List::stream)
                        .filter(action -> !action.future().isDone())
                        .count())
                .as("the actions that are still open")
                .isZero();
        sim.settle();

        assertThat(sim.count(Branch.NODE_EVICTED) + sim.count(Branch.WORLD_PAUSED))
                .isZero();
        flood.forEach((client, sent) -> {
            List<Outcome> outcomes =
                    sent.stream().map(action -> client.await(action).outcome()).toList();
            assertThat(outcomes).isSubsetOf(Outcome.APPLIED, Outcome.NOT_APPLIED);
            assertThat(client.balance("stone")).isEqualTo(Collections.frequency(outcomes, Outcome.APPLIED));
        });
        sim.verify();
    }
}
