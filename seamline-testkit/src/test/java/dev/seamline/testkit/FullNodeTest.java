package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.carrying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Position;
import dev.seamline.api.Standing;
import dev.seamline.client.ClientListener;
import dev.seamline.core.backend.Order;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** What a node turns away when it has too much of something, whoever sends it. */
class FullNodeTest {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private final Simulation sim = new Simulation(1);

    @AfterEach
    void verify() {
        sim.verify();
    }

    @Test
    void aLoginWaitsUntilTheNodeHasRoom() {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.NODE_ENTITIES);
        Game bare = Game.define("bare", rules -> rules.player(Sandbox.Chest.class, id -> new Sandbox.Chest()));
        TestClient ada = sim.limit(Limit.NODE_ENTITIES, 1).start(bare, 1, 1).connect("ada");
        TestClient bob = sim.client("bob", new ClientListener() {}).start();

        sim.skip(SECOND.multipliedBy(5));
        assertThat(bob.hasStatus()).isFalse();

        ada.crash();
        sim.await("bob has ada's place", bob::hasStatus);
    }

    @Test
    void aHandoffToAFullNodeIsRefusedAndItsPlayerGoesOn() {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.NODE_ENTITIES);
        sim.limit(Limit.NODE_ENTITIES, 8).start(HandoffGame.GAME);
        TestClient ada = HandoffGame.settler(sim, "ada");
        HandoffGame.goTo(sim, ada, HandoffGame.MIDDLE);
        TestClient bob = HandoffGame.settler(sim, "bob");
        IntStream.range(0, 8).forEach(i -> ada.act(new HandoffGame.Adopt()));
        assertThat(sim.ownerOf(ada.id()).nodes().get(0).node().entities()).isEqualTo(8);

        bob.act(new HandoffGame.Leap(HandoffGame.MIDDLE));
        sim.skip(SECOND.multipliedBy(3));

        assertThat(sim.ownerOf(bob.id())).isSameAs(HandoffGame.serverAt(sim, HandoffGame.WEST));
        assertThat(bob.act(HandoffGame.earn(1)).applied()).isTrue();
    }

    @Test
    void handoffsFromTwoNodesShareTheTargetsLimit() {
        sim.limit(Limit.OPEN_HANDOFFS, 1).start(HandoffGame.GAME);
        List<TestClient> players = List.of(HandoffGame.settler(sim, "ada"), HandoffGame.settler(sim, "bob"));
        HandoffGame.goTo(sim, players.get(1), HandoffGame.EAST);
        sim.skip(SECOND);
        Hold<Packet> answers = sim.network().hold(carrying(PeerMessage.Prepared.class));

        players.forEach(player -> player.send(new HandoffGame.Leap(HandoffGame.MIDDLE)));
        sim.skip(Duration.ofMillis(400));

        assertThat(answers.caught().stream().map(Packet::message).distinct()).hasSize(1);
        answers.release();
        sim.skip(SECOND);
        assertThat(players)
                .allMatch(player -> sim.ownerOf(player.id()) == HandoffGame.serverAt(sim, HandoffGame.MIDDLE));
    }

    @Test
    void spawnsFromAnotherNodeThatFindTheCellFullAreDropped() {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.CELL_EPHEMERALS);
        sim.limit(Limit.CELL_EPHEMERALS, 2).start(Sandbox.game((rules, heroes) -> {
            rules.ephemeral(Sandbox.Boss.class, 1);
            heroes.onAction(Sandbox.Go.class, (me, go) -> me.spawnEphemeral(new Sandbox.Boss(), Position.of(25, 10)));
        }));
        TestClient ada = Range.at(sim, "ada", 10, 10);

        IntStream.range(0, 3)
                .forEach(i -> assertThat(ada.act(new Sandbox.Go()).applied()).isTrue());
        sim.skip(SECOND);

        assertThat(sim.count(Branch.EPHEMERAL_SPAWNED_BY_MESSAGE)).isEqualTo(3);
        assertThat(ada.snapshot().others()).hasSize(2);
    }

    @Test
    void anActionOrALookupPastTheWindowGetsNoAnswer() {
        TestClient ada =
                sim.limit(Limit.ACTION_WINDOW, 4).start(HandoffGame.GAME, 1, 1).connect("ada");
        Hold<Packet> answers = sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.ToClient to
                        && to.frame() instanceof ServerFrame.Answer);

        ada.process().send(new ClientFrame.Lookup(4));
        ada.process().send(new ClientFrame.Lookup(5));
        ada.process().send(new ClientFrame.Act(6, 1, 0, 0, Aim.NONE, new Payload("Vip", "{}")));
        sim.skip(SECOND);

        assertThat(answers.caught())
                .map(packet -> ((ServerFrame.Answer) ((PeerMessage.ToClient) packet.message()).frame()).sequence())
                .containsExactly(4L);
    }

    @Test
    void anOlderSessionIsForgottenWhenItsReceiptsTakeAllTheRoom() {
        TestClient ada =
                sim.limit(Limit.RECEIPT_BYTES, 50).start(HandoffGame.GAME, 1, 1).connect("ada");
        ada.act(HandoffGame.earn(1));

        ada.crash().forget().start().act(HandoffGame.earn(1));
        sim.skip(SECOND);

        assertThat(StoredRuntime.of(sim.stored().row(ada.id())).player().sessions())
                .hasSize(1);
    }

    /** Gives dormant players rewards of a coin, and shows the watcher what each batch reads until all are folded. */
    private void foldRewards(int sleepers, int rewardsEach, Consumer<CommitReads> watcher) {
        sim.start(HandoffGame.GAME, 1, 1);
        List<Standing> players = IntStream.range(0, sleepers)
                .mapToObj(i -> new Standing(EntityId.player("p" + i), "win", 1, Goods.of(HandoffGame.COIN, 1)))
                .toList();
        IntStream.range(0, rewardsEach)
                .forEach(i -> sim.order(Order.settle(
                        new MatchResult(EntityId.of(Order.OUTSIDE_MATCH, "m" + i), "1", "a", 0, 9, players))));
        sim.store().tamper(batch -> {
            CommitResult result = sim.store().rows().commit(batch);
            watcher.accept((CommitReads) result);
            return result;
        });
        sim.await(
                "all are folded",
                () -> players.stream()
                        .map(standing -> sim.store().rows().row(standing.player()))
                        .allMatch(row -> row != null && row.content().wallet().contains("" + rewardsEach)));
    }

    @Test
    void theInboxesOfThoseWhomABatchWakesShareHalfOfItsRows() {
        List<Integer> read = new ArrayList<>();
        sim.limit(Limit.BATCH_ROWS, 240);

        foldRewards(20, 30, loaded -> read.add(loaded.messages().size()));

        assertThat(Collections.max(read)).isEqualTo(120);
    }

    @Test
    void longInboxesShareHalfOfABatchsRows() {
        List<Integer> read = new ArrayList<>();
        sim.limit(Limit.BATCH_ROWS, 256);

        foldRewards(2, 200, loaded -> read.add(loaded.messages().size()));

        assertThat(read).filteredOn(count -> count > 0).containsExactly(128, 128, 128, 16);
    }

    @Test
    void nobodyElseIsWokenWhileManyLongInboxesWaitTheirTurn() {
        List<Long> partlyFolded = new ArrayList<>();
        sim.limit(Limit.SURVEY_IDS, 2).limit(Limit.BATCH_ROWS, 128).limit(Limit.INBOX_MESSAGES, 1);

        foldRewards(
                20,
                30,
                loaded -> partlyFolded.add(IntStream.range(0, 20)
                        .mapToObj(i -> sim.store().rows().row(EntityId.player("p" + i)))
                        .filter(row -> row != null && !row.content().wallet().contains("30"))
                        .count()));

        assertThat(Collections.max(partlyFolded)).isBetween(3L, 6L);
    }
}
