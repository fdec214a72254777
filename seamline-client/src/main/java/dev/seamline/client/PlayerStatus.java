package dev.seamline.client;

import dev.seamline.protocol.Payload;
import java.util.Map;
import java.util.TreeMap;

/**
 * The player's stored state and wallet, which no crash takes back.
 *
 * @param version orders statuses
 * @param revision counts the changes to the state and the wallet; an action can be guarded by it
 */
public record PlayerStatus(
        long version, long revision, String stateJson, Map<String, Long> balances, Map<String, Payload> itemData) {
    /** The state as the game's record. */
    public <T> T state(Class<T> type) {
        return RecordReader.read(stateJson, type);
    }

    /** The unique items of one type, by ID. */
    public <I extends Record> Map<String, I> items(Class<I> type) {
        Map<String, I> found = new TreeMap<>();
        itemData.forEach((id, data) -> {
            if (data.type().equals(Payload.typeOf(type))) {
                found.put(id, RecordReader.read(data.json(), type));
            }
        });
        return found;
    }

    /** How much of an asset the player has, 0 if none. */
    public long balance(String asset) {
        return balances.getOrDefault(asset, 0L);
    }
}
