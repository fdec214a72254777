package dev.seamline.api.trade;

import dev.seamline.api.EntityId;
import dev.seamline.api.Player;
import dev.seamline.api.RecordName;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;

/** A player's note of the trades that it is in. */
@RecordName("Trades.Open")
record OpenTrades(Map<EntityId, Entry> trades) {
    /**
     * @param until the end of the trade's lifetime, as the news of its start may come after that of its end
     * @param offers how many the player has made
     */
    record Entry(Instant until, long offers) {}

    static OpenTrades of(Player<?> player) {
        Map<EntityId, Entry> trades = new TreeMap<>();
        trades.putAll(player.get(OpenTrades.class).trades());
        trades.values().removeIf(entry -> entry.until().isBefore(player.now()));
        return new OpenTrades(trades);
    }

    OpenTrades with(EntityId trade, Entry entry) {
        Map<EntityId, Entry> next = new TreeMap<>(trades);
        next.put(trade, entry);
        return new OpenTrades(next);
    }

    OpenTrades without(EntityId trade) {
        Map<EntityId, Entry> next = new TreeMap<>(trades);
        next.remove(trade);
        return new OpenTrades(next);
    }
}
