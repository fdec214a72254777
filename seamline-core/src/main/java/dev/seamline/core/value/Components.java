package dev.seamline.core.value;

import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads what a record holds, which an accessor might copy or change. */
public final class Components {
    private static final ClassValue<List<Function<Record, @Nullable Object>>> READERS = new ClassValue<>() {
        @Override
        protected List<Function<Record, @Nullable Object>> computeValue(Class<?> type) {
            return Arrays.stream(type.getRecordComponents())
                    .map(Components::readerOf)
                    .toList();
        }
    };

    private Components() {}

    public static @Nullable Object get(Record record, int index) {
        return READERS.get(record.getClass()).get(index).apply(record);
    }

    private static Function<Record, @Nullable Object> readerOf(RecordComponent component) {
        Field field = Arrays.stream(component.getDeclaringRecord().getDeclaredFields())
                .filter(each -> each.getName().equals(component.getName()))
                .findFirst()
                .orElseThrow();
        // A module may export a package without opening it.
        boolean open = field.trySetAccessible();
        return record -> {
            try {
                return open ? field.get(record) : component.getAccessor().invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("The field " + field + " cannot be read.", e);
            }
        };
    }
}
