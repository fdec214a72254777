package dev.seamline.client;

import dev.seamline.protocol.ComponentFields;
import dev.seamline.protocol.JsonFields;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.PersistentMap;
import dev.seamline.protocol.Status;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** The player's stored state and wallet, which no crash takes back. It is immutable. */
public final class PlayerStatus {
    private final Status now;
    private final Status before;

    /** A status that follows none, as for a test. */
    public PlayerStatus(
            long version, long revision, String stateJson, Map<String, Long> balances, Map<String, Payload> itemData) {
        this(
                new Status(
                        version,
                        revision,
                        stateJson,
                        copy(balances, Status.NOTHING.balances()),
                        copy(itemData, Status.NOTHING.items()),
                        Status.NOTHING.locks()),
                Status.NOTHING);
    }

    PlayerStatus(Status now, Status before) {
        this.now = now;
        this.before = before;
    }

    private static <V> PersistentMap<String, V> copy(Map<String, V> entries, PersistentMap<String, V> empty) {
        PersistentMap<String, V> copy = empty;
        for (Map.Entry<String, V> entry : entries.entrySet()) {
            copy = copy.with(entry.getKey(), entry.getValue());
        }
        return copy;
    }

    /** Orders statuses. */
    public long version() {
        return now.version();
    }

    /** Counts the changes to the state and the wallet; an action can be guarded by it. */
    public long revision() {
        return now.revision();
    }

    /** The state alone. */
    public String stateJson() {
        return ComponentFields.stateIn(now.state());
    }

    /** The state and the components, as the server sent them. */
    @ApiStatus.Internal
    public CharSequence text() {
        return now.state();
    }

    /** The state as the game's record. */
    public <T> T state(Class<T> type) {
        return RecordReader.read(stateJson(), type);
    }

    /** One of the player's components. Throws if the server does not show it, as an older build may not. */
    public <C extends Record> C component(Class<C> type) {
        return RecordReader.component(now.state(), before.state(), type);
    }

    public boolean hasComponent(Class<? extends Record> type) {
        return ComponentFields.find(now.state(), before.state(), Payload.typeOf(type)) != null;
    }

    /** By asset. A unique item has a balance of 1. */
    public Map<String, Long> balances() {
        return now.balances();
    }

    /** How much of an asset the player has, 0 if none. */
    public long balance(String asset) {
        return balances().getOrDefault(asset, 0L);
    }

    /** The records of the unique items, by ID. */
    public Map<String, Payload> itemData() {
        return now.items();
    }

    /** The unique items of one record, or of all variants of a sealed interface, by ID. */
    public <I> Map<String, I> items(Class<I> type) {
        Map<String, I> found = new TreeMap<>();
        itemData().forEach((id, data) -> {
            I item = RecordReader.readIfOf(data, type);
            if (item != null) {
                found.put(id, item);
            }
        });
        return found;
    }

    /** One unique item, or empty if the player has no such item of this type. */
    public <I> Optional<I> item(String id, Class<I> type) {
        return Optional.ofNullable(itemData().get(id)).map(data -> RecordReader.readIfOf(data, type));
    }

    /** Whether the player has this unique item, and the game has locked it. */
    public boolean isLocked(String item) {
        return now.locks().containsKey(item);
    }

    /** The state's fields that differ from the status that the client showed before this one. In its first, all do. */
    public Set<String> changedFields() {
        return ComponentFields.others(JsonFields.changed(before.state(), now.state()));
    }

    /** Likewise the names of the components that differ. */
    public Set<String> changedComponents() {
        return ComponentFields.components(JsonFields.changed(before.state(), now.state()));
    }

    /** Likewise the assets whose balances differ, the unique items that came or went among them. */
    public Set<String> changedAssets() {
        return changedKeys(before.balances(), now.balances());
    }

    /** Likewise the IDs of the unique items that came, went, have other data, or were locked or unlocked. */
    public Set<String> changedItems() {
        Set<String> ids = changedKeys(before.items(), now.items());
        ids.addAll(changedKeys(before.locks(), now.locks()));
        return ids;
    }

    private static <V> Set<String> changedKeys(PersistentMap<String, V> earlier, PersistentMap<String, V> later) {
        Set<String> keys = new TreeSet<>();
        later.compare(earlier, (key, was, is) -> {
            if (!Objects.equals(was, is)) {
                keys.add(key);
            }
        });
        return keys;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlayerStatus status && content().equals(status.content());
    }

    @Override
    public int hashCode() {
        return content().hashCode();
    }

    private List<Object> content() {
        return List.of(
                version(),
                revision(),
                now.state().toString(),
                balances(),
                itemData(),
                now.locks().keySet());
    }

    @Override
    public String toString() {
        return "PlayerStatus[version=%d, revision=%d, stateJson=%s, balances=%s, itemData=%s, locked=%s]"
                .formatted(content().toArray());
    }
}
