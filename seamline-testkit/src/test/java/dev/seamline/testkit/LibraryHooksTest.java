package dev.seamline.testkit;

import static dev.seamline.testkit.LobbyGame.LOGOUT;
import static dev.seamline.testkit.Market.last;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.MatchSettled;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.core.backend.Order;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What lets a library follow a player beside the game's own handlers. */
class LibraryHooksTest {
    @SimulatedTest
    void queuesAndTradesHearOfALogoutAndAResultThoughTheGamesOwnHandlersFail(Simulation sim) {
        sim.expectFailures(failure -> "On purpose.".equals(failure.cause().getMessage()));
        sim.start(LobbyGame.with((rules, members) -> members.onDisconnect(me -> {
                    throw new IllegalStateException("On purpose.");
                })
                .onDisconnect(me -> me.wallet().grant("farewell", 1))
                .onMessage(MatchSettled.class, (me, settled) -> me.reject("No."))
                .onMessage(MatchSettled.class, (me, settled) -> me.wallet().grant("badge", 1))));
        TestClient ada = Market.trader(sim, "ada", 0);
        TestClient bob = Market.trader(sim, "bob", 2);
        sim.order(Order.voidMatch(Market.race(sim, ada, bob), "Enough."));
        sim.skip(Duration.ofSeconds(1));
        assertThat(ada.act(new Queues.JoinQueue("duo", List.of())).applied()).isTrue();
        ada.act(new Trades.OpenTrade(bob.id()));

        ada.crash();
        sim.skip(LOGOUT);

        assertThat(last(sim, bob, Trades.TradeUpdate.class).stage()).isEqualTo(Trades.Stage.CANCELLED);
        assertThat(Stream.of(Market.COIN, "farewell", "badge"))
                .map(asset -> sim.stored().balance(ada.id(), asset))
                .containsExactly(10L, 1L, 1L);
    }
}
