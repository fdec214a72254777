package dev.seamline.api.trade;

import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.Delivery;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.RecordName;
import dev.seamline.api.ReturnCause;
import dev.seamline.api.Rules;
import dev.seamline.api.trade.Trades.Side;
import dev.seamline.api.trade.Trades.Stage;
import dev.seamline.api.trade.Trades.TradeUpdate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The entity of one trade. It decides each of the traders' actions, and replies with the update that both are then sent. */
final class Escrow {
    static final String NOT_ONLINE = "The other player is not online.";
    static final String TOO_LARGE = "The offer is too large. Trade fewer goods at once.";
    private static final String CHANGED = "The offers have changed.";

    /** @param endsAt null in a trade that 0.1.0 stored */
    record Trade(
            long updates,
            long revision,
            List<Side> sides,
            @Nullable Instant endsAt) {
        TradeUpdate update(EntityId id) {
            return new TradeUpdate(id, updates, revision, Stage.OPEN, sides, endsAt, null);
        }
    }

    /**
     * An offer of the goods that come with it, and of some that are in escrow already.
     *
     * @param kept the part of the earlier offer that is also part of this one
     */
    record TradeOffer(Goods kept) {
        TradeOffer {
            kept = requireNonNullElse(kept, Goods.NONE);
        }
    }

    record TradeConfirmation(long revision) {}

    /** Asks the side that confirmed first, once the other does. It refuses if it may not trade any more. */
    @RecordName("Trades.LastCall")
    record LastCall(long revision) {}

    /** That side asks back, since the offers may have changed meanwhile, and only the trade can tell. */
    @RecordName("Trades.StillConfirmed")
    record StillConfirmed(long revision) {}

    record TradeEnd(@Nullable String reason) {}

    /** What a step has led to, and the goods that are due to the trader who took it. */
    private record Step(TradeUpdate update, EntityId trader, Goods goods) {
        void reply(Entity<Trade> trade) {
            trade.reply(update, goods);
        }

        void award(Entity<Trade> trade) {
            trade.award(trader, goods);
        }
    }

    private Escrow() {}

    static void define(Rules rules, Duration lifetime) {
        rules.entity(Trade.class)
                .onSpawn(trade -> {
                    trade.after(lifetime, new TradeEnd(null));
                    announce(trade, trade.state());
                })
                .onAsk(
                        TradeOffer.class,
                        (trade, offer, from) -> offer(trade, offer, from).reply(trade))
                .onAsk(TradeConfirmation.class, (trade, confirmation, from) -> {
                    Side other = otherThan(trade, confirming(trade, confirmation.revision(), from));
                    if (other.confirmed()) {
                        trade.ask(other.player(), new LastCall(confirmation.revision()));
                    } else {
                        trade.reply(confirm(trade, otherThan(trade, other)));
                    }
                })
                .onAsk(
                        StillConfirmed.class,
                        (trade, still, from) -> complete(
                                        trade, otherThan(trade, confirming(trade, still.revision(), from)))
                                .reply(trade))
                .onAsk(
                        TradeEnd.class,
                        (trade, end, from) -> cancel(trade, sideOf(trade, from), "A trader cancelled.")
                                .reply(trade))
                .onReturned(LastCall.class, (trade, call, from) -> {
                    if (from.cause() != ReturnCause.BUSY
                            && call.revision() == trade.state().revision()) {
                        cancel(trade, reasonOf(from));
                    }
                })
                .onReturned(TradeUpdate.class, (trade, update, from) -> cancel(trade, reasonOf(from)))
                .onMessage(
                        TradeEnd.class,
                        (trade, end, from) -> cancel(
                                        trade,
                                        sideOf(trade, from),
                                        requireNonNullElse(end.reason(), "A trader cancelled."))
                                .award(trade))
                .onTimer(TradeEnd.class, (trade, end) -> cancel(trade, "The trade took too long."))
                // A store of 0.1.0 may hold these two as messages.
                .onMessage(
                        TradeOffer.class,
                        (trade, offer, from) -> offer(trade, offer, from).award(trade))
                .onMessage(TradeConfirmation.class, (trade, confirmation, from) -> {
                    Side mine = confirming(trade, confirmation.revision(), from);
                    if (otherThan(trade, mine).confirmed()) {
                        complete(trade, mine).award(trade);
                    } else {
                        confirm(trade, mine);
                    }
                });
    }

    private static String reasonOf(Delivery returned) {
        return returned.cause() == ReturnCause.NO_RECEIVER ? NOT_ONLINE : returned.reason();
    }

    private static Step offer(Entity<Trade> trade, TradeOffer offer, Delivery delivery) {
        Trade was = trade.state();
        Side mine = sideOf(trade, delivery);
        offer.kept().without(mine.offer()).amounts().forEach((asset, missing) -> {
            long needed = delivery.goods().amount(asset) + offer.kept().amount(asset);
            trade.reject("Not enough " + asset + ": " + needed + " needed, " + (needed - missing) + " held.");
        });
        Goods whole = delivery.goods()
                .and(new Goods(offer.kept().amounts(), mine.offer().items()));
        List<Side> sides = was.sides().stream()
                .map(side -> new Side(side.player(), side.equals(mine) ? whole : side.offer(), false))
                .toList();
        // No later update of these offers is larger than this one.
        trade.require(
                trade.fits(new Trade(Long.MAX_VALUE, was.revision() + 1, sides, was.endsAt()).update(trade.id())),
                TOO_LARGE);
        TradeUpdate update = announce(trade, new Trade(was.updates() + 1, was.revision() + 1, sides, was.endsAt()));
        return new Step(update, mine.player(), mine.offer().without(offer.kept()));
    }

    /** The sender's side, if this is the present revision. */
    private static Side confirming(Entity<Trade> trade, long revision, Delivery delivery) {
        Side mine = sideOf(trade, delivery);
        trade.require(revision == trade.state().revision(), CHANGED);
        return mine;
    }

    private static TradeUpdate confirm(Entity<Trade> trade, Side mine) {
        Trade was = trade.state();
        return announce(trade, new Trade(was.updates() + 1, was.revision(), confirmed(was, mine), was.endsAt()));
    }

    private static List<Side> confirmed(Trade trade, Side mine) {
        return trade.sides().stream()
                .map(side -> side.equals(mine) ? new Side(side.player(), side.offer(), true) : side)
                .toList();
    }

    /** {@code last} is the side whose confirmation was missing. */
    private static Step complete(Entity<Trade> trade, Side last) {
        Side first = otherThan(trade, last);
        trade.award(first.player(), last.offer());
        return new Step(end(trade, Stage.DONE, confirmed(trade.state(), last), null), last.player(), first.offer());
    }

    private static void cancel(Entity<Trade> trade, String reason) {
        cancel(trade, trade.state().sides().get(0), reason).award(trade);
    }

    private static Step cancel(Entity<Trade> trade, Side mine, String reason) {
        Side other = otherThan(trade, mine);
        trade.award(other.player(), other.offer());
        // Without the offers, so that no size limit can keep a trade from ending.
        List<Side> emptied = trade.state().sides().stream()
                .map(side -> new Side(side.player(), Goods.NONE, false))
                .toList();
        return new Step(end(trade, Stage.CANCELLED, emptied, reason), mine.player(), mine.offer());
    }

    private static TradeUpdate end(Entity<Trade> trade, Stage stage, List<Side> sides, @Nullable String reason) {
        Trade was = trade.state();
        trade.despawn();
        return tell(trade, new TradeUpdate(trade.id(), was.updates() + 1, was.revision(), stage, sides, null, reason));
    }

    private static TradeUpdate announce(Entity<Trade> trade, Trade next) {
        trade.set(next);
        return tell(trade, next.update(trade.id()));
    }

    private static TradeUpdate tell(Entity<Trade> trade, TradeUpdate update) {
        update.sides().forEach(side -> trade.send(side.player(), update));
        return update;
    }

    private static Side sideOf(Entity<Trade> trade, Delivery delivery) {
        Optional<Side> side = trade.state().sides().stream()
                .filter(each -> each.player().equals(delivery.sender()))
                .findFirst();
        trade.require(side.isPresent(), "The sender has no part in this trade.");
        return side.orElseThrow();
    }

    private static Side otherThan(Entity<Trade> trade, Side side) {
        List<Side> sides = trade.state().sides();
        return sides.get(1 - sides.indexOf(side));
    }
}
