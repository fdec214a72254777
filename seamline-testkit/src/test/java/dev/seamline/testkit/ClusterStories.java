package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.carrying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Position;
import dev.seamline.api.Standing;
import dev.seamline.client.ClientListener;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stories for {@link LimitsTest} about nodes, handoffs and orders. Each returns whether it met its limit. */
final class ClusterStories {
    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Goods COIN = Goods.of(HandoffGame.COIN, 1);

    private ClusterStories() {}

    static List<Batch> watchBatches(Simulation sim) {
        List<Batch> batches = new ArrayList<>();
        sim.store().tamper(batch -> {
            batches.add(batch);
            return sim.store().rows().commit(batch);
        });
        return batches;
    }

    static boolean aFrozenNodeIsEvicted(Simulation sim) {
        sim.start(HandoffGame.GAME).skip(SECOND);
        sim.server(1).freeze(1_500);
        sim.skip(SECOND.multipliedBy(2));
        return sim.count(Branch.NODE_EVICTED) > 0;
    }

    static boolean aLostNudgeDelaysALetter(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        TestClient bob = sim.connect("bob");
        HandoffGame.goTo(sim, bob, HandoffGame.EAST);
        sim.network().hold(carrying(PeerMessage.Nudge.class));
        return IntStream.rangeClosed(1, 2).anyMatch(letters -> {
            ada.act(new HandoffGame.Tell(bob.id(), "hello"));
            sim.skip(SECOND);
            return bob.events(HandoffGame.Letter.class).size() < letters;
        });
    }

    static boolean aLostQuestionDelaysALogin(Simulation sim) {
        Hold<Packet> question = sim.start(HandoffGame.GAME, 1, 1).network().hold(carrying(PeerMessage.Locate.class));
        TestClient ada = sim.client("ada", new ClientListener() {}).start();
        sim.await("the gateway has asked", question::hasCaught);
        question.stop();
        sim.skip(SECOND);
        return !ada.process().machine().isConnected();
    }

    /** Rewards players who are away, and returns how many have the reward in their wallets 3 s later. */
    private static long foldedOf(Simulation sim, int players) {
        List<Standing> standings = IntStream.range(0, players)
                .mapToObj(i -> new Standing(EntityId.player("p" + i), "win", 1, COIN))
                .toList();
        sim.order(Order.settle(new MatchResult(EntityId.of(Order.OUTSIDE_MATCH, "m"), "1", "a", 0, 9, standings)));
        sim.skip(SECOND.multipliedBy(3));
        return standings.stream()
                .map(standing -> sim.store().rows().row(standing.player()))
                .filter(row -> row != null && row.content().wallet().contains(HandoffGame.COIN))
                .count();
    }

    static boolean aRewardIsFoldedSoon(Simulation sim) {
        return foldedOf(sim.start(HandoffGame.GAME, 1, 1), 1) == 1;
    }

    static boolean sleepersAreWokenAFewAtATime(Simulation sim) {
        List<Batch> batches = watchBatches(sim.limit(Limit.REWARD_FOLD_MS, 500).start(HandoffGame.GAME, 1, 1));
        assertThat(foldedOf(sim, 20)).isEqualTo(20);
        return batches.stream().allMatch(batch -> batch.reads().claims().size() < 20);
    }

    static boolean aBenchsEndReaches(Simulation sim, Branch branch) {
        TestClient ada = sim.start(HandoffGame.GAME, 1, 1).connect("ada");
        ada.act(new HandoffGame.Earn("ore", 2));
        ada.act(new HandoffGame.Craft());
        sim.skip(SECOND.multipliedBy(4));
        return sim.count(branch) > 0;
    }

    static boolean ordersArePutOff(Simulation sim, int count) {
        sim.start(HandoffGame.GAME, 1, 1).store().slow(150, 500);
        List<CompletableFuture<Reply>> replies = IntStream.range(0, count)
                .mapToObj(i -> sim.backend().send(Order.operate(EntityId.player("ada"), "k" + i, Goods.NONE, COIN)))
                .toList();
        sim.skip(Duration.ofMillis(1_500));
        boolean putOff = !sim.backend().unanswered().isEmpty();
        sim.await("all are answered", () -> replies.stream().allMatch(CompletableFuture::isDone));
        assertThat(sim.stored().supply(HandoffGame.COIN)).isEqualTo(count);
        return putOff;
    }

    /** Three players leap over a border. Returns how many handoffs reached the target, whose answers take 300 ms. */
    private static long crossSlowly(Simulation sim) {
        sim.start(HandoffGame.GAME);
        List<TestClient> players = Stream.of("ada", "bob", "cy")
                .map(name -> HandoffGame.settler(sim, name))
                .toList();
        sim.skip(SECOND.multipliedBy(2));
        Hold<Packet> answers = sim.network().hold(carrying(PeerMessage.Prepared.class));
        players.forEach(player -> player.send(new HandoffGame.Leap(HandoffGame.MIDDLE)));
        sim.await("a handoff is prepared", answers::hasCaught);
        sim.skip(Duration.ofMillis(300));
        answers.release();
        return answers.caught().stream().map(Packet::message).distinct().count();
    }

    static boolean aSlowHandoffIsGivenUpOn(Simulation sim) {
        crossSlowly(sim);
        return sim.count(Branch.HANDOFF_ABORTED) > 0;
    }

    static boolean handoffsWaitTheirTurn(Simulation sim) {
        return crossSlowly(sim) < 3;
    }

    static boolean aDrainThatIsStuckEnds(Simulation sim) {
        sim.start(HandoffGame.GAME).network().hold(carrying(PeerMessage.Prepared.class));
        sim.server(1).drain();
        sim.skip(SECOND.multipliedBy(3));
        return !sim.server(1).isUp();
    }

    static boolean aSmallCrowdMovesCells(Simulation sim) {
        sim.start(HandoffGame.GAME);
        List<TestClient> crowd =
                IntStream.range(0, 3).mapToObj(i -> sim.connect("p" + i)).toList();
        IntStream.range(0, 3)
                .forEach(i -> crowd.get(i).act(new HandoffGame.Leap(Position.of(HandoffGame.WEST.x(), 10 + 20 * i))));
        sim.skip(SECOND.multipliedBy(10));
        return crowd.stream().map(each -> sim.ownerOf(each.id())).distinct().count() > 1;
    }
}
