package dev.seamline.protocol;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;

/**
 * A player's stored state and wallet, as a client has them once it has applied the status frames so far.
 *
 * @param state JSON
 * @param items the data of the unique items among the balances
 * @param locks has the IDs of those that are locked
 */
@ApiStatus.Internal
public record Status(
        long version,
        long revision,
        CharSequence state,
        PersistentMap<String, Long> balances,
        PersistentMap<String, Payload> items,
        PersistentMap<String, Boolean> locks) {
    /** The base of a frame that needs none. */
    public static final Status NOTHING = new Status(
            0,
            0,
            "",
            PersistentMap.empty(Comparator.<String>naturalOrder()),
            PersistentMap.empty(Comparator.<String>naturalOrder()),
            PersistentMap.empty(Comparator.<String>naturalOrder()));

    /**
     * The status that all the parts of one change make of this one, which must be their base.
     *
     * @throws MalformedFrameException if they do not fit it
     */
    public Status after(List<ServerFrame.Status> parts) {
        List<TextPatch.Splice> splices = new ArrayList<>();
        PersistentMap<String, Long> nextBalances = balances;
        PersistentMap<String, Payload> nextItems = items;
        PersistentMap<String, Boolean> nextLocks = locks;
        for (ServerFrame.Status part : parts) {
            splices.addAll(part.state().splices());
            for (Map.Entry<String, Long> balance : part.balances().entrySet()) {
                String asset = balance.getKey();
                nextBalances = balance.getValue() == 0
                        ? nextBalances.without(asset)
                        : nextBalances.with(asset, balance.getValue());
                nextItems = nextItems.without(asset);
                nextLocks = nextLocks.without(asset);
            }
            for (Map.Entry<String, ServerFrame.Status.Item> item : part.items().entrySet()) {
                String id = item.getKey();
                Payload was = items.get(id);
                CharSequence json = item.getValue().data().applyTo(was == null ? "" : was.json());
                nextItems = nextItems.with(id, new Payload(item.getValue().type(), json.toString()));
                nextLocks = item.getValue().locked() ? nextLocks.with(id, true) : nextLocks.without(id);
                nextBalances = nextBalances.containsKey(id) ? nextBalances : nextBalances.with(id, 1L);
            }
        }
        ServerFrame.Status first = parts.get(0);
        CharSequence nextState = new TextPatch(first.state().baseLength(), splices).applyTo(state);
        return new Status(first.version(), first.revision(), nextState, nextBalances, nextItems, nextLocks);
    }
}
