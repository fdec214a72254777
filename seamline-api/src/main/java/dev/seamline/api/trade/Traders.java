package dev.seamline.api.trade;

import dev.seamline.api.Delivery;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.ReturnCause;
import dev.seamline.api.Rules;
import dev.seamline.api.trade.Trades.Side;
import dev.seamline.api.trade.Trades.Stage;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The player's side of trades. */
final class Traders {
    private static final int MAX_TRADES = 128;

    /** Others cannot fill more than this of a player's room for trades. */
    private static final int MAX_TRADES_WHEN_INVITED = 64;

    /** The escrow's wallet holds two offers, and a third while it replaces one. */
    private static final int MAX_OFFER_ASSETS = 256;

    private static final String LOGGED_OUT = "A trader logged out.";

    private Traders() {}

    static <S extends Record> void define(Rules rules, PlayerRules<S> players, Duration lifetime) {
        players.component(new OpenTrades(Map.of()));
        players.onAction(Trades.OpenTrade.class, (me, open) -> open(me, open.with(), lifetime))
                .onAction(Trades.OfferTrade.class, Traders::offer)
                .onAction(Trades.ConfirmTrade.class, (me, confirm) -> {
                    requireMayTrade(me, confirm.trade());
                    me.send(confirm.trade(), new Escrow.TradeConfirmation(confirm.revision()));
                })
                .onAction(Trades.CancelTrade.class, (me, cancel) -> {
                    requireTrade(me, cancel.trade());
                    me.send(cancel.trade(), new Escrow.TradeEnd(null));
                })
                .onDisconnect(Traders::endAll)
                .onReturned(Escrow.TradeOffer.class, Traders::offerReturned)
                .onReturned(Escrow.TradeConfirmation.class, (me, confirmation, delivery) -> refused(me, delivery))
                .onMessage(Escrow.LastCall.class, (me, call, delivery) -> {
                    me.require(me.isOnline(), LOGGED_OUT);
                    me.require(
                            me.mayDo(new Trades.ConfirmTrade(delivery.sender(), call.revision())),
                            "A trader may not trade now.");
                    me.send(delivery.sender(), new Escrow.StillConfirmed(call.revision()));
                })
                .onMessage(Trades.TradeUpdate.class, (me, update) -> updated(me, update, lifetime));
    }

    private static void open(Player<?> me, EntityId with, Duration lifetime) {
        InvalidValueException.requirePresent("The other player", with);
        me.require(with.kind().equals(EntityId.PLAYER) && !with.equals(me.id()), "A trade needs another player.");
        OpenTrades open = OpenTrades.of(me);
        me.require(open.trades().size() < MAX_TRADES, "A player may be in at most " + MAX_TRADES + " trades at once.");
        List<Side> sides = List.of(new Side(me.id(), Goods.NONE, false), new Side(with, Goods.NONE, false));
        EntityId trade = me.spawn(new Escrow.Trade(0, 0, sides, Map.of()));
        me.put(open.with(trade, new OpenTrades.Entry(me.now().plus(lifetime), 0)));
    }

    /** Rejecting an update of an open trade ends that trade. */
    private static void updated(Player<?> me, Trades.TradeUpdate update, Duration lifetime) {
        if (update.stage() != Stage.OPEN) {
            me.put(OpenTrades.of(me).without(update.trade()));
        } else if (Escrow.isInvitation(update, me.id())) {
            OpenTrades open = OpenTrades.of(me);
            me.require(me.isOnline(), Escrow.NOT_ONLINE);
            me.require(open.trades().size() < MAX_TRADES_WHEN_INVITED, "The other player is in too many trades.");
            me.put(open.with(update.trade(), new OpenTrades.Entry(me.now().plus(lifetime), 0)));
        } else {
            me.require(me.isOnline(), LOGGED_OUT);
        }
        me.emit(update);
    }

    private static void offer(Player<?> me, Trades.OfferTrade offer) {
        requireMayTrade(me, offer.trade());
        InvalidValueException.requirePresent("The goods", offer.goods());
        Goods goods = new Goods(offer.goods().amounts());
        me.require(
                goods.amounts().size() <= MAX_OFFER_ASSETS,
                "An offer may have at most " + MAX_OFFER_ASSETS + " assets.");
        OpenTrades open = OpenTrades.of(me);
        OpenTrades.Entry entry = open.trades().get(offer.trade());
        long number = Escrow.UNNUMBERED;
        if (entry != null) {
            number = entry.offers() + 1;
            me.put(open.with(offer.trade(), new OpenTrades.Entry(entry.until(), number)));
        }
        // Before a first offer there is nothing in escrow, so too few goods are refused right here.
        Goods kept = number == 1 ? Goods.NONE : lacking(me, goods);
        Escrow.TradeOffer message = new Escrow.TradeOffer(number, kept, false);
        me.require(me.fits(message), Escrow.TOO_LARGE);
        me.send(offer.trade(), message, Escrow.minus(goods, kept));
    }

    private static Goods lacking(Player<?> me, Goods goods) {
        return Escrow.minus(goods, me.wallet().balances());
    }

    private static void offerReturned(Player<?> me, Escrow.TradeOffer offer, Delivery delivery) {
        OpenTrades.Entry entry = OpenTrades.of(me).trades().get(delivery.sender());
        if (entry != null && entry.offers() > offer.number()) {
            return;
        }
        if (delivery.cause() == ReturnCause.REJECTED && !offer.kept().isEmpty() && !offer.repeated()) {
            // The goods of an offer just before it may have been on their way, to the escrow or back.
            Goods whole = new Goods(delivery.goods().and(offer.kept()).amounts());
            Escrow.TradeOffer again = new Escrow.TradeOffer(offer.number(), lacking(me, whole), true);
            if (me.fits(again)) {
                me.send(delivery.sender(), again, Escrow.minus(whole, again.kept()));
                return;
            }
        }
        refused(me, delivery);
    }

    private static void refused(Player<?> me, Delivery delivery) {
        String reason = delivery.cause() == ReturnCause.NO_RECEIVER ? "The trade is over." : delivery.reason();
        me.emit(new Trades.TradeRefused(delivery.sender(), reason));
    }

    private static void endAll(Player<?> me) {
        Set<EntityId> trades = OpenTrades.of(me).trades().keySet();
        if (!trades.isEmpty()) {
            trades.forEach(trade -> me.send(trade, new Escrow.TradeEnd(LOGGED_OUT)));
            me.put(new OpenTrades(Map.of()));
        }
    }

    private static void requireMayTrade(Player<?> me, EntityId trade) {
        requireTrade(me, trade);
        // Traded goods cannot be refused, so without this two players could fill a wallet without end.
        me.require(!me.wallet().hasPending(), "Make room for the pending goods first.");
    }

    private static void requireTrade(Player<?> me, EntityId trade) {
        InvalidValueException.requirePresent("The trade", trade);
        me.require(trade.kind().equals(Escrow.Trade.class.getSimpleName()), "That is not a trade.");
    }
}
