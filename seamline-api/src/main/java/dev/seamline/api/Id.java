package dev.seamline.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.seamline.api.spec.Shape;

/**
 * An {@link EntityId} of one kind. An action or an input that has an ID of another kind in such a field is refused before
 * any handler runs. It does not say that the entity exists.
 *
 * <p>Its JSON is that of an {@code EntityId}, so a field may change from one to the other with no new version. Get one
 * from {@link Entity#typedId}, {@link EntityId#as}, {@link EntityId#asPlayer}, {@link #named} or {@link #player}. The
 * constructor does not check the kind.
 *
 * @param <S> the kind's state
 * @param text {@code kind/name}
 */
@Shape.Is(Shape.Scalar.ENTITY_ID)
public record Id<S extends Record>(@JsonValue String text) implements Comparable<Id<S>> {
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public Id {
        EntityId.check(text);
    }

    /** The ID of a player. {@code S} is the game's player state. */
    public static <S extends Record> Id<S> player(String name) {
        return new Id<>(EntityId.player(name).text());
    }

    /** The ID of the entity of a {@linkplain Rules#named named kind}. */
    public static <S extends Record> Id<S> named(Class<S> state, String name) {
        return new Id<>(EntityId.of(RecordRules.nameOf(state), name).text());
    }

    /** The same ID, for whatever takes or is compared with an {@code EntityId}. */
    public EntityId untyped() {
        return new EntityId(text);
    }

    /** A client may have left it null, which is then refused as a missing {@code EntityId} is. */
    static EntityId present(Id<?> id) {
        return InvalidValueException.requirePresent("An entity ID", id).untyped();
    }

    /** Whether both name one entity. {@code equals} is false for any {@code EntityId}. */
    public boolean is(EntityId other) {
        return text.equals(other.text());
    }

    public String name() {
        return text.substring(text.indexOf('/') + 1);
    }

    @Override
    public int compareTo(Id<S> other) {
        return text.compareTo(other.text);
    }

    @Override
    public String toString() {
        return text;
    }
}
