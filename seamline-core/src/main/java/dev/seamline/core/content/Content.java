package dev.seamline.core.content;

import java.util.Map;

/**
 * One version of the content, read. Nothing in it can be changed, so all threads share it.
 *
 * @param version 0 for none, or for files that are not published
 */
public record Content(long version, Map<Class<?>, Part> parts) {
    public static final Content NONE = new Content(0, Map.of());

    /** One file's record. A later version whose file has the same digest takes it over unread. */
    public record Part(Record value, long digest) {}

    public <C extends Record> C get(Class<C> type) {
        Part part = parts.get(type);
        if (part == null) {
            throw new IllegalArgumentException("The game has no content named " + type.getSimpleName()
                    + ". Add rules.content(" + type.getSimpleName() + ".class, \"FILE\").");
        }
        return type.cast(part.value());
    }

    Content numbered(long number) {
        return new Content(number, parts);
    }
}
