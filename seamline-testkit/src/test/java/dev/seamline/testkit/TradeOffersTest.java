package dev.seamline.testkit;

import static dev.seamline.testkit.LobbyGame.LOGOUT;
import static dev.seamline.testkit.LobbyGame.coins;
import static dev.seamline.testkit.Market.COIN;
import static dev.seamline.testkit.Market.last;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.trade.Trades;
import dev.seamline.client.ActionResult;
import dev.seamline.protocol.Outcome;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Changed offers, and traders who go away or are banned. */
class TradeOffersTest {
    private Simulation sim;
    private TestClient ada;
    private TestClient bob;
    private EntityId trade;

    private void open(Simulation simulation, Game game) {
        sim = simulation.start(game);
        ada = Market.trader(sim, "ada", 0);
        bob = Market.trader(sim, "bob", 2);
        ada.act(new Trades.OpenTrade(bob.id()));
        trade = update().trade();
    }

    private Trades.TradeUpdate update() {
        return last(sim, bob, Trades.TradeUpdate.class);
    }

    /** Has Ada make an offer, and returns the one that stands afterwards. */
    private Map<String, Long> offer(Goods goods) {
        ada.act(new Trades.OfferTrade(trade, goods));
        return update().sides().get(0).offer().amounts();
    }

    private ActionResult confirm(TestClient trader) {
        return trader.act(new Trades.ConfirmTrade(trade, update().revision()));
    }

    @SimulatedTest
    void whatIsInEscrowCountsTowardsTheNextOffer(Simulation simulation) {
        open(simulation, LobbyGame.PLAIN);
        ada.act(new Market.Earn("gold", 7));
        assertThat(ada.act(new Trades.OfferTrade(trade, Goods.of("gold", 8))).reason())
                .contains("8 needed, 7 held");

        for (long gold : List.of(5L, 4L, 5L, 7L, 7L, 1L)) {
            assertThat(offer(Goods.of("gold", gold))).isEqualTo(Map.of("gold", gold));
            assertThat(ada.balance("gold")).isEqualTo(7 - gold);
        }
        assertThat(ada.act(new Trades.OfferTrade(trade, Goods.of("gold", 8))).reason())
                .isEqualTo("Not enough gold: 8 needed, 7 held.");
        assertThat(update().sides().get(0).offer()).isEqualTo(Goods.of("gold", 1));

        assertThat(ada.balance("gold")).isEqualTo(6);
        assertThat(ada.events(Trades.TradeRefused.class)).hasSize(1);
        assertThat(last(sim, ada, Trades.TradeRefused.class).reason()).isEqualTo("Not enough gold: 8 needed, 7 held.");
    }

    @SimulatedTest
    void itemsAreAddedAndSwappedWithTheirOwnData(Simulation simulation) {
        open(simulation, LobbyGame.PLAIN);
        String fang =
                ada.act(new Market.Forge("Fang")).result(Market.Forged.class).id();
        String claw =
                ada.act(new Market.Forge("Claw")).result(Market.Forged.class).id();
        Goods forged = new Goods(Map.of(claw, 1L), Map.of(claw, new Goods.ItemData("Sword", 1, "{\"name\":\"Lie\"}")));

        offer(Goods.item(fang));
        assertThat(offer(Goods.item(fang).and(claw, 1))).containsOnlyKeys(fang, claw);
        assertThat(offer(forged.and(COIN, 2))).containsOnlyKeys(claw, COIN);
        confirm(ada);
        confirm(bob);

        assertThat(update().stage()).isEqualTo(Trades.Stage.DONE);
        assertThat(ada.status().items(Market.Sword.class)).isEqualTo(Map.of(fang, new Market.Sword("Fang", 0)));
        assertThat(bob.status().items(Market.Sword.class)).isEqualTo(Map.of(claw, new Market.Sword("Claw", 0)));
    }

    @SimulatedTest(seeds = 5)
    void ofOffersThatAreMadeWithoutWaitingTheLastStands(Simulation simulation) {
        open(simulation, LobbyGame.PLAIN);

        for (long coins : List.of(8L, 7L, 2L, 10L)) {
            ada.send(new Trades.OfferTrade(trade, Goods.of(COIN, coins)));
        }

        assertThat(update().sides().get(0).offer()).isEqualTo(Goods.of(COIN, 10));
        assertThat(ada.events(Trades.TradeRefused.class)).isEmpty();
    }

    @SimulatedTest
    void anOfferThatIsTooLargeIsRefusedAndTheEarlierOneStands(Simulation simulation) {
        open(simulation, LobbyGame.PLAIN);
        Goods swords = Goods.NONE;
        for (int i = 0; i < 18; i++) {
            swords = swords.and(
                    ada.act(new Market.Forge("x".repeat(950)))
                            .result(Market.Forged.class)
                            .id(),
                    1);
        }
        offer(Goods.of(COIN, 2));

        assertThat(offer(swords)).isEqualTo(Map.of(COIN, 2L));

        assertThat(ada.status().items(Market.Sword.class)).hasSize(18);
        assertThat(last(sim, ada, Trades.TradeRefused.class).reason()).contains("too large");
        Goods many = new Goods(IntStream.range(0, 257).boxed().collect(Collectors.toMap(i -> "a" + i, i -> 1L)));
        assertThat(ada.act(new Trades.OfferTrade(trade, many)).reason()).contains("at most 256 assets");
    }

    @ParameterizedTest
    @ValueSource(strings = {"opener", "partner"})
    void aTradeEndsWhenATraderLogsOut(String who) {
        open(new Simulation(1), LobbyGame.PLAIN);
        TestClient leaver = who.equals("opener") ? ada : bob;
        TestClient stayer = who.equals("opener") ? bob : ada;
        offer(Goods.of(COIN, 5));
        confirm(leaver);

        leaver.crash();
        sim.skip(LOGOUT);

        Trades.TradeUpdate end = last(sim, stayer, Trades.TradeUpdate.class);
        assertThat(end.stage()).isEqualTo(Trades.Stage.CANCELLED);
        assertThat(end.reason()).isEqualTo("A trader logged out.");
        stayer.act(new Trades.ConfirmTrade(trade, end.revision()));
        assertThat(coins(sim, ada, bob)).containsOnly(10L);
        sim.verify();
    }

    @ParameterizedTest
    @ValueSource(strings = {"bob", "nobody"})
    void aTradeWithAPlayerWhoIsOfflineOrDoesNotExistIsRejected(String name) {
        sim = new Simulation(1).start(LobbyGame.PLAIN);
        bob = sim.connect("bob").crash();
        ada = sim.connect("ada");
        sim.skip(LOGOUT);

        ActionResult answer = ada.act(new Trades.OpenTrade(EntityId.player(name)));

        assertThat(answer.outcome()).isEqualTo(Outcome.REJECTED);
        assertThat(answer.reason()).isEqualTo("The other player is not online.");
        assertThat(sim.stored().entities("Trade")).isEmpty();
        assertThat(sim.stored().entities("player")).hasSize(2);
        bob.start();
        sim.verify();
        assertThat(bob.events(Trades.TradeUpdate.class)).isEmpty();
    }

    @SimulatedTest
    void aPlayerWhoIsFloodedWithTradesCanStillOpenItsOwn(Simulation simulation) {
        open(simulation, LobbyGame.PLAIN);
        for (int i = 0; i < 70; i++) {
            ada.act(new Trades.OpenTrade(bob.id()));
        }
        update();
        assertThat(sim.stored().entities("Trade")).hasSize(64);

        assertThat(bob.act(new Trades.OpenTrade(Market.trader(sim, "eve", 1).id()))
                        .applied())
                .isTrue();
        assertThat(update().stage()).isEqualTo(Trades.Stage.OPEN);
    }

    @SimulatedTest
    void aPlayerWhoIsBannedAfterConfirmingDoesNotTrade(Simulation simulation) {
        open(
                simulation,
                LobbyGame.with((rules, members) -> members.action(Trades.ConfirmTrade.class)
                        .allowIf((me, confirm) -> !me.state().banned(), "Banned.")));
        offer(Goods.of(COIN, 9));
        confirm(ada);
        ada.act(new LobbyGame.Ban());
        assertThat(confirm(ada).outcome()).isEqualTo(Outcome.FORBIDDEN);

        assertThat(confirm(bob).reason()).isEqualTo("A trader may not trade now.");

        assertThat(update().stage()).isEqualTo(Trades.Stage.CANCELLED);
        assertThat(coins(sim, ada, bob)).containsOnly(10L);
    }
}
