package dev.seamline.testkit;

import static dev.seamline.testkit.ShopGame.GAME;
import static dev.seamline.testkit.ShopGame.GOLD;
import static dev.seamline.testkit.ShopGame.PRICE;
import static dev.seamline.testkit.ShopGame.SWORD;
import static dev.seamline.testkit.ShopGame.buyer;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.client.ActionResult;
import dev.seamline.client.PendingAction;
import dev.seamline.core.backend.Order;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.ShopGame.Bought;
import dev.seamline.testkit.ShopGame.Buy;
import dev.seamline.testkit.ShopGame.BuyInOrder;
import dev.seamline.testkit.ShopGame.BuyOnce;
import dev.seamline.testkit.ShopGame.BuyUnchanged;
import dev.seamline.testkit.ShopGame.Purchase;
import dev.seamline.testkit.sim.Hold;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What may happen between an ask and its reply. */
class WaitingAsksTest {
    private Simulation sim;
    private TestClient ada;
    private EntityId shop;
    private Hold<Batch> decision;

    /** Ada's shop is on another server, and its decision does not reach the store until it is released. */
    private void open(Simulation simulation) {
        sim = simulation.limit(Limit.LEASE_MS, 120_000).start(GAME, 2, 1);
        ada = buyer(sim, "ada", 100);
        shop = ShopGame.shopAwayFrom(sim, ada);
        decision = ShopGame.holdDecision(sim, shop);
    }

    private PendingAction ask(Record action) {
        PendingAction sent = ada.send(action);
        sim.await("the shop has decided", decision::hasCaught);
        return sent;
    }

    private void assertBought(int swords) {
        sim.verify();
        assertThat(sim.stored().balance(ada.id(), SWORD)).isEqualTo(swords);
        assertThat(sim.stored().balance(shop, GOLD)).isEqualTo(swords * PRICE);
    }

    @SimulatedTest
    void resendsAndLookupsNeitherEndItNorAskAgain(Simulation simulation) {
        open(simulation);
        PendingAction buy = ask(new Buy(shop, SWORD));

        buy.resend();
        buy.lookup();
        sim.skip(Duration.ofSeconds(20));

        assertThat(buy.future()).isNotDone();
        assertThat(sim.count(Branch.WAITING_ACTION_REPEATED)).isGreaterThan(2);
        decision.release();
        assertThat(ada.await(buy).result(Bought.class)).isEqualTo(new Bought(9));
        assertBought(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"drain", "crash"})
    void theAnswerFindsThePlayerOnItsNextOwner(String how) {
        open(new Simulation(1));
        PendingAction buy = ask(new BuyOnce(shop, SWORD));

        if (how.equals("drain")) {
            sim.ownerOf(ada.id()).drain();
        } else {
            sim.ownerOf(ada.id()).crash();
        }
        sim.skip(Duration.ofMillis(100));
        decision.release();

        assertThat(ada.await(buy).result(Bought.class)).isEqualTo(new Bought(9));
        assertThat(ada.act(new BuyOnce(shop, SWORD)).outcome()).isEqualTo(Outcome.KEY_USED);
        assertBought(1);
    }

    @SimulatedTest
    void aDecisionThatACrashTookBackIsMadeAgain(Simulation simulation) {
        open(simulation);
        PendingAction buy = ask(new Buy(shop, SWORD));

        decision.stop();
        sim.ownerOf(shop).crash();

        assertThat(ada.await(buy).result(Bought.class)).isEqualTo(new Bought(9));
        decision.release();
        assertBought(1);
    }

    @SimulatedTest
    void theReplyLandsAndUsesTheKeyAfterTheSessionIsForgotten(Simulation simulation) {
        open(simulation.limit(Limit.SESSIONS, 1));
        ask(new BuyOnce(shop, SWORD));
        ada.crash();
        ada = sim.connect("ada", sim.ownerOf(ada.id()));
        PendingAction again = ada.send(new BuyOnce(shop, SWORD));
        sim.await("the second waits", () -> sim.count(Branch.ACTION_AWAITED_REPLY) > 0);

        decision.release();

        assertThat(ada.await(again)).isEqualTo(new ActionResult(Outcome.KEY_USED, "{\"left\":9}"));
        assertThat(sim.count(Branch.REPLY_OUTLIVED_SESSION)).isEqualTo(1);
        assertBought(1);
    }

    @SimulatedTest
    void aSecondActionWithTheKeyRunsIfTheFirstIsRefused(Simulation simulation) {
        open(simulation);
        PendingAction refused = ask(new BuyOnce(shop, "nothing"));
        PendingAction second = ada.send(new BuyOnce(shop, SWORD));
        sim.skip(Duration.ofSeconds(10));

        decision.release();

        assertThat(ada.await(refused).outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(ada.await(second).outcome()).isEqualTo(Outcome.APPLIED);
        assertBought(1);
    }

    /** The second action's read of the key is in the very batch that brings the first one's reply. */
    @SimulatedTest(seeds = 12)
    void ofManyActionsWithOneKeyOneBuys(Simulation simulation) {
        open(simulation);
        decision.stop();
        List<PendingAction> actions = IntStream.range(0, 40)
                .mapToObj(i -> {
                    sim.skip(Duration.ofMillis(sim.random().nextInt(3)));
                    return ada.send(new BuyOnce(shop, SWORD));
                })
                .toList();

        assertThat(actions.stream().map(action -> ada.await(action).outcome()))
                .containsOnly(Outcome.APPLIED, Outcome.KEY_USED)
                .containsOnlyOnce(Outcome.APPLIED);
        assertBought(1);
    }

    @SimulatedTest
    void theNextInSequenceWaitsForTheAnswerHoweverLongItTakes(Simulation simulation) {
        open(simulation);
        PendingAction first = ask(new BuyInOrder(shop, SWORD));
        PendingAction second = ada.send(new BuyInOrder(shop, SWORD));
        sim.skip(Duration.ofSeconds(20));
        assertThat(ada.balance(GOLD)).isEqualTo(70);

        decision.release();

        assertThat(ada.await(first).result(Bought.class)).isEqualTo(new Bought(9));
        assertThat(ada.await(second).result(Bought.class)).isEqualTo(new Bought(8));
    }

    @SimulatedTest
    void anActionThatIsGuardedByRevisionIsJudgedAfterTheReply(Simulation simulation) {
        open(simulation);
        ask(new Buy(shop, SWORD));
        sim.await("the gold has left", () -> ada.balance(GOLD) == 70);
        PendingAction guarded = ada.send(new BuyUnchanged(shop, SWORD));
        sim.skip(Duration.ofSeconds(1));

        decision.release();

        assertThat(ada.await(guarded).outcome()).isEqualTo(Outcome.STALE_REVISION);
    }

    @Test
    void aReplyDoesNotBringAnErasedPlayerBack() {
        open(new Simulation(1));
        ask(new Buy(shop, SWORD));
        ada.crash();
        sim.cluster().liveCheck().disable();
        sim.order(Order.erase(ada.id()));

        decision.release();
        sim.skip(Duration.ofSeconds(75));

        assertThat(sim.store().rows().row(ada.id())).isNull();
        assertThat(sim.stored().balance(EntityId.LOST_AND_FOUND, SWORD)).isEqualTo(1);
    }

    @Test
    void aKeyThatIsHeldWhenItsPlayerIsErasedCannotBuyAgain() {
        open(new Simulation(1));
        ask(new BuyOnce(shop, SWORD));
        ada.crash();
        sim.cluster().liveCheck().disable();
        sim.order(Order.erase(ada.id()));
        decision.release();
        sim.skip(Duration.ofSeconds(20));

        assertThat(sim.connect("ada").act(new BuyOnce(shop, SWORD)).outcome()).isEqualTo(Outcome.KEY_USED);
    }

    @Test
    void aPlayerCannotLeaveMoreThanTheLimitWaitingByChangingSessions() {
        open(new Simulation(1));
        sim.expectFailures(failure -> failure.limit() == WorkLimit.WAITING_ACTIONS);
        sim.backend().send(Order.operate(ada.id(), "more", Goods.NONE, Goods.of(GOLD, 300 * PRICE - 100)));
        sim.await("it is paid", () -> ada.balance(GOLD) > 100);
        for (int session = 1; session <= 4; session++) {
            IntStream.range(0, 64).forEach(i -> ada.send(new Buy(shop, SWORD)));
            long gold = (300 - 64L * session) * PRICE;
            sim.await("all have asked", () -> ada.balance(GOLD) == gold);
            ada = sim.connect("ada", sim.ownerOf(ada.crash().id()));
        }

        assertThat(ada.act(new Buy(shop, SWORD)).detail()).contains("At most 256");

        decision.release();
        assertBought(10);
    }

    @Test
    void aShopThatCannotKeepUpRefusesAsBusyAndNobodyOfThoseHasPaid() {
        sim = new Simulation(1).limit(Limit.INBOX_WAIT_MS, 500).start(GAME, 2, 1);
        ada = buyer(sim, "ada", 60 * PRICE);
        shop = ShopGame.shopAwayFrom(sim, ada);
        sim.expectFailures(failure -> failure.limit() == WorkLimit.INBOX_WAIT_MS);
        sim.handlers().handling(Purchase.class).take(Duration.ofMillis(100));

        List<PendingAction> actions = IntStream.range(0, 60)
                .mapToObj(i -> ada.send(new Buy(shop, SWORD)))
                .toList();
        List<ActionResult> answers = actions.stream().map(ada::await).toList();

        assertThat(answers).contains(new ActionResult(Outcome.REJECTED, "The receiver cannot keep up."));
        int bought = (int) answers.stream().filter(ActionResult::applied).count();
        assertThat(ada.balance(GOLD)).isEqualTo((60 - bought) * PRICE);
        assertBought(bought);
    }

    @SimulatedTest
    void anAskWhoseHandlerIsSetAsideIsRefused(Simulation simulation) {
        sim = simulation.start(GAME, 2, 1);
        ada = buyer(sim, "ada", 100);
        shop = ShopGame.shopAwayFrom(sim, ada);
        sim.expectFailures(failure -> failure.limit() == WorkLimit.SET_ASIDE);
        sim.handlers().handling(Purchase.class).hang();

        assertThat(ada.act(new Buy(shop, SWORD)).detail()).contains("set aside");

        assertThat(ada.balance(GOLD)).isEqualTo(100);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 3_000})
    void anEntityThatCannotBeLoadedRefusesAsksAndKeepsItsOtherMessages(int others) {
        sim = new Simulation(1).start(GAME, 2, 1);
        ada = buyer(sim, "ada", 100);
        shop = ShopGame.shopAwayFrom(sim, ada);
        sim.expectFailures(failure -> failure.what().equals("reading the stored row"));
        sim.await("it is dormant", () -> sim.stored().row(shop).owner() == null);
        EntityRow row = sim.stored().row(shop);
        Writes byHand = Writes.open();
        byHand.updated().add(new Writes.Update(row.epoch(), ReportedTroubleTest.garbled(row)));
        NodeId origin = new NodeId(99);
        IntStream.range(0, others)
                .forEach(i -> byHand.sent()
                        .add(new Message(
                                new Message.Key(shop, origin, i),
                                ada.id(),
                                Message.Kind.ORDINARY,
                                null,
                                Goods.NONE,
                                0,
                                0)));
        sim.cluster().liveCheck().disable();
        sim.store().rows().write(origin, byHand);

        for (int i = 0; i < 2; i++) {
            long askedMs = sim.store().nowMs();
            assertThat(ada.act(new Buy(shop, SWORD)).detail()).contains("cannot be loaded");
            assertThat(sim.store().nowMs() - askedMs).isLessThan(Limit.IDLE_MS.byDefault() + 1_000);
            assertThat(ada.balance(GOLD)).isEqualTo(100);
        }

        assertThat(sim.stored().balance(shop, GOLD)).isZero();
        assertThat(sim.store().rows().messages()).hasSize(others);
    }
}
