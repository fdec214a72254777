package dev.seamline.testkit;

import static dev.seamline.testkit.LobbyGame.coins;
import static dev.seamline.testkit.Market.COIN;
import static dev.seamline.testkit.Market.FEE;
import static dev.seamline.testkit.Market.last;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The messages of trades and queues that 0.1.0 may have left on their way, spelt as it wrote them. */
class ReleasedMessagesTest {
    private static final NodeId OLD_NODE = new NodeId(1_000);
    private static final EntityId LINE = EntityId.of("MatchQueue", "duo");

    private final Simulation sim = new Simulation(1).start(LobbyGame.PLAIN);
    private final TestClient ada = Market.trader(sim, "ada", 0);
    private final TestClient bob = Market.trader(sim, "bob", 2);
    private long messages;

    /** The goods are new ones, so they come on top of each player's ten coins. */
    private void leave(Message.Kind kind, EntityId from, EntityId to, String type, String json, Goods goods) {
        long nowMs = sim.store().nowMs();
        Writes writes = Writes.open();
        Stored body = new Stored(type, 1, json.replace('\'', '"'));
        writes.sent().add(new Message(new Message.Key(to, OLD_NODE, ++messages), from, kind, body, goods, 0, nowMs));
        Cause cause = new Cause("old:" + messages, type, null);
        goods.amounts()
                .forEach(
                        (asset, amount) -> writes.transfers().add(new Transfer(null, to, asset, amount, cause, nowMs)));
        sim.store().rows().write(OLD_NODE, writes);
        sim.skip(Duration.ofSeconds(1));
    }

    private void send(EntityId from, EntityId to, String type, String json, Goods goods) {
        leave(Message.Kind.ORDINARY, from, to, type, json, goods);
    }

    private void join(TestClient player) {
        send(player.id(), LINE, "JoinQueue", "{'mode':'duo','with':['" + player.id() + "']}", FEE);
    }

    private EntityId openTrade() {
        ada.act(new Trades.OpenTrade(bob.id()));
        return last(sim, bob, Trades.TradeUpdate.class).trade();
    }

    @Test
    void joinsAndAnAcceptanceLeadToAMatch() {
        join(ada);
        join(bob);
        EntityId check = last(sim, ada, Queues.MatchFound.class).readyCheck();
        ada.act(new Queues.AcceptMatch(check));
        send(bob.id(), check, "AcceptMatch", "{'readyCheck':'" + check + "'}", Goods.NONE);

        assertThat(sim.stored()
                        .balance(last(sim, bob, Queues.MatchStarted.class).match(), COIN))
                .isEqualTo(6);
        sim.skip(LobbyGame.MATCH_TIME);
        assertThat(bob.act(new Queues.JoinQueue("duo", List.of())).applied()).isTrue();
    }

    @Test
    void aSecondJoinALeaveAndAReturnedJoinEachGiveAFeeBack() {
        join(ada);
        join(ada);
        send(ada.id(), LINE, "LeaveQueue", "{'mode':'duo'}", Goods.NONE);
        leave(Message.Kind.RETURN, LINE, bob.id(), "JoinQueue", "{'mode':'duo','with':['player/bob']}", FEE);

        assertThat(coins(sim, ada, bob)).containsExactly(16L, 13L);
        assertThat(ada.events(Queues.QueueLeft.class)).hasSize(2);
        assertThat(bob.events(Queues.QueueLeft.class)).hasSize(1);
    }

    @Test
    void noticesReachTheClient() {
        String found = "{'readyCheck':'ReadyCheck/1','mode':'duo','players':['player/ada']}";
        send(LINE, ada.id(), "MatchFound", found, Goods.NONE);
        send(LINE, ada.id(), "MatchStarted", "{'match':'Contest/1','mode':'duo'}", Goods.NONE);
        send(LINE, ada.id(), "QueueLeft", "{'mode':'duo','reason':'The player left.'}", Goods.NONE);
        String update = "{'trade':'Trade/1','number':5,'revision':1,'stage':'DONE','sides':["
                + "{'player':'player/ada','offer':{'coin':2},'confirmed':true},"
                + "{'player':'player/bob','offer':{},'confirmed':true}]}";
        send(EntityId.of("Trade", "1"), ada.id(), "TradeUpdate", update, Goods.NONE);

        assertThat(List.of(
                        Queues.MatchFound.class,
                        Queues.MatchStarted.class,
                        Queues.QueueLeft.class,
                        Trades.TradeUpdate.class))
                .allSatisfy(type -> assertThat(ada.events(type)).hasSize(1));
    }

    @Test
    void anOfferAndConfirmationsCompleteATrade() {
        EntityId trade = openTrade();
        send(ada.id(), trade, "TradeOffer", "{}", Goods.of(COIN, 4));
        send(ada.id(), trade, "TradeConfirmation", "{'revision':1}", Goods.NONE);
        send(bob.id(), trade, "TradeConfirmation", "{'revision':1}", Goods.NONE);

        assertThat(coins(sim, ada, bob)).containsExactly(10L, 14L);
    }

    @Test
    void anEndAndAReturnedOfferGiveTheGoodsBack() {
        EntityId trade = openTrade();
        ada.act(new Trades.OfferTrade(trade, Goods.of(COIN, 4)));
        send(bob.id(), trade, "TradeEnd", "{}", Goods.NONE);
        leave(Message.Kind.RETURN, trade, bob.id(), "TradeOffer", "{}", Goods.of(COIN, 2));

        assertThat(coins(sim, ada, bob)).containsExactly(10L, 12L);
        assertThat(last(sim, ada, Trades.TradeUpdate.class).stage()).isEqualTo(Trades.Stage.CANCELLED);
        assertThat(bob.events(Trades.TradeRefused.class)).hasSize(1);
    }
}
