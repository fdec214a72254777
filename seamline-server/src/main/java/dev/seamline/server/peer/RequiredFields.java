package dev.seamline.server.peer;

import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the nulls that JSON can put where no code expects one. So a field that a build adds to a message must be a
 * primitive or {@code @Nullable}, as long as the build before it may be a peer.
 */
final class RequiredFields {
    private record Part(Method accessor, boolean optional) {}

    private static final ClassValue<List<Part>> PARTS = new ClassValue<>() {
        @Override
        protected List<Part> computeValue(Class<?> type) {
            return Arrays.stream(type.getRecordComponents())
                    .filter(component -> !component.getType().isPrimitive())
                    .map(RequiredFields::partOf)
                    .toList();
        }
    };

    private RequiredFields() {}

    /** Returns the value, or throws an {@link IllegalArgumentException} if it or anything in it is missing. */
    static <T> T require(@Nullable T value) {
        if (value == null) {
            throw new IllegalArgumentException("A part of the message is missing.");
        }
        if (value instanceof Collection<?> elements) {
            elements.forEach(RequiredFields::require);
        } else if (value instanceof Record) {
            for (Part part : PARTS.get(value.getClass())) {
                Object field = read(part, value);
                if (field != null || !part.optional()) {
                    require(field);
                }
            }
        }
        return value;
    }

    private static Part partOf(RecordComponent component) {
        return new Part(component.getAccessor(), component.getAnnotatedType().isAnnotationPresent(Nullable.class));
    }

    private static @Nullable Object read(Part part, Object record) {
        try {
            return part.accessor().invoke(record);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("The records of messages are public", e);
        }
    }
}
