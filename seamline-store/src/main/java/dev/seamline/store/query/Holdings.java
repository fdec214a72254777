package dev.seamline.store.query;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.core.state.WalletState;
import dev.seamline.protocol.Json;
import java.math.BigInteger;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/**
 * What an account holds, with the goods in its inbox.
 *
 * @param pending rewards that do not fit in the balances yet
 * @param items the data of the unique items in either
 */
public record Holdings(Map<String, Long> balances, Map<String, BigInteger> pending, Map<String, Item> items) {
    /** A unique item's record, and whether it is locked. */
    public record Item(
            String type,
            int version,
            JsonNode data,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean locked) {}

    public static Holdings of(WalletState wallet) {
        Map<String, Item> items = new TreeMap<>();
        wallet.items()
                .forEach((id, item) -> items.put(
                        id,
                        new Item(
                                item.type(), item.version(), Json.LENIENT.readTree(item.json()), wallet.isLocked(id))));
        return new Holdings(wallet.balances(), wallet.pending(), items);
    }
}
