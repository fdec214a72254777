package dev.seamline.api.spec;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Method;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A record's fields and their types. A record may hold more of itself, so two shapes are equal only if they are one. */
public final class RecordShape implements Shape {
    private static final ClassValue<RecordShape> OF_CLASS = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return ShapeReader.read(type);
        }
    };

    private final String name;
    private final @Nullable Class<? extends Record> type;
    private final List<Shape> arguments;
    private final List<Field> fields;
    private final Map<String, Field> byName = new HashMap<>();

    /**
     * One component.
     *
     * @param mayBeLeftOut whether its writer leaves it out at times, as it does an empty {@link Optional}
     * @param accessor null unless the shape is a class's own
     */
    public record Field(
            String name,
            Shape shape,
            boolean mayBeLeftOut,
            boolean nullable,
            @Nullable Method accessor) {
        public Field(String name, Shape shape, boolean mayBeAbsent) {
            this(name, shape, mayBeAbsent, false, null);
        }

        /** Whether JSON without it is still whole. */
        public boolean mayBeAbsent() {
            return mayBeLeftOut || nullable;
        }

        /** What a record of this shape's class holds here. */
        public @Nullable Object valueIn(Record record) {
            try {
                return requireNonNull(accessor).invoke(record);
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException("The field " + name + " cannot be read.", e);
            }
        }
    }

    /** {@code fields} is given the new shape, for the fields that hold more of it. */
    public RecordShape(
            String name,
            @Nullable Class<? extends Record> type,
            List<Shape> arguments,
            Function<RecordShape, List<Field>> fields) {
        this.name = name;
        this.arguments = arguments;
        this.type = type;
        this.fields = List.copyOf(fields.apply(this));
        this.fields.forEach(field -> byName.put(field.name(), field));
    }

    public static RecordShape of(Class<? extends Record> type) {
        return OF_CLASS.get(type);
    }

    @Override
    public @Nullable Class<? extends Record> type() {
        return type;
    }

    @Override
    public List<Shape> arguments() {
        return arguments;
    }

    /** In the order of the record's components. */
    public List<Field> fields() {
        return fields;
    }

    public @Nullable Field field(String fieldName) {
        return byName.get(fieldName);
    }

    /** The record, enum or sealed interface of this class that is in this shape, or is this shape. */
    public Optional<Shape> part(Class<?> partType) {
        return parts().stream().filter(part -> part.type() == partType).findFirst();
    }

    @Override
    public String toString() {
        return name;
    }
}
