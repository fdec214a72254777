package dev.seamline.api.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A record's fields and their types. A record may hold more of itself, so two shapes are equal only if they are one. */
public final class RecordShape implements Shape {
    private static final ClassValue<RecordShape> OF_CLASS = new ClassValue<>() {
        @Override
        protected RecordShape computeValue(Class<?> type) {
            return recordOf(type, new HashMap<>());
        }
    };

    private final String name;
    private final @Nullable Class<? extends Record> type;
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
    public RecordShape(String name, @Nullable Class<? extends Record> type, Function<RecordShape, List<Field>> fields) {
        this.name = name;
        this.type = type;
        this.fields = List.copyOf(fields.apply(this));
        this.fields.forEach(field -> byName.put(field.name(), field));
    }

    public static RecordShape of(Class<? extends Record> type) {
        return OF_CLASS.get(type);
    }

    /** Null in a shape that was read from the store. */
    public @Nullable Class<? extends Record> type() {
        return type;
    }

    /** In the order of the record's components. */
    public List<Field> fields() {
        return fields;
    }

    public @Nullable Field field(String fieldName) {
        return byName.get(fieldName);
    }

    /** This shape and every one in it, at any depth, each once. */
    public Set<Shape> parts() {
        Set<Shape> parts = new LinkedHashSet<>();
        collect(this, parts);
        return parts;
    }

    /** The record or enum of this class that is in this shape, or is this shape. */
    public Optional<Shape> part(Class<?> partType) {
        return parts().stream()
                .filter(part -> (part instanceof RecordShape record && record.type == partType)
                        || (part instanceof Constants constants && constants.type() == partType))
                .findFirst();
    }

    private static void collect(@Nullable Shape shape, Set<Shape> parts) {
        if (shape == null || !parts.add(shape)) {
            return;
        }
        if (shape instanceof RecordShape record) {
            record.fields.forEach(field -> collect(field.shape(), parts));
        } else if (shape instanceof Container container) {
            collect(container.key(), parts);
            collect(container.content(), parts);
        } else if (shape instanceof Retyped retyped) {
            collect(retyped.now(), parts);
        }
    }

    private static RecordShape recordOf(Class<?> type, Map<Class<?>, RecordShape> begun) {
        RecordShape known = begun.get(type);
        return known != null
                ? known
                : new RecordShape(type.getSimpleName(), type.asSubclass(Record.class), self -> {
                    begun.put(type, self);
                    return Arrays.stream(type.getRecordComponents())
                            .map(component -> fieldOf(component, begun))
                            .toList();
                });
    }

    private static Field fieldOf(RecordComponent component, Map<Class<?>, RecordShape> begun) {
        Method accessor = component.getAccessor();
        accessor.trySetAccessible();
        JsonProperty named = accessor.getAnnotation(JsonProperty.class);
        return new Field(
                named == null || named.value().isEmpty() ? component.getName() : named.value(),
                shapeOf(component.getGenericType(), begun),
                component.getType() == Optional.class
                        || accessor.isAnnotationPresent(JsonInclude.class)
                        || component.getDeclaringRecord().isAnnotationPresent(JsonInclude.class),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                accessor);
    }

    private static Shape shapeOf(Type type, Map<Class<?>, RecordShape> begun) {
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            for (Container.Kind kind : Container.Kind.values()) {
                if (kind.type() == generic.getRawType()) {
                    Shape key = kind == Container.Kind.MAP ? shapeOf(arguments[0], begun) : null;
                    return new Container(kind, key, shapeOf(arguments[arguments.length - 1], begun));
                }
            }
        } else if (type instanceof Class<?> plain) {
            Optional<Scalar> scalar = Scalar.of(plain);
            if (scalar.isPresent()) {
                return scalar.get();
            } else if (plain.isRecord()) {
                return recordOf(plain, begun);
            } else if (plain.isEnum()) {
                List<String> constants = Arrays.stream(requireNonNull(plain.getEnumConstants()))
                        .map(constant -> ((Enum<?>) constant).name())
                        .toList();
                return new Constants(plain.getSimpleName(), plain, constants);
            }
        }
        return new Opaque(type.getTypeName());
    }

    @Override
    public String toString() {
        return name;
    }
}
