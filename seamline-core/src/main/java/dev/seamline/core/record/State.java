package dev.seamline.core.record;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.value.Freezing;
import dev.seamline.protocol.Json;
import org.jspecify.annotations.Nullable;

/** An entity's state, with the JSON that stores it. Its value never changes, even where the game's record is mutable. */
public final class State {
    private final RecordCodec codec;
    private final Rope known;

    /** The same as {@code known}, unless a newer build has stored fields that this one lacks. Then both are leaves. */
    private final Rope stored;

    private final long encodedChars;
    private boolean differsFromRead;

    /** If there are such fields: those of the copy that was handed out last. */
    private @Nullable UnknownFields lent;

    private State(RecordCodec codec, Rope known, Rope stored, long encodedChars) {
        this.codec = codec;
        this.known = known;
        this.stored = stored;
        this.encodedChars = encodedChars;
    }

    private static State frozen(RecordCodec codec, Record value) {
        return frozen(codec, value, new Freezing());
    }

    private static State frozen(RecordCodec codec, Record value, Freezing freezing) {
        Rope rope = codec.binding().freeze(null, value, freezing);
        return new State(codec, rope, rope, rope.bytes());
    }

    private static State keeping(RecordCodec codec, Record value, String known, String stored) {
        if (stored.length() == known.length()) {
            return frozen(codec, value);
        }
        codec.readBack(known);
        return new State(codec, new Leaf(null, known), new Leaf(null, stored), stored.length());
    }

    /** The first state of an entity. */
    public static State of(RecordCodec codec, Record value) {
        Freezing freezing = new Freezing();
        State state = frozen(codec, value, freezing);
        if (freezing.mayBeNonFinite()) {
            Json.requireFinite(value, state.json());
        }
        Record loaded = state.value();
        codec.requireStable(loaded, state.isMutable() ? codec.write(loaded) : state.json());
        return state;
    }

    /** Reads a stored state, and adds the fields that it lacks. Throws if this build cannot. */
    public static State read(RecordCodec codec, int version, String json) {
        Record value = codec.read(version, json);
        State state = frozen(codec, value);
        if (version == codec.spec().version() && !state.json().equals(json)) {
            state = withUnknownFields(state, value, json);
            state.differsFromRead = !state.json().equals(json);
        }
        return state;
    }

    private static State withUnknownFields(State state, Record value, String json) {
        RecordCodec codec = state.codec;
        codec.requireStable(value, codec.write(value));
        if (ShapeMatch.STORED.fits(codec.spec().shape(), codec.treeOf(json))) {
            return state;
        }
        UnknownFields unknown = new UnknownFields(codec, json);
        String known = codec.write(unknown.value());
        return keeping(codec, unknown.value(), known, unknown.addTo(unknown.value(), known));
    }

    /**
     * The next state, or this one if the value is the same. Throws if it could not be read back, would lose a field that
     * only a newer build has, or would give that to the wrong record.
     */
    public State with(Record value) {
        return with(value, 0);
    }

    /** The same, for a record that is stored this many levels deep in other JSON. */
    public State with(Record value, int outerLevels) {
        if (hasUnknownFields()) {
            String json = codec.write(value);
            return json.equals(known.toString())
                    ? this
                    : keeping(codec, finite(value), json, lastLent().addTo(value, json));
        }
        Freezing freezing = new Freezing(outerLevels);
        Rope rope = codec.binding().freeze(known, value, freezing);
        if (freezing.mayBeNonFinite()) {
            finite(value);
        }
        return rope == known ? this : new State(codec, rope, rope, freezing.encodedChars());
    }

    /** The size that this value would have, without the fields that this build lacks. */
    public long bytesWith(Record value) {
        return codec.binding()
                .freeze(hasUnknownFields() ? null : known, value, new Freezing())
                .bytes();
    }

    /** A NaN that an earlier release stored must not fail each handler of its entity. */
    private Record finite(Record value) {
        String json = codec.write(value);
        String before = known.toString();
        if (!Json.isFinite(value, json) && Json.isFinite(codec.read(version(), before), before)) {
            Json.requireFinite(value, json);
        }
        return value;
    }

    /** The record. Its collections are the caller's own, so a change in place cannot outlive a rollback. */
    public Record value() {
        if (!hasUnknownFields()) {
            return (Record) requireNonNull(codec.binding().lend(known));
        }
        if (!codec.spec().immutable()) {
            lent = null;
        }
        return lastLent().value();
    }

    /** The text decides too, since a record with an array equals no copy of itself. */
    public boolean hasValueOf(State other) {
        return known.toString().equals(other.known.toString()) || value().equals(other.value());
    }

    /** Whether a newer build has stored fields in it that this one lacks. */
    public boolean hasUnknownFields() {
        return stored != known;
    }

    private UnknownFields lastLent() {
        if (lent == null) {
            lent = new UnknownFields(codec, json());
        }
        return lent;
    }

    /** Whether it was read from another text of the same version than it would write, as after a field was added. */
    public boolean differsFromRead() {
        return differsFromRead;
    }

    /** Whether a record from {@link #value} can be changed in place. */
    public boolean isMutable() {
        return !codec.spec().immutable();
    }

    /** What is stored. */
    public Rope stored() {
        return stored;
    }

    /** That as one text, which costs as much as it is long. */
    public String json() {
        return stored.toString();
    }

    /** What a client is told: only the fields that this build has, since any other may have been taken out for a reason. */
    public Rope known() {
        return known;
    }

    /** About how much of its text the state before it did not have. */
    public long encodedChars() {
        return encodedChars;
    }

    public int version() {
        return codec.spec().version();
    }
}
