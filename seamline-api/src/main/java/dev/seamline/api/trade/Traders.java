package dev.seamline.api.trade;

import dev.seamline.api.Delivery;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.RecordName;
import dev.seamline.api.ReturnCause;
import dev.seamline.api.trade.Trades.Side;
import dev.seamline.api.trade.Trades.TradeUpdate;
import java.time.Duration;
import java.util.List;

/** The player's side of trades. */
final class Traders {
    static final int MAX_TRADES = 128;

    /** Others cannot fill more than this of a player's room for trades. */
    private static final int MAX_TRADES_WHEN_INVITED = 64;

    /** The escrow's wallet holds two offers, and a third while it replaces one. */
    private static final int MAX_OFFER_ASSETS = 256;

    private static final String LOGGED_OUT = "A trader logged out.";
    private static final String OVER = "The trade is over.";

    /** Asks a player to trade with the asker. */
    @RecordName("Trades.Invitation")
    record Invitation() {}

    private Traders() {}

    static <S extends Record> void define(PlayerRules<S> players, Duration lifetime) {
        TradeBook.define(players);
        // An offer counts on what the one before it has left in escrow.
        players.action(Trades.OfferTrade.class).inSequence().run(Traders::offer);
        players.onAction(Trades.OpenTrade.class, (me, open) -> open(me, open.with()))
                .onAction(Trades.ConfirmTrade.class, (me, confirm) -> {
                    requireMayTrade(me, confirm.trade());
                    me.ask(confirm.trade(), new Escrow.TradeConfirmation(confirm.revision()));
                })
                .onAction(Trades.CancelTrade.class, (me, cancel) -> {
                    requireTrade(me, cancel.trade());
                    me.ask(cancel.trade(), new Escrow.TradeEnd(null));
                })
                .onAsk(Invitation.class, (me, invitation, delivery) -> invited(me, delivery.sender(), lifetime))
                .onAsk(Escrow.LastCall.class, (me, call, delivery) -> {
                    me.require(me.isOnline(), LOGGED_OUT);
                    me.require(
                            me.mayDo(new Trades.ConfirmTrade(delivery.sender(), call.revision())),
                            "A trader may not trade now.");
                    me.ask(delivery.sender(), new Escrow.StillConfirmed(call.revision()));
                })
                .onReply(TradeUpdate.class, Traders::answered)
                .onMessage(TradeUpdate.class, Traders::updated)
                .onReturned(Invitation.class, (me, invitation, delivery) -> reached(me, delivery, Escrow.NOT_ONLINE))
                .onReturned(Escrow.TradeEnd.class, (me, end, delivery) -> reached(me, delivery, OVER))
                .onReturned(Escrow.TradeOffer.class, (me, offer, delivery) -> refused(me, delivery))
                .onReturned(Escrow.TradeConfirmation.class, (me, confirmation, delivery) -> refused(me, delivery))
                .onDisconnect(Traders::endAll);
    }

    private static void open(Player<?> me, EntityId with) {
        InvalidValueException.requirePresent("The other player", with);
        me.require(with.kind().equals(EntityId.PLAYER) && !with.equals(me.id()), "A trade needs another player.");
        me.require(
                new TradeBook(me).open().size() < MAX_TRADES,
                "A player may be in at most " + MAX_TRADES + " trades at once.");
        me.ask(with, new Invitation());
    }

    private static void invited(Player<?> me, EntityId opener, Duration lifetime) {
        TradeBook book = new TradeBook(me);
        me.require(me.isOnline(), Escrow.NOT_ONLINE);
        List<Side> sides = List.of(new Side(opener, Goods.NONE, false), new Side(me.id(), Goods.NONE, false));
        Escrow.Trade trade = new Escrow.Trade(1, 0, sides, me.now().plus(lifetime));
        TradeUpdate first = trade.update(me.spawn(trade));
        me.require(
                book.open().size() < MAX_TRADES_WHEN_INVITED && book.keep(first),
                "The other player is in too many trades.");
        me.reply(first);
    }

    /** So a client's status has the change by the time of its answer. The same update comes as a message too, for the event. */
    private static void answered(Player<?> me, TradeUpdate update) {
        if (me.isOnline()) {
            new TradeBook(me).keep(update);
        }
    }

    /** Rejecting an update of an open trade ends that trade. */
    private static void updated(Player<?> me, TradeUpdate update) {
        me.require(me.isOnline() || update.stage() != Trades.Stage.OPEN, LOGGED_OUT);
        me.require(new TradeBook(me).keep(update), "A trader has no room for this trade.");
        me.emit(update);
    }

    private static void offer(Player<?> me, Trades.OfferTrade offer) {
        requireMayTrade(me, offer.trade());
        InvalidValueException.requirePresent("The goods", offer.goods());
        Goods goods = new Goods(offer.goods().amounts());
        me.require(
                goods.amounts().size() <= MAX_OFFER_ASSETS,
                "An offer may have at most " + MAX_OFFER_ASSETS + " assets.");
        boolean nothingInEscrow = new TradeBook(me)
                .find(offer.trade()).stream()
                        .flatMap(trade -> trade.sides().stream())
                        .anyMatch(side ->
                                side.player().equals(me.id()) && side.offer().isEmpty());
        Goods kept = nothingInEscrow ? Goods.NONE : goods.without(me.wallet().balances());
        Escrow.TradeOffer question = new Escrow.TradeOffer(kept);
        me.require(me.fits(question), Escrow.TOO_LARGE);
        me.ask(offer.trade(), question, goods.without(kept));
    }

    private static void refused(Player<?> me, Delivery delivery) {
        reached(me, delivery, OVER);
        me.emit(new Trades.TradeRefused(delivery.sender(), delivery.reason()));
    }

    /** Gives an action that has found nobody to ask a reason that a player understands. */
    private static void reached(Player<?> me, Delivery returned, String otherwise) {
        me.require(returned.cause() != ReturnCause.NO_RECEIVER, otherwise);
    }

    private static void endAll(Player<?> me) {
        TradeBook book = new TradeBook(me);
        for (TradeUpdate open : List.copyOf(book.open())) {
            me.send(open.trade(), new Escrow.TradeEnd(LOGGED_OUT));
            book.end(open.trade());
        }
    }

    private static void requireMayTrade(Player<?> me, EntityId trade) {
        // Traded goods cannot be refused, so without this two players could fill a wallet without end.
        me.require(!me.wallet().hasPending(), "Make room for the pending goods first.");
        requireTrade(me, trade);
    }

    private static void requireTrade(Player<?> me, EntityId trade) {
        InvalidValueException.requirePresent("The trade", trade);
        me.require(trade.kind().equals(Escrow.Trade.class.getSimpleName()), "That is not a trade.");
        me.require(!new TradeBook(me).hasEnded(trade), OVER);
    }
}
