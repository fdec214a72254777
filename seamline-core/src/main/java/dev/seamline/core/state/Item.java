package dev.seamline.core.state;

import dev.seamline.api.Goods;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.record.State;
import dev.seamline.core.text.Leaf;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** A unique item's data in a wallet. It is decoded once, when a handler first reads it. */
@ApiStatus.Internal
public final class Item extends Leaf {
    /** The record if it is immutable, and otherwise a {@link State} that lends it. */
    private @Nullable Object decoded;

    private boolean justItsRecord;

    Item(Goods.ItemData data) {
        super(data);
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
        Item next = new Item(new Goods.ItemData(codec.name(), codec.spec().version(), json));
        next.decoded = value;
        next.justItsRecord = value instanceof Record;
        return next;
    }

    private State state(RecordCodec codec) {
        return State.read(codec, data().version(), data().json());
    }
}
