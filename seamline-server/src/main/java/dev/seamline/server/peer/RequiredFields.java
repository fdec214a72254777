package dev.seamline.server.peer;

import dev.seamline.api.spec.RecordShape;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nulls that JSON can put where no code expects one. So a field that a build adds to a message must be a
 * primitive or {@code @Nullable}, as long as the build before it may be a peer.
 */
final class RequiredFields {
    private RequiredFields() {}

    /** Returns the value, or throws an {@link IllegalArgumentException} if it or anything in it is missing. */
    static <T> T require(@Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("A part of the message is missing.");
        }
        if (value instanceof Collection<?> elements) {
            elements.forEach(RequiredFields::require);
        } else if (value instanceof Record record) {
            for (RecordShape.Field field : RecordShape.of(record.getClass()).fields()) {
                if (!field.shape().isPrimitive()) {
                    Object part = field.valueIn(record);
                    if (part != null || !field.nullable()) {
                        require(part);
                    }
                }
            }
        }
        return value;
    }
}
