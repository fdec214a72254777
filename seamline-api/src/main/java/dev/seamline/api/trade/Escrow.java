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
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The entity of one trade. What it rejects, or gets after it has ended, goes back to its sender. */
final class Escrow {
    /** The number of an offer to a trade that the player has no note of, such as one that 0.1.0 stored. */
    static final long UNNUMBERED = 0;

    static final String NOT_ONLINE = "The other player is not online.";
    static final String TOO_LARGE = "The offer is too large. Trade fewer goods at once.";

    /** @param lastOffers by player, the number of the offer that stands */
    record Trade(long updates, long revision, List<Side> sides, Map<EntityId, Long> lastOffers) {
        Trade {
            lastOffers = requireNonNullElse(lastOffers, Map.of());
        }
    }

    /**
     * An offer of the goods that come with it, and of some that are in escrow already.
     *
     * @param number orders one player's offers, which may arrive in any order
     * @param kept the part of the earlier offer that is also part of this one
     * @param repeated whether it has come back once
     */
    record TradeOffer(long number, Goods kept, boolean repeated) {
        TradeOffer {
            kept = requireNonNullElse(kept, Goods.NONE);
        }
    }

    record TradeConfirmation(long revision) {}

    /** To the side that confirmed first, once both have. It rejects this if it may not trade any more. */
    @RecordName("Trades.LastCall")
    record LastCall(long revision) {}

    @RecordName("Trades.StillConfirmed")
    record StillConfirmed(long revision) {}

    record TradeEnd(@Nullable String reason) {}

    private Escrow() {}

    static void define(Rules rules, Duration lifetime) {
        rules.entity(Trade.class)
                .onSpawn(trade -> {
                    trade.after(lifetime, new TradeEnd(null));
                    announce(trade, trade.state().revision(), trade.state().sides(), Map.of());
                })
                .onMessage(TradeOffer.class, Escrow::offer)
                .onMessage(TradeConfirmation.class, Escrow::confirm)
                .onMessage(StillConfirmed.class, (trade, still) -> {
                    if (still.revision() == trade.state().revision()) {
                        complete(trade);
                    }
                })
                .onReturned(LastCall.class, (trade, call, delivery) -> cancel(trade, reasonOf(delivery), null))
                .onReturned(
                        Trades.TradeUpdate.class,
                        (trade, update, delivery) -> cancel(
                                trade,
                                reasonOf(delivery),
                                isInvitation(update, delivery.sender()) ? delivery.sender() : null))
                .onMessage(TradeEnd.class, (trade, end, delivery) -> {
                    sideOf(trade, delivery);
                    cancel(trade, requireNonNullElse(end.reason(), "A trader cancelled."), null);
                })
                .onTimer(TradeEnd.class, (trade, end) -> cancel(trade, "The trade took too long.", null));
    }

    /** Whether this update is the first that the player who did not open the trade hears of it. */
    static boolean isInvitation(Trades.TradeUpdate update, EntityId to) {
        return update.number() == 1 && update.sides().get(1).player().equals(to);
    }

    /** What is left of some goods, with their data, without as many of some others as they hold. */
    static Goods minus(Goods goods, Goods less) {
        Map<String, Long> left = new TreeMap<>(goods.amounts());
        left.replaceAll((asset, amount) -> amount - less.amount(asset));
        left.values().removeIf(amount -> amount <= 0);
        return new Goods(left, goods.items());
    }

    private static String reasonOf(Delivery returned) {
        return returned.cause() == ReturnCause.NO_RECEIVER ? NOT_ONLINE : returned.reason();
    }

    private static void offer(Entity<Trade> trade, TradeOffer offer, Delivery delivery) {
        Side mine = sideOf(trade, delivery);
        Map<EntityId, Long> lastOffers = new TreeMap<>(trade.state().lastOffers());
        if (offer.number() != UNNUMBERED) {
            trade.require(offer.number() > lastOffers.getOrDefault(mine.player(), UNNUMBERED), "A later offer stands.");
            lastOffers.put(mine.player(), offer.number());
        }
        minus(offer.kept(), mine.offer()).amounts().forEach((asset, missing) -> {
            long needed = delivery.goods().amount(asset) + offer.kept().amount(asset);
            trade.reject("Not enough " + asset + ": " + needed + " needed, " + (needed - missing) + " held.");
        });
        Goods whole = delivery.goods()
                .and(new Goods(offer.kept().amounts(), mine.offer().items()));
        List<Side> sides = trade.state().sides().stream()
                .map(side -> new Side(side.player(), side.equals(mine) ? whole : side.offer(), false))
                .toList();
        // No later update of these offers is larger than this one.
        trade.require(
                trade.fits(new Trades.TradeUpdate(
                        trade.id(), Long.MAX_VALUE, trade.state().revision() + 1, Stage.OPEN, sides)),
                TOO_LARGE);
        trade.award(mine.player(), minus(mine.offer(), offer.kept()));
        announce(trade, trade.state().revision() + 1, sides, lastOffers);
    }

    private static void confirm(Entity<Trade> trade, TradeConfirmation confirmation, Delivery delivery) {
        Trade was = trade.state();
        Side mine = sideOf(trade, delivery);
        trade.require(confirmation.revision() == was.revision(), "The offers have changed.");
        List<Side> sides = was.sides().stream()
                .map(side -> side.equals(mine) ? new Side(side.player(), side.offer(), true) : side)
                .toList();
        if (sides.stream().allMatch(Side::confirmed)) {
            trade.set(new Trade(was.updates(), was.revision(), sides, was.lastOffers()));
            trade.send(sides.get(1 - was.sides().indexOf(mine)).player(), new LastCall(was.revision()));
        } else {
            announce(trade, was.revision(), sides, was.lastOffers());
        }
    }

    private static void complete(Entity<Trade> trade) {
        Trade last = trade.state();
        Trades.TradeUpdate done =
                new Trades.TradeUpdate(trade.id(), last.updates() + 1, last.revision(), Stage.DONE, last.sides());
        for (int i = 0; i < 2; i++) {
            trade.award(last.sides().get(1 - i).player(), last.sides().get(i).offer());
        }
        last.sides().forEach(side -> trade.send(side.player(), done));
        trade.despawn();
    }

    /** {@code stranger} is a side that never took part, and so is not told. */
    private static void cancel(Entity<Trade> trade, String reason, @Nullable EntityId stranger) {
        Trade last = trade.state();
        // Without the offers, so that no size limit can keep a trade from ending.
        List<Side> emptied = last.sides().stream()
                .map(side -> new Side(side.player(), Goods.NONE, false))
                .toList();
        Trades.TradeUpdate cancelled = new Trades.TradeUpdate(
                trade.id(), last.updates() + 1, last.revision(), Stage.CANCELLED, emptied, reason);
        for (Side side : last.sides()) {
            trade.award(side.player(), side.offer());
            if (!side.player().equals(stranger)) {
                trade.send(side.player(), cancelled);
            }
        }
        trade.despawn();
    }

    private static void announce(Entity<Trade> trade, long revision, List<Side> sides, Map<EntityId, Long> lastOffers) {
        long number = trade.state().updates() + 1;
        trade.set(new Trade(number, revision, sides, lastOffers));
        Trades.TradeUpdate update = new Trades.TradeUpdate(trade.id(), number, revision, Stage.OPEN, sides);
        sides.forEach(side -> trade.send(side.player(), update));
    }

    private static Side sideOf(Entity<Trade> trade, Delivery delivery) {
        Optional<Side> side = trade.state().sides().stream()
                .filter(each -> each.player().equals(delivery.sender()))
                .findFirst();
        trade.require(side.isPresent(), "The sender has no part in this trade.");
        return side.orElseThrow();
    }
}
