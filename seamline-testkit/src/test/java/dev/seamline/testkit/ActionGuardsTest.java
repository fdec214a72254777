package dev.seamline.testkit;

import static dev.seamline.testkit.Market.COIN;
import static dev.seamline.testkit.Market.last;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.RecordName;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.protocol.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Conditions that are added apart from an action's handler, and keys that belong to one action. */
class ActionGuardsTest {
    record Daily(String key) {}

    record Spin(String key) {}

    record Shared(String key) {}

    @RecordName("Daily")
    record Renamed(String key) {}

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aReadyMadeActionTakesAConditionBeforeOrAfterItsDefinition(boolean before) {
        Simulation sim = new Simulation(1).start(Game.define("guarded", rules -> {
            PlayerRules<Sandbox.Go> players = rules.player(Sandbox.Go.class, id -> new Sandbox.Go())
                    .onSpawn(me -> me.wallet().grant(COIN, 1_000));
            List<Runnable> steps = List.of(
                    () -> players.action(Trades.OfferTrade.class)
                            .allowIf((me, offer) -> offer.goods().amount(COIN) <= 100, "Too much."),
                    () -> Trades.define(rules, players, Duration.ofMinutes(1)));
            steps.get(before ? 0 : 1).run();
            steps.get(before ? 1 : 0).run();
        }));
        TestClient ada = sim.connect("ada");
        ada.act(new Trades.OpenTrade(sim.connect("bob").id()));
        EntityId trade = last(sim, ada, Trades.TradeUpdate.class).trade();

        assertThat(ada.act(new Trades.OfferTrade(trade, Goods.of(COIN, 1_000))).outcome())
                .isEqualTo(Outcome.FORBIDDEN);
        assertThat(ada.act(new Trades.OfferTrade(trade, Goods.of(COIN, 100))).applied())
                .isTrue();
    }

    @SimulatedTest
    void oneGuardBarsAPlayerFromEveryAction(Simulation sim) {
        sim.start(LobbyGame.with((rules, members) -> {
            members.allowActionsIf((member, action) -> !member.state().banned(), "You are banned.");
        }));
        TestClient ada = Market.trader(sim, "ada", 0);
        TestClient bob = Market.trader(sim, "bob", 2);
        ada.act(new Trades.OpenTrade(bob.id()));
        EntityId trade = last(sim, ada, Trades.TradeUpdate.class).trade();
        ada.act(new Trades.OfferTrade(trade, Goods.of(COIN, 10)));
        ada.act(new Trades.ConfirmTrade(
                trade, last(sim, ada, Trades.TradeUpdate.class).revision()));

        ada.act(new LobbyGame.Ban());
        bob.act(new Trades.ConfirmTrade(trade, 1));

        assertThat(Stream.of(
                        new Market.Earn(COIN, 1),
                        new Trades.OpenTrade(bob.id()),
                        new Queues.JoinQueue("duo", List.of())))
                .map(action -> ada.act(action).reason())
                .containsOnly("You are banned.");
        assertThat(last(sim, bob, Trades.TradeUpdate.class).reason()).isEqualTo("A trader may not trade now.");
        assertThat(LobbyGame.coins(sim, ada, bob)).containsOnly(10L);
    }

    private static <A extends Record> Game keyed(Class<A> daily, Function<A, String> key) {
        return Sandbox.game((rules, heroes) -> {
            heroes.action(daily)
                    .onceFor((me, action) -> key.apply(action))
                    .run((me, action) -> me.wallet().grant(COIN, 1));
            heroes.action(Spin.class)
                    .onceFor((me, spin) -> spin.key())
                    .run((me, spin) -> me.wallet().grant(COIN, 1));
            heroes.action(Shared.class)
                    .oncePer((me, shared) -> shared.key())
                    .run((me, shared) -> me.wallet().grant(COIN, 1));
        });
    }

    @SimulatedTest
    void aScopedKeyMeetsNeitherAnotherActionsNorAnyPlainOne(Simulation sim) {
        TestClient ada = sim.start(keyed(Daily.class, Daily::key)).connect("ada");
        ada.act(new Daily("day:1"));
        String asStored = sim.stored().ledger().get(0).cause().key();

        List<Record> others = List.of(
                new Spin("day:1"),
                new Daily("d".repeat(256)),
                new Shared("day:1"),
                new Shared(asStored),
                new Shared(asStored.substring(asStored.indexOf('/') + 1)));

        assertThat(others).map(action -> ada.act(action).outcome()).containsOnly(Outcome.APPLIED);
        assertThat(others).map(action -> ada.act(action).outcome()).containsOnly(Outcome.KEY_USED);
        assertThat(ada.balance(COIN)).isEqualTo(6);
    }

    @SimulatedTest
    void aScopedKeyStaysUsedWhenItsClassIsRenamed(Simulation sim) {
        TestClient ada = sim.start(keyed(Daily.class, Daily::key), 1, 1).connect("ada");
        ada.act(new Daily("day:1"));

        sim.server(1).install(keyed(Renamed.class, Renamed::key));
        sim.server(1).crash();
        sim.settle();

        assertThat(ada.act(new Renamed("day:1")).outcome()).isEqualTo(Outcome.KEY_USED);
    }
}
