package dev.seamline.api;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.seamline.api.spec.Shape;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jetbrains.annotations.ApiStatus;

/**
 * Names an entity and its account, forever.
 *
 * @param text {@code kind/name}, such as {@code player/ada}
 */
@Shape.Is(Shape.Scalar.ENTITY_ID)
public record EntityId(@JsonValue String text) implements Comparable<EntityId> {
    /** The kind of every player. */
    public static final String PLAYER = "player";

    /** The kind of every cell of the world. */
    public static final String CELL = "cell";

    /** The account for goods whose receiver and sender are both gone. */
    public static final EntityId LOST_AND_FOUND = of("system", "lost-and-found");

    private static final String PSEUDONYM_PREFIX = PLAYER + "/erased-";
    private static final Pattern PSEUDONYM =
            Pattern.compile(PSEUDONYM_PREFIX + "[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}");

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public EntityId {
        check(text);
    }

    static void check(String text) {
        int slash = Names.check("An entity ID", text).indexOf('/');
        if (slash < 1 || slash == text.length() - 1) {
            throw new InvalidValueException("An entity ID must have the form kind/name.", text);
        }
    }

    public static EntityId of(String kind, String name) {
        return new EntityId(InvalidValueException.requirePresent("An entity's kind", kind)
                + '/'
                + InvalidValueException.requirePresent("An entity's name", name));
    }

    public static EntityId player(String name) {
        return of(PLAYER, name);
    }

    /** For the engine: an ID to put in an erased player's place. */
    public static EntityId pseudonym(UUID random) {
        return new EntityId(PSEUDONYM_PREFIX + random);
    }

    /** Whether it stands for an erased player. Nobody has such an ID: messages come back, and awards go to the lost-and-found. */
    public boolean isPseudonym() {
        return text.startsWith(PSEUDONYM_PREFIX) && PSEUDONYM.matcher(text).matches();
    }

    /**
     * This ID, typed by the state of its kind. For a player, use {@link #asPlayer}.
     *
     * @throws InvalidValueException if it is of another kind
     */
    public <S extends Record> Id<S> as(Class<S> state) {
        return ofKind(
                RecordRules.nameOf(state), kind().equals(PLAYER) ? " To type a player's ID, use asPlayer()." : "");
    }

    /**
     * This ID as a player's. {@code S} is the game's player state.
     *
     * @throws InvalidValueException if it is of another kind
     */
    public <S extends Record> Id<S> asPlayer() {
        return ofKind(PLAYER, "");
    }

    private <S extends Record> Id<S> ofKind(String kind, String cure) {
        if (!kind().equals(kind)) {
            throw new InvalidValueException(text + " is not of the kind " + kind + "." + cure, text);
        }
        return new Id<>(text);
    }

    public String kind() {
        return text.substring(0, text.indexOf('/'));
    }

    public String name() {
        return text.substring(text.indexOf('/') + 1);
    }

    @Override
    public int compareTo(EntityId other) {
        return text.compareTo(other.text);
    }

    @Override
    public String toString() {
        return text;
    }

    /** The rule for text that becomes part of a key in the store: entity names, assets and once-only keys. */
    @ApiStatus.Internal
    public static final class Names {
        public static final int MAX_CHARS = 256;

        private Names() {}

        /**
         * Returns the name if every database can store it unchanged.
         *
         * @throws InvalidValueException if it is null, empty, too long, or holds a NUL or half of a surrogate pair
         */
        public static String check(String what, String name) {
            InvalidValueException.requirePresent(what, name);
            if (name.isEmpty() || name.length() > MAX_CHARS) {
                throw new InvalidValueException(
                        what + " must have 1 to " + MAX_CHARS + " characters, but has " + name.length() + ".", name);
            }
            for (int i = 0; i < name.length(); ) {
                int codePoint = name.codePointAt(i);
                if (codePoint == 0 || (codePoint >= Character.MIN_SURROGATE && codePoint <= Character.MAX_SURROGATE)) {
                    throw new InvalidValueException(what + " must not hold a NUL or half of a surrogate pair.", name);
                }
                i += Character.charCount(codePoint);
            }
            return name;
        }
    }
}
