package dev.seamline.core.record;

import dev.seamline.core.model.Encoded;
import dev.seamline.protocol.Json;
import org.jspecify.annotations.Nullable;

/** An entity's state, with the JSON that stores it. Its value never changes, even where the game's record is mutable. */
public final class State implements Encoded {
    private final RecordCodec codec;
    /** Game code gets it only if it is immutable. */
    private final Record pristine;

    private final String knownJson;
    private final String json;
    /** If the JSON has fields that this build lacks: those of the copy that was handed out last. */
    private @Nullable UnknownFields lent;

    private State(RecordCodec codec, Record value, String knownJson, String json) {
        this.codec = codec;
        this.pristine = codec.readBack(value, knownJson);
        this.knownJson = knownJson;
        this.json = json;
    }

    private State(RecordCodec codec, Record unshared, String json) {
        this.codec = codec;
        this.pristine = unshared;
        this.knownJson = json;
        this.json = json;
    }

    /** The first state of an entity. */
    public static State of(RecordCodec codec, Record value) {
        String json = Json.requireFinite(value, codec.write(value));
        State state = new State(codec, value, json, json);
        codec.requireStable(state.pristine, codec.spec().immutable() ? json : codec.write(state.pristine));
        return state;
    }

    /** Reads a stored state, and adds the fields that it lacks. Throws if this build cannot. */
    public static State read(RecordCodec codec, int version, String json) {
        Record value = codec.read(version, json);
        String known = codec.write(value);
        if (version != codec.spec().version()) {
            return new State(codec, value, known, known);
        }
        if (known.equals(json)) {
            return new State(codec, value, known);
        }
        codec.requireStable(value, known);
        if (ShapeMatch.STORED.fits(codec.spec().shape(), codec.treeOf(json))) {
            return new State(codec, value, known);
        }
        UnknownFields unknown = new UnknownFields(codec, json);
        known = codec.write(unknown.value());
        return new State(codec, unknown.value(), known, unknown.addTo(unknown.value(), known));
    }

    /**
     * The next state, or this one if the value is the same. Throws if it would lose a field that only a newer build has,
     * or give it to the wrong record.
     */
    public State with(Record value) {
        String known = codec.write(value);
        if (known.equals(knownJson)) {
            return this;
        }
        // A NaN that an earlier release stored must not fail each handler of its entity.
        if (!Json.isFinite(value, known) && Json.isFinite(pristine, knownJson)) {
            Json.requireFinite(value, known);
        }
        return new State(codec, value, known, hasUnknownFields() ? lastLent().addTo(value, known) : known);
    }

    /** The record. One that holds collections is a fresh copy, so a change in place cannot outlive a rollback. */
    public Record value() {
        if (!hasUnknownFields()) {
            return codec.readBack(pristine, knownJson);
        }
        if (!codec.spec().immutable()) {
            lent = null;
        }
        return lastLent().value();
    }

    /** Whether a newer build has stored fields in it that this one lacks. */
    public boolean hasUnknownFields() {
        return json.length() != knownJson.length();
    }

    private UnknownFields lastLent() {
        if (lent == null) {
            lent = new UnknownFields(codec, json);
        }
        return lent;
    }

    /** Whether a record from {@link #value} may have been changed in place since. */
    public boolean mayDifferFrom(Record copy) {
        return codec.mayDiffer(copy, pristine);
    }

    /** Made with the state, since the handler that sets one must fail if it is too large or cannot be read back. */
    @Override
    public String json() {
        return json;
    }

    /** What a client is told: only the fields that this build has, since any other may have been taken out for a reason. */
    public String knownJson() {
        return knownJson;
    }

    public int version() {
        return codec.spec().version();
    }
}
