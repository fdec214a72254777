package dev.seamline.api.trade;

import dev.seamline.api.EntityId;
import dev.seamline.api.Player;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.RecordName;
import dev.seamline.api.Visibility;
import dev.seamline.api.trade.Trades.TradeUpdate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a player knows of its trades. Their updates come in any order, and some of them twice. */
record TradeBook(Player<?> player) {
    private static final int MAX_ENDED = 32;

    /** The latest trades to have ended, so that a late update does not open one again. */
    @RecordName("Trades.Ended")
    record Ended(List<EntityId> trades) {}

    static void define(PlayerRules<?> players) {
        players.component(new Trades.Open(List.of()), Visibility.OWNER).component(new Ended(List.of()));
    }

    List<TradeUpdate> open() {
        return player.get(Trades.Open.class).trades();
    }

    Optional<TradeUpdate> find(EntityId trade) {
        return open().stream().filter(each -> each.trade().equals(trade)).findFirst();
    }

    boolean hasEnded(EntityId trade) {
        return player.get(Ended.class).trades().contains(trade);
    }

    /** Keeps an update unless a later one is known. Returns false, having changed nothing, if there is no room for it. */
    boolean keep(TradeUpdate update) {
        if (update.stage() != Trades.Stage.OPEN) {
            end(update.trade());
            return true;
        }
        TradeUpdate known = find(update.trade()).orElse(null);
        if (hasEnded(update.trade()) || (known != null && known.number() >= update.number())) {
            return true;
        }
        List<TradeUpdate> trades = new ArrayList<>(open());
        if (known == null) {
            trades.add(update);
        } else {
            trades.set(trades.indexOf(known), update);
        }
        // One that a very late update has opened again must not take room for good.
        trades.removeIf(each -> each.endsAt() != null && each.endsAt().isBefore(player.now()));
        Trades.Open next = new Trades.Open(trades);
        boolean room = (known != null || trades.size() <= Traders.MAX_TRADES) && player.fits(next);
        if (room) {
            player.put(next);
        }
        return room;
    }

    void end(EntityId trade) {
        if (find(trade).isPresent()) {
            player.put(new Trades.Open(
                    open().stream().filter(each -> !each.trade().equals(trade)).toList()));
        }
        if (!hasEnded(trade)) {
            player.put(new Ended(Stream.concat(Stream.of(trade), player.get(Ended.class).trades().stream())
                    .limit(MAX_ENDED)
                    .toList()));
        }
    }
}
