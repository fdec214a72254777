package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.COIN;
import static dev.seamline.testkit.HandoffGame.MIDDLE;
import static dev.seamline.testkit.HandoffGame.earn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Goods;
import dev.seamline.client.ActionResult;
import dev.seamline.client.PendingAction;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;

class ActionsTest {
    @SimulatedTest(seeds = 20)
    void equalPayloadsEachApplyOnceThroughAnyFault(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        sim.storm();
        long applied = 0;
        for (int i = 0; i < 30; i++) {
            applied += ada.act(earn(1)).applied() ? 1 : 0;
            sim.skip(Duration.ofMillis(100));
        }
        sim.settle();
        assertThat(sim.stored().balance(ada.id(), COIN)).isEqualTo(applied).isPositive();
    }

    @SimulatedTest
    void aRepeatWaitsForTheBatchOfItsOriginal(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        Hold<Batch> commit =
                sim.store().holdCommits(batch -> !batch.writes().transfers().isEmpty());
        PendingAction action = ada.send(earn(1));

        sim.skip(Duration.ofSeconds(1));
        assertThat(sim.count(Branch.ACTION_REPEATED)).isPositive();
        assertThat(action.state()).isEqualTo(PendingAction.State.PENDING);

        commit.release();
        assertThat(ada.await(action).result(HandoffGame.Balance.class).coins()).isEqualTo(1);
    }

    @SimulatedTest
    void aRefusalIsKeptThoughThePermissionHasComeSince(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        Hold<Packet> answers = sim.network().hold(answerTo(1));
        PendingAction vip = ada.send(new HandoffGame.Vip());
        ada.act(new HandoffGame.Earn("pass", 1));
        answers.stop();

        assertThat(ada.await(vip)).isEqualTo(new ActionResult(Outcome.FORBIDDEN, "A pass is needed."));
        assertThat(ada.balance("pass")).isEqualTo(1);
    }

    @SimulatedTest
    void anAppliedActionKeepsItsAnswerThoughThePermissionHasGone(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        ada.act(new HandoffGame.Earn("pass", 1));
        Hold<Packet> answers = sim.network().hold(answerTo(2));
        PendingAction vip = ada.send(new HandoffGame.Vip());
        sim.await("the answer is lost", answers::hasCaught);
        answers.stop();
        sim.ownerOf(ada.id()).crash();

        assertThat(ada.await(vip).applied()).isTrue();
    }

    @SimulatedTest
    void aLookupKeepsTheOriginalFromRunningLater(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        Hold<Packet> original = sim.network().hold(acts());
        PendingAction action = ada.send(earn(1));
        sim.await("the client is checking", () -> action.state() == PendingAction.State.CHECKING);

        assertThat(ada.await(action).outcome()).isEqualTo(Outcome.NOT_APPLIED);
        original.release();

        sim.settle();
        assertThat(sim.stored().supply(COIN)).isZero();
    }

    @SimulatedTest
    void aUsedIdRunsNothingWithAnotherPayloadOrOnceItIsForgotten(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        ada.act(earn(1));
        Hold<Packet> answers = sim.network().hold(answerTo(1));

        ada.process()
                .send(new ClientFrame.Act(
                        1, 1, 0, 0, Aim.NONE, new Payload("Earn", "{\"asset\":\"coin\",\"amount\":9}")));
        sim.skip(Duration.ofSeconds(1));
        ada.process()
                .send(new ClientFrame.Act(
                        1, 1, 0, 0, Aim.NONE, new Payload("Earn", "{\"asset\":\"coin\",\"amount\":1}")));
        sim.skip(Duration.ofSeconds(1));

        assertThat(answers.caught())
                .map(packet -> ((ServerFrame.Answer) ((PeerMessage.ToClient) packet.message()).frame()).outcome())
                .containsOnly(Outcome.ID_REUSED, Outcome.EXPIRED);
        assertThat(sim.stored().supply(COIN)).isEqualTo(1);
    }

    @SimulatedTest
    void anActionOfAForgottenSessionExpiresAndNeverRunsAgain(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        Hold<Packet> answers = sim.network().hold(answerTo(1));
        PendingAction action = ada.send(earn(1));
        sim.await("the answer is lost", answers::hasCaught);
        answers.stop();
        ada.crash();
        sim.skip(Duration.ofMinutes(61));

        assertThat(ada.start().await(action).outcome()).isEqualTo(Outcome.EXPIRED);
        assertThat(ada.act(earn(1)).result(HandoffGame.Balance.class).coins()).isEqualTo(2);
    }

    @SimulatedTest
    void aGapBlocksOnlyItsOwnKindAndOnlyForAWhile(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        Hold<Packet> first = sim.network().hold(acts().and(packet -> act(packet).sequence() == 1));
        PendingAction lost = ada.send(new HandoffGame.Note(1));
        PendingAction next = ada.send(new HandoffGame.Note(2));

        assertThat(ada.act(earn(1)).applied()).isTrue();
        assertThat(next.state()).isEqualTo(PendingAction.State.PENDING);
        assertThat(ada.await(next).outcome()).isEqualTo(Outcome.OUT_OF_SEQUENCE);
        first.release();
        assertThat(ada.await(lost).applied()).isTrue();
        assertThat(ada.act(new HandoffGame.Note(3)).applied()).isTrue();
        assertThat(HandoffGame.hero(sim, ada).notes()).containsExactly(1, 3);
    }

    @SimulatedTest
    void aGuardedActionIsRefusedOnceThePlayerHasChanged(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        ada.send(earn(1));
        assertThat(ada.act(new HandoffGame.Trade()).outcome()).isEqualTo(Outcome.STALE_REVISION);

        ada.keepSending(new HandoffGame.Walk(1), Duration.ofMillis(200));
        assertThat(ada.act(new HandoffGame.Trade()).applied()).isTrue();
    }

    @SimulatedTest
    void actionsThatFindTheReceiptsFullRunAsSoonAsThereIsRoom(Simulation sim) {
        TestClient ada =
                sim.limit(Limit.RECEIPT_BYTES, 400).start(HandoffGame.GAME).connect("ada");
        ada.options(options -> options.withResends(60_000, 60_000, 5)).crash().start();
        List<PendingAction> actions =
                IntStream.range(0, 20).mapToObj(i -> ada.send(earn(1))).toList();
        sim.invariant(
                "receipts stay small",
                () -> sim.stored().row(ada.id()).content().runtime().length() < 1_200);

        sim.skip(Duration.ofSeconds(4));

        assertThat(sim.count(Branch.RECEIPTS_FULL)).isPositive();
        assertThat(actions).allMatch(action -> action.future().isDone());
        assertThat(ada.balance(COIN)).isEqualTo(20);
    }

    @SimulatedTest
    void inputsGoOnWhileActionsAreStuck(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        sim.network().hold(acts());
        IntStream.range(0, 200).forEach(i -> ada.send(earn(1)));

        ada.keepSending(new HandoffGame.Walk(0), Duration.ofSeconds(1));

        assertThat(ada.snapshot().appliedInput()).isGreaterThanOrEqualTo(19);
        assertThat(ada.balance(COIN)).isZero();
    }

    @SimulatedTest(seeds = 10)
    void twentyClaimsAtOnceAndAKillGiveOneGrant(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        List<PendingAction> claims = IntStream.range(0, 20)
                .mapToObj(i -> ada.send(new HandoffGame.Daily("monday", 7)))
                .toList();
        sim.skip(Duration.ofMillis(sim.random().nextInt(8)));
        sim.ownerOf(ada.id()).crash();

        List<ActionResult> results = claims.stream().map(ada::await).toList();

        assertThat(results).filteredOn(ActionResult::applied).hasSize(1);
        assertThat(results)
                .allMatch(result -> result.result(HandoffGame.Balance.class).coins() == 7);
        assertThat(sim.stored().supply(COIN)).isEqualTo(7);
    }

    @SimulatedTest
    void aKeyOutlivesItsSessionAndItsNodeButARejectionLeavesItUnused(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        assertThat(ada.act(new HandoffGame.Daily("monday", 500)).outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(ada.act(new HandoffGame.Daily("monday", 7)).applied()).isTrue();
        sim.ownerOf(ada.id()).crash();
        ada.crash().forget().start();

        assertThat(ada.act(new HandoffGame.Daily("monday", 7)).outcome()).isEqualTo(Outcome.KEY_USED);
        assertThat(ada.act(new HandoffGame.Daily("monday", 8)))
                .isEqualTo(new ActionResult(Outcome.KEY_CONFLICT, "{\"coins\":7}"));
        assertThat(ada.act(new HandoffGame.Daily("tuesday", 7)).applied()).isTrue();
        assertThat(sim.connect("bob").act(new HandoffGame.Daily("monday", 7)).applied())
                .isTrue();
    }

    @SimulatedTest
    void aLookupDoesNotEndAnActionThatWaitsForItsKey(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        Hold<Batch> read =
                sim.store().holdCommits(batch -> !batch.reads().keys().isEmpty());
        PendingAction claim = ada.send(new HandoffGame.Daily("monday", 7));
        sim.await("the key is being read", read::hasCaught);

        claim.lookup();
        sim.skip(Duration.ofMillis(100));
        read.release();

        assertThat(ada.await(claim).applied()).isTrue();
    }

    @SimulatedTest
    void aKeyThatWasReadAtAnOldEpochIsNotTrusted(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        ada.act(new HandoffGame.Leap(MIDDLE));
        Hold<Batch> read =
                sim.store().holdCommits(batch -> !batch.reads().keys().isEmpty());
        PendingAction claim = ada.send(new HandoffGame.Daily("monday", 7));
        sim.await("the player is halted", () -> read.hasCaught() && sim.count(Branch.HANDOFF_CUT_OVER) > 1);
        read.release();

        assertThat(ada.await(claim).applied()).isTrue();
        assertThat(sim.ownerOf(ada.id())).isSameAs(HandoffGame.serverAt(sim, MIDDLE));
        assertThat(sim.stored().supply(COIN)).isEqualTo(7);
    }

    @SimulatedTest
    void whatAClientMadeUpIsRefusedWithItsCauseAndStopsNothing(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME).connect("ada");
        sim.expectFailures(failure -> failure.limit() == WorkLimit.AMOUNT);
        BiFunction<String, String, ActionResult> raw =
                (type, json) -> ada.await(ada.process().call(machine -> machine.act(new Payload(type, json))));

        assertThat(raw.apply("Fly", "{}").reason()).contains("no action handler for Fly");
        assertThat(raw.apply("Due", "{}").outcome()).isEqualTo(Outcome.INVALID);
        assertThat(raw.apply("Earn", "{\"asset\":\"coin\",\"amuont\":1}").reason())
                .isEqualTo("amuont: There is no such field. The fields are amount, asset.");
        assertThat(raw.apply("Earn", "null").outcome()).isEqualTo(Outcome.INVALID);
        assertThat(raw.apply("Earn", "[".repeat(5_000)).outcome()).isEqualTo(Outcome.INVALID);
        assertThat(raw.apply("Leap", "{\"to\":{\"x\":1e999,\"y\":0,\"z\":0}}").reason())
                .contains("finite");
        assertThat(ada.act(new HandoffGame.Earn("nul\0", 1)).outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(ada.act(new HandoffGame.Daily("\ud800", 1)).outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(ada.act(earn(-1)).outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(ada.act(earn(Goods.MAX_AMOUNT)).applied()).isTrue();
        assertThat(ada.act(earn(1)).reason()).isEqualTo("The wallet cannot hold 1 more coin.");
        assertThat(ada.act(new HandoffGame.Write("nul\0 \ud800")).applied()).isTrue();
        assertThat(sim.stored().row(ada.id()).content().state()).contains("nul\\u0000 \\uD800");
    }

    private static Predicate<Packet> acts() {
        return packet ->
                packet.message() instanceof PeerMessage.FromClient from && from.frame() instanceof ClientFrame.Act;
    }

    private static ClientFrame.Act act(Packet packet) {
        return (ClientFrame.Act) ((PeerMessage.FromClient) packet.message()).frame();
    }

    private static Predicate<Packet> answerTo(long sequence) {
        return packet -> packet.message() instanceof PeerMessage.ToClient to
                && to.frame() instanceof ServerFrame.Answer answer
                && answer.sequence() == sequence;
    }
}
