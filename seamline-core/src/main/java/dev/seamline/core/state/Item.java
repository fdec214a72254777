package dev.seamline.core.state;

import dev.seamline.api.Goods;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.record.State;
import dev.seamline.core.text.Leaf;
import dev.seamline.protocol.Json;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** A unique item's data in a wallet, and its lock. The data is decoded once, when a handler first reads it. */
@ApiStatus.Internal
public final class Item extends Leaf {
    /** The record if it is immutable, and otherwise a {@link State} that lends it. */
    private @Nullable Object decoded;

    private boolean justItsRecord;

    private final boolean locked;

    private Item(Goods.ItemData data) {
        super(data);
        locked = false;
    }

    private Item(Goods.ItemData data, String lockedJson) {
        super(data, lockedJson);
        locked = true;
    }

    static Item of(Goods.ItemData data, boolean locked) {
        return locked
                ? new Item(data, Json.write(new StoredItem(data.type(), data.version(), data.json(), true)))
                : new Item(data);
    }

    public boolean isLocked() {
        return locked;
    }

    /** The item with the very same data, or this very one if it is so already. */
    public Item withLock(boolean lock) {
        if (lock == locked) {
            return this;
        }
        Item next = of(data(), lock);
        next.decoded = decoded;
        next.justItsRecord = justItsRecord;
        return next;
    }

    public Goods.ItemData data() {
        return (Goods.ItemData) value();
    }

    /** The record. A change in place to it does not reach this item. Throws if this build cannot read it. */
    public Record lend(RecordCodec codec) {
        if (decoded == null) {
            decoded = codec.spec().immutable() ? codec.read(data().version(), data().json()) : state(codec);
        }
        return decoded instanceof State state ? state.value() : (Record) decoded;
    }

    /** The item with another record, or this very one if that is the same. It keeps the fields that this build lacks. */
    public Item with(RecordCodec codec, Record value) {
        if (isJustItsRecord(codec)) {
            String json = codec.writeReadable(value);
            return json.equals(data().json()) ? this : successor(codec, json, value);
        }
        State before = decoded instanceof State state ? state : state(codec);
        State after = before.with(value);
        return after == before && before.version() == data().version() ? this : successor(codec, after.json(), after);
    }

    /** Whether it is immutable, and has no field that this build lacks. It then needs no state to take a change. */
    private boolean isJustItsRecord(RecordCodec codec) {
        if (!justItsRecord
                && codec.spec().immutable()
                && data().version() == codec.spec().version()) {
            justItsRecord = codec.write(lend(codec)).equals(data().json());
        }
        return justItsRecord;
    }

    private Item successor(RecordCodec codec, String json, Object value) {
        Item next = of(new Goods.ItemData(codec.name(), codec.spec().version(), json), locked);
        next.decoded = value;
        next.justItsRecord = value instanceof Record;
        return next;
    }

    private State state(RecordCodec codec) {
        return State.read(codec, data().version(), data().json());
    }
}
