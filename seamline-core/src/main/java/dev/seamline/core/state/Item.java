package dev.seamline.core.state;

import dev.seamline.api.Goods;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.record.State;
import dev.seamline.core.text.Leaf;
import org.jspecify.annotations.Nullable;

/** A unique item's data in a wallet. It is decoded once, when a handler first reads it. */
public final class Item extends Leaf {
    /** The record if it is immutable, and otherwise a {@link State} that lends it. */
    private @Nullable Object decoded;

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
        State before = decoded instanceof State state ? state : state(codec);
        State after = before.with(value);
        if (after == before && before.version() == data().version()) {
            return this;
        }
        Item next = new Item(new Goods.ItemData(codec.name(), after.version(), after.json()));
        next.decoded = after;
        return next;
    }

    private State state(RecordCodec codec) {
        return State.read(codec, data().version(), data().json());
    }
}
