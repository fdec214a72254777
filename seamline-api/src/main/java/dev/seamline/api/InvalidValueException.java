package dev.seamline.api;

import org.jspecify.annotations.Nullable;

/**
 * An ID, a name, an amount, a place or a delay that Seamline cannot use. If it ends a handler and the value came from a
 * client, the handler is rejected with this message. Otherwise the handler has failed, as with any other exception.
 */
public final class InvalidValueException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    private final transient @Nullable Object value;

    /** {@code value} is the text of an ID or a name, the {@code Long} of an amount, null if it is missing, or whatever else is wrong. */
    public InvalidValueException(String message, @Nullable Object value) {
        super(message);
        this.value = value;
    }

    /** Returns the value, unless it is null. {@code what} starts a sentence, as in "An entity ID". */
    public static <T> T requirePresent(String what, @Nullable T value) {
        if (value == null) {
            throw new InvalidValueException(what + " is missing.", null);
        }
        return value;
    }

    /** What was wrong, or null if it was missing. */
    public @Nullable Object value() {
        return value;
    }
}
