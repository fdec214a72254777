package dev.seamline.api.spec;

import dev.seamline.api.InvalidValueException;

/** The rule for text that becomes part of a key in the store: entity names, assets and once-only keys. */
public final class Names {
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
