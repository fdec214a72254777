package dev.seamline.testkit.check;

import dev.seamline.client.PlayerStatus;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.util.Arrays;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Remembers a player's stored holdings by version, and holds each status that a client puts together against them. */
final class StatusCheck {
    /** So many are kept from before the newest that was shown. A client that is further behind has been replaced. */
    private static final int KEPT = 32;

    private final NavigableMap<Long, StoredHoldings> byVersion = new TreeMap<>();
    private long forgottenBelow;
    private String wallet = "";
    private Map<String, Long> balances = Map.of();

    /** How a {@code runtime} column ends that has the same items as the last, if those came last in it. */
    private String itemsEnd = "";

    private Map<String, Payload> items = Map.of();
    private Set<String> locked = Set.of();

    /** Notes a whole row, and returns its runtime data, which may lack the items. It reads only the goods that changed. */
    StoredRuntime storing(EntityRow row) {
        EntityRow.Content content = row.content();
        String json = content.runtime();
        boolean sameItems = !itemsEnd.isEmpty()
                && json.substring(Math.max(0, json.length() - itemsEnd.length()))
                        .equals(itemsEnd);
        StoredRuntime runtime =
                StoredRuntime.read(sameItems ? json.substring(0, json.length() - itemsEnd.length()) + '}' : json);
        if (!sameItems) {
            items = StoredHoldings.itemsOf(runtime);
            locked = StoredHoldings.lockedIn(runtime);
            itemsEnd = items.isEmpty() ? "" : ",\"items\":" + Json.write(runtime.items()) + '}';
        }
        if (!wallet.equals(content.wallet())) {
            wallet = content.wallet();
            balances = StoredHoldings.balancesIn(row);
        }
        StoredHoldings holdings =
                new StoredHoldings(content.state(), StoredHoldings.componentsOf(runtime), balances, items, locked);
        // An empty player's row is deleted, and the versions of its next one start again.
        byVersion.tailMap(content.version(), false).clear();
        if (byVersion.isEmpty() || !holdings.equals(byVersion.lastEntry().getValue())) {
            byVersion.put(content.version(), holdings);
        }
        return runtime;
    }

    /**
     * The part of a status that was never stored, if there is one. A status has the version of its last change, which is
     * in the first row of that version or a later one.
     */
    @Nullable
    String wrongPart(PlayerStatus status, boolean buildsDiffer) {
        long version = status.version();
        if (version < forgottenBelow) {
            return null;
        }
        while (byVersion.size() > 2 * KEPT && byVersion.headMap(version).size() > KEPT) {
            byVersion.pollFirstEntry();
            forgottenBelow = byVersion.firstKey();
        }
        String wrong = "version";
        for (Map.Entry<Long, StoredHoldings> entry :
                Arrays.asList(byVersion.ceilingEntry(version), byVersion.floorEntry(version))) {
            if (entry != null && wrong != null) {
                wrong = entry.getValue().differenceFrom(status, buildsDiffer);
            }
        }
        return wrong;
    }
}
