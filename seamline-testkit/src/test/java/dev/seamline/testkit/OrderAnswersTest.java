package dev.seamline.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.node.Node;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An order is answered at its first try, and a repeat is told from a conflict. */
class OrderAnswersTest {
    private static final Duration BEFORE_A_RETRY = Duration.ofMillis(Limit.RETRY_MS.byDefault() - 10);
    private static final Goods COIN = Goods.of(HandoffGame.COIN, 1);
    private static final EntityId OUTSIDE = EntityId.of(Order.OUTSIDE_MATCH, "m");
    private static final EntityId ADA = EntityId.player("ada");

    @SimulatedTest
    void anOrderIsForwardedToTheOwner(Simulation sim) {
        HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");

        List<CompletableFuture<Reply>> replies = IntStream.range(0, 12)
                .mapToObj(key -> sim.backend().send(Order.operate(ADA, "k" + key, Goods.NONE, COIN)))
                .toList();
        sim.skip(BEFORE_A_RETRY);

        assertThat(replies).allMatch(CompletableFuture::isDone);
        assertThat(sim.count(Branch.ORDER_FORWARDED)).isPositive();
    }

    @SimulatedTest
    void aDebitWaitsForAllOfALongInbox(Simulation sim) {
        sim.limit(Limit.INBOX_MESSAGES, 2).start(HandoffGame.GAME, 1, 1);
        for (int i = 0; i < 7; i++) {
            sim.order(settle(EntityId.of(Order.OUTSIDE_MATCH, "m" + i), "win"));
        }

        CompletableFuture<Reply> reply =
                sim.backend().send(Order.operate(ADA, "k", Goods.of(HandoffGame.COIN, 7), Goods.NONE));
        sim.skip(BEFORE_A_RETRY);

        assertThat(reply).isCompletedWithValueMatching(answer -> answer.status() == Reply.Status.DONE);
    }

    @SimulatedTest
    void aDebitCountsGoodsThatAreStoredBeforeTheirOwnerHasHeardOfThem(Simulation sim) {
        sim.limit(Limit.SURVEY_MS, 5_000).start(HandoffGame.GAME);
        HandoffGame.settler(sim, "ada");
        TestClient bob = HandoffGame.settler(sim, "bob");
        HandoffGame.goTo(sim, bob, HandoffGame.EAST);
        sim.network().hold(HandoffGame.carrying(PeerMessage.Nudge.class));
        bob.act(HandoffGame.earn(1));
        bob.act(new HandoffGame.Pay(ADA, 1));
        assertThat(sim.stored().row(ADA).content().wallet()).isEqualTo("{}");

        assertThat(sim.order(Order.operate(ADA, "k", COIN, Goods.NONE)).status())
                .isEqualTo(Reply.Status.DONE);
    }

    @SimulatedTest
    void whatTheGameDoesNotHaveIsNotFound(Simulation sim) {
        sim.start(HandoffGame.GAME, 1, 1);

        assertThat(sim.order(Order.retryTimer(EntityId.of("Dragon", "1"), 1)).status())
                .isEqualTo(Reply.Status.NOT_FOUND);
        assertThat(sim.order(Order.retry(OUTSIDE)).status()).isEqualTo(Reply.Status.NOT_FOUND);
    }

    @ParameterizedTest
    @CsvSource({
        "win, win, REPEATED",
        "win, loss, CONFLICT",
        "win, void, CONFLICT",
        "void, win, CONFLICT",
        "void, void, REPEATED"
    })
    void aSecondEndOfAMatchIsARepeatOnlyIfItSaysTheSame(String first, String second, Reply.Status status) {
        Simulation sim = new Simulation(1).start(HandoffGame.GAME, 1, 1);
        sim.connect("ada").act(new HandoffGame.Duel(List.of(ADA), COIN, Integer.MAX_VALUE));

        for (EntityId match : List.of(OUTSIDE, sim.stored().entities("Duel").get(0))) {
            Reply stands = sim.order(first.equals("void") ? Order.voidMatch(match, "A cheat.") : settle(match, first));
            Reply again = sim.order(second.equals("void") ? Order.voidMatch(match, "A crash.") : settle(match, second));

            assertThat(stands.status()).isEqualTo(Reply.Status.DONE);
            assertThat(again).as(match.text()).isEqualTo(new Reply(status, stands.json()));
        }
        sim.verify();
    }

    @SimulatedTest
    void aConnectedPlayerIsToldNothingMoreOfAStateThatNamedAnErasedPlayer(Simulation sim) {
        TestClient bob = sim.start(HandoffGame.GAME, 1, 1).connect("bob");
        bob.act(new HandoffGame.Write(ADA.text()));

        sim.backend().send(Order.forget(bob.id(), ADA, EntityId.player("somebody")));
        for (int i = 0; i < 20; i++) {
            bob.input(new HandoffGame.Walk(1));
            sim.skip(Duration.ofMillis(1));
        }
        sim.skip(Duration.ofSeconds(3));

        assertThat(bob.status().state(HandoffGame.Hero.class).diary()).isEqualTo("player/somebody");
    }

    @SimulatedTest
    void aKeyThatWasReadAsUnusedBeforeAHandoffBroughtThePlayerIsReadAgain(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        Node target = requireNonNull(
                HandoffGame.serverAt(sim, HandoffGame.MIDDLE).nodes().get(0).node());
        // The target's read of the key is answered late, with what was true at first.
        Predicate<Batch> readsTheKey = batch ->
                batch.node().equals(target.id()) && !batch.reads().keys().isEmpty();
        Map<Long, CommitResult> answers = new LinkedHashMap<>();
        sim.store()
                .tamper(batch -> readsTheKey.test(batch)
                        ? answers.computeIfAbsent(
                                batch.number(), first -> sim.store().rows().commit(batch))
                        : sim.store().rows().commit(batch));
        Hold<Batch> late = sim.store().loseReplies(readsTheKey);
        Hold<Packet> elsewhere = sim.network()
                .hold(HandoffGame.carrying(PeerMessage.PlaceOrder.class)
                        .and(packet -> !packet.to().equals(target.id())));
        // One order, repeated so often that each node gets it.
        List<CompletableFuture<Reply>> replies = IntStream.range(0, 40)
                .mapToObj(i -> sim.backend().send(Order.operate(ADA, "k", Goods.NONE, COIN)))
                .toList();
        sim.await("the target has read the key", late::hasCaught);
        elsewhere.release();
        sim.await("the source has used it", () -> sim.stored().balance(ADA, HandoffGame.COIN) == 1);
        ada.act(new HandoffGame.Leap(HandoffGame.MIDDLE));
        sim.await("she has arrived", () -> target.holds(ADA));

        late.stop();
        sim.settle();

        assertThat(replies).allMatch(CompletableFuture::isDone);
        assertThat(sim.stored().balance(ADA, HandoffGame.COIN)).isEqualTo(1);
        assertThat(target.stopReason()).isNull();
    }

    @SimulatedTest
    void aBurstOfResultsFromOutsideIsSpreadOverCommitsOfTheUsualSize(Simulation sim) {
        int rows = 64;
        sim.limit(Limit.BATCH_ROWS, rows).start(HandoffGame.GAME, 1, 1);
        List<Standing> players = IntStream.range(0, 16)
                .mapToObj(i -> new Standing(EntityId.player("p" + i), "win", 1, COIN))
                .toList();
        List<Integer> rewardsPerCommit = new ArrayList<>();
        sim.store().tamper(batch -> {
            rewardsPerCommit.add(batch.reports().size() * players.size());
            return sim.store().rows().commit(batch);
        });
        sim.store().slow(50, 200);

        for (int i = 0; i < 12; i++) {
            sim.backend()
                    .send(Order.settle(
                            new MatchResult(EntityId.of(Order.OUTSIDE_MATCH, "m" + i), "1", "a", 0, 9, players)));
        }
        sim.await("all are settled", () -> sim.stored().results().size() == 12);

        assertThat(rewardsPerCommit).allMatch(rewards -> rewards <= rows);
    }

    @SimulatedTest
    void theBackendIsToldWhetherAMatchWasSettledOrVoided(Simulation sim) {
        sim.start(HandoffGame.GAME, 1, 1);
        List<String> told = new ArrayList<>();
        sim.store().tamper(batch -> {
            batch.writesUnless(match -> false).outbox().forEach(event -> told.add(event.type()));
            return sim.store().rows().commit(batch);
        });

        sim.order(settle(OUTSIDE, "win"));
        sim.order(Order.voidMatch(EntityId.of(Order.OUTSIDE_MATCH, "n"), "A cheat."));

        assertThat(told).containsExactly(OutboxEvent.MATCH_SETTLED, OutboxEvent.MATCH_VOIDED);
    }

    private static Order settle(EntityId match, String outcome) {
        return Order.settle(new MatchResult(match, "1", "a", 0, 9, List.of(new Standing(ADA, outcome, 1, COIN))));
    }
}
