package dev.seamline.testkit;

import static dev.seamline.testkit.LobbyGame.coins;
import static dev.seamline.testkit.Market.COIN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.trade.Trades;
import dev.seamline.api.trade.Trades.Stage;
import dev.seamline.api.trade.Trades.TradeUpdate;
import dev.seamline.client.ActionResult;
import dev.seamline.client.PendingAction;
import dev.seamline.protocol.Outcome;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Each action of a trade is answered with what became of it, and a client's status has its open trades. */
class TradeAnswersTest {
    private Simulation sim;
    private TestClient ada;
    private TestClient bob;
    private EntityId trade;

    private void open(Simulation simulation) {
        sim = simulation.start(LobbyGame.PLAIN);
        ada = Market.trader(sim, "ada", 0);
        bob = Market.trader(sim, "bob", 2);
        trade = ada.act(new Trades.OpenTrade(bob.id()))
                .result(TradeUpdate.class)
                .trade();
        ada.act(new Trades.OfferTrade(trade, Goods.of(COIN, 4)));
    }

    private static List<TradeUpdate> openOf(TestClient trader) {
        return trader.status().component(Trades.Open.class).trades();
    }

    @SimulatedTest
    void aStaleConfirmationIsRejectedAndTheLastOneIsAnsweredWithTheGoods(Simulation simulation) {
        open(simulation);
        assertThat(openOf(ada)).map(TradeUpdate::revision).containsExactly(1L);

        ActionResult stale = bob.act(new Trades.ConfirmTrade(trade, 0));
        assertThat(stale.outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(stale.reason()).isEqualTo("The offers have changed.");

        assertThat(ada.act(new Trades.ConfirmTrade(trade, 1))
                        .result(TradeUpdate.class)
                        .stage())
                .isEqualTo(Stage.OPEN);
        assertThat(bob.act(new Trades.ConfirmTrade(trade, 1))
                        .result(TradeUpdate.class)
                        .stage())
                .isEqualTo(Stage.DONE);
        assertThat(bob.balance(COIN)).isEqualTo(14);
        assertThat(openOf(bob)).isEmpty();
        assertThat(bob.act(new Trades.CancelTrade(trade)).reason()).isEqualTo("The trade is over.");
    }

    @SimulatedTest(seeds = 12)
    void ofAConfirmationAndACancellationThatRaceJustOneIsApplied(Simulation simulation) {
        open(simulation);
        ada.act(new Trades.ConfirmTrade(trade, 1));

        PendingAction confirmation = bob.send(new Trades.ConfirmTrade(trade, 1));
        sim.skip(Duration.ofMillis(sim.seed() % 12 * 4));
        PendingAction cancellation = ada.send(new Trades.CancelTrade(trade));

        boolean done = bob.await(confirmation).applied();
        assertThat(ada.await(cancellation).applied()).isEqualTo(!done);
        assertThat(coins(sim, ada, bob)).isEqualTo(done ? List.of(6L, 14L) : List.of(10L, 10L));
        assertThat(List.of(ada, bob)).flatMap(TradeAnswersTest::openOf).isEmpty();
    }

    @SimulatedTest
    void anActionThatFindsItsTradeGoneIsToldSo(Simulation simulation) {
        open(simulation);
        bob.act(new Trades.CancelTrade(trade));
        TestClient unaware = Market.trader(sim, "eve", 1);

        assertThat(List.<Record>of(
                        new Trades.OfferTrade(trade, Goods.of(COIN, 1)),
                        new Trades.ConfirmTrade(trade, 1),
                        new Trades.CancelTrade(trade)))
                .map(unaware::act)
                .containsOnly(new ActionResult(Outcome.REJECTED, "The trade is over."));
        assertThat(coins(sim, ada, bob, unaware)).containsOnly(10L);
    }

    @SimulatedTest
    void aClientThatStartsAnewFindsItsTrade(Simulation simulation) {
        open(simulation);
        ada.act(new Trades.ConfirmTrade(trade, 1));
        sim.skip(Duration.ofSeconds(1));
        bob.crash();

        TradeUpdate found = openOf(sim.connect("bob")).get(0);

        assertThat(found.trade()).isEqualTo(trade);
        assertThat(found.sides())
                .containsExactly(
                        new Trades.Side(ada.id(), Goods.of(COIN, 4), true),
                        new Trades.Side(bob.id(), Goods.NONE, false));
        assertThat(Duration.between(Instant.ofEpochMilli(sim.store().nowMs()), found.endsAt()))
                .isBetween(Duration.ofSeconds(290), Duration.ofSeconds(300));
    }
}
