package dev.seamline.core.engine.handler;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.Trigger;
import java.lang.reflect.Array;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Tells a value that a client got wrong, which is refused plainly, from one that the game got wrong, which is a failure. */
final class ClientValues {
    private ClientValues() {}

    /**
     * Whether a value that could not be used came from a record that a client filled in. An action's client hears the
     * reason, so any field of the same sort is blamed. Elsewhere nobody may hear it, so the record must hold the value.
     */
    static boolean explain(Record sent, Trigger trigger, @Nullable Object wrong) {
        boolean heard = trigger == Trigger.ACTION;
        if (wrong == null) {
            return anyIn(sent, Objects::isNull);
        }
        if (wrong instanceof String name) {
            return anyIn(sent, field -> field instanceof String text && (heard || isPartOf(name, text)));
        }
        if (wrong instanceof Long amount) {
            return anyIn(sent, field -> heard ? field instanceof Number : leadsTo(amount, field));
        }
        // A reach, a place or a delay also depends on where the client has moved.
        return heard || anyIn(sent, Objects::nonNull);
    }

    private static boolean isPartOf(String name, String text) {
        return text.isEmpty() ? name.isEmpty() || name.endsWith("/") : name.contains(text);
    }

    /** A negative count is still negative when a price has multiplied it. */
    private static boolean leadsTo(long amount, @Nullable Object field) {
        long number = field instanceof Number whole && !(field instanceof Double || field instanceof Float)
                ? whole.longValue()
                : 1;
        return number == amount || (number < 0 && amount < 0);
    }

    private static boolean anyIn(@Nullable Object value, Predicate<@Nullable Object> wanted) {
        if (value instanceof Record record) {
            return RecordShape.of(record.getClass()).fields().stream()
                    .anyMatch(field -> anyIn(field.valueIn(record), wanted));
        }
        if (value instanceof Collection<?> elements) {
            return elements.stream().anyMatch(element -> anyIn(element, wanted));
        }
        if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value)).anyMatch(i -> anyIn(Array.get(value, i), wanted));
        }
        if (value instanceof Map<?, ?> map) {
            return anyIn(map.keySet(), wanted) || anyIn(map.values(), wanted);
        }
        return value instanceof Optional<?> optional ? anyIn(optional.orElse(null), wanted) : wanted.test(value);
    }
}
