package dev.seamline.testkit;

import static dev.seamline.testkit.Market.COIN;
import static dev.seamline.testkit.Market.last;
import static dev.seamline.testkit.Market.trader;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.trade.Trades;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Json;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ItemsAndTradesTest {
    private static final Game GAME = Market.game(races -> {});

    private static String forge(TestClient smith) {
        return smith.act(new Market.Forge("Fang")).result(Market.Forged.class).id();
    }

    @SimulatedTest
    void anItemCarriesItsOwnDataThroughEveryMoveAndACrashWhateverAClientClaims(Simulation sim) {
        TestClient ada = trader(sim.start(GAME), "ada", 0);
        TestClient bob = trader(sim, "bob", 2);
        String sword = forge(ada);
        ada.act(new Market.Notch(sword));
        Goods claimed =
                new Goods(Map.of(sword, 1L), Map.of(sword, new Goods.ItemData("Sword", 1, "{\"name\":\"Forged\"}")));

        ada.act(new Market.Deposit("guild", claimed));
        sim.skip(Duration.ofSeconds(30));
        bob.act(new Market.Withdraw());
        sim.ownerOf(bob.id()).crash();
        sim.settle();

        assertThat(bob.status().items(Market.Sword.class)).isEqualTo(Map.of(sword, new Market.Sword("Fang", 1)));
        assertThat(ada.act(new Market.Notch(sword)).reason()).isEqualTo("The wallet holds no such Sword.");
        assertThat(ada.act(new Market.Earn(sword, 1)).reason()).contains("only mint can make");
        assertThat(sim.stored().supply(sword)).isEqualTo(1);
    }

    @SimulatedTest
    void aFullBagSendsAGiftBackWhole(Simulation sim) {
        TestClient ada = trader(sim.start(GAME), "ada", 0);
        TestClient bob = trader(sim, "bob", 2);
        String sword = forge(ada);
        bob.act(new Market.Earn("rope", 1));
        bob.act(new Market.Earn("salt", 1));

        ada.act(new Market.Give(bob.id(), Goods.item(sword).and(COIN, 4)));

        sim.settle();
        assertThat(ada.status().items(Market.Sword.class)).containsOnlyKeys(sword);
        assertThat(List.of(ada.balance(COIN), bob.balance(COIN))).containsExactly(10L, 10L);
    }

    @SimulatedTest(seeds = 10)
    void ofManyTakersOnSeveralNodesExactlyOneWins(Simulation sim) {
        sim.start(GAME);
        List<TestClient> takers =
                IntStream.range(0, 6).mapToObj(i -> trader(sim, "p" + i, i % 3)).toList();
        String sword = forge(takers.get(0));
        takers.get(0).act(new Market.Drop(Goods.item(sword)));
        EntityId pile = sim.stored().entities("Pile").get(0);

        sim.storm();
        takers.forEach(taker -> taker.send(new Market.Loot(pile)));
        sim.skip(Duration.ofSeconds(3));
        sim.settle();
        sim.skip(Duration.ofSeconds(2));

        assertThat(takers).filteredOn(taker -> taker.balance(sword) == 1).hasSize(1);
    }

    @SimulatedTest
    void changingAnOfferWithdrawsTheConfirmationsAndAFullBagCannotHalveATrade(Simulation sim) {
        TestClient ada = trader(sim.start(GAME), "ada", 0);
        TestClient bob = trader(sim, "bob", 2);
        TestClient eve = trader(sim, "eve", 1);
        String sword = forge(ada);
        bob.act(new Market.Earn("rope", 1));
        bob.act(new Market.Earn("salt", 1));
        ada.act(new Trades.OpenTrade(bob.id()));
        EntityId trade = last(sim, bob, Trades.TradeUpdate.class).trade();
        ada.act(new Trades.OfferTrade(trade, Goods.item(sword)));
        bob.act(new Trades.OfferTrade(trade, Goods.of(COIN, 9)));
        long seen = last(sim, ada, Trades.TradeUpdate.class).revision();
        ada.act(new Trades.ConfirmTrade(trade, seen));

        bob.act(new Trades.OfferTrade(trade, Goods.of(COIN, 1)));
        bob.act(new Trades.ConfirmTrade(trade, seen + 1));
        ada.act(new Trades.ConfirmTrade(trade, seen));
        eve.act(new Trades.CancelTrade(trade));
        eve.act(new Trades.OfferTrade(trade, Goods.of(COIN, 5)));
        assertThat(last(sim, ada, Trades.TradeUpdate.class).stage()).isEqualTo(Trades.Stage.OPEN);
        assertThat(List.of(bob.balance(COIN), eve.balance(COIN))).containsExactly(9L, 10L);

        ada.act(new Trades.ConfirmTrade(trade, seen + 1));
        sim.settle();
        assertThat(ada.status().balances()).isEqualTo(Map.of(COIN, 11L));
        assertThat(bob.balance(sword)).as("pending").isZero();
        assertThat(bob.act(new Trades.ConfirmTrade(trade, 0)).reason()).contains("pending goods");
        bob.act(new Market.Spend("salt"));
        assertThat(bob.status().items(Market.Sword.class)).isEqualTo(Map.of(sword, new Market.Sword("Fang", 0)));
    }

    @Test
    void dataWithoutItsItemIsNoItem() {
        Goods filtered = new Goods(Map.of(COIN, 1L), Map.of("item:Sword:1", new Goods.ItemData("Sword", 1, "{}")));

        assertThat(Json.LENIENT.writeValueAsString(filtered)).isEqualTo("{\"coin\":1}");
    }

    @SimulatedTest
    void aTradeWithTheLargestOfferThatFitsStillEnds(Simulation sim) {
        TestClient ada = trader(sim.limit(Limit.RECORD_BYTES, 400).start(GAME), "ada", 0);
        ada.act(new Trades.OpenTrade(sim.connect("bob").id()));
        EntityId trade = last(sim, ada, Trades.TradeUpdate.class).trade();
        String asset = "x".repeat(256);
        for (long revision = 0;
                revision == 0;
                revision = last(sim, ada, Trades.TradeUpdate.class).revision()) {
            ada.act(new Market.Spend(ada.balance(asset) > 0 ? asset : COIN));
            asset = asset.substring(1);
            ada.act(new Market.Earn(asset, 1));
            ada.act(new Trades.OfferTrade(trade, Goods.of(asset, 1)));
        }
        assertThat(ada.events(Trades.TradeRefused.class)).isNotEmpty();

        ada.act(new Trades.CancelTrade(trade));

        assertThat(last(sim, ada, Trades.TradeUpdate.class).stage()).isEqualTo(Trades.Stage.CANCELLED);
        assertThat(ada.balance(asset)).isEqualTo(1);
    }

    @SimulatedTest
    void goodsLeftInATradeComeBackThoughClientAndServerDie(Simulation sim) {
        TestClient ada = trader(sim.start(GAME), "ada", 0);
        ada.act(new Trades.OpenTrade(sim.connect("bob").id()));
        EntityId trade = last(sim, ada, Trades.TradeUpdate.class).trade();
        ada.act(new Trades.OfferTrade(trade, Goods.of(COIN, 7)));
        ada.crash();
        sim.ownerOf(trade).crash();

        sim.skip(Duration.ofSeconds(62));

        assertThat(sim.connect("ada").balance(COIN)).isEqualTo(10);
    }
}
