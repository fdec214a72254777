package dev.seamline.api.spec;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The type of a record's field, as far as its JSON depends on it. {@code toString} spells it as Java would. */
public sealed interface Shape
        permits RecordShape,
                SealedShape,
                Shape.Scalar,
                Shape.TypedId,
                Shape.Constants,
                Shape.Container,
                Shape.Opaque,
                Shape.Retyped {
    /** The class of a scalar, a record, an enum or a sealed interface. The last three have none if read from the store. */
    default @Nullable Class<?> type() {
        return null;
    }

    /** What the type parameters of a generic record or sealed interface stand for. */
    default List<Shape> arguments() {
        return List.of();
    }

    /** This shape as the store knows it, where a typed ID is any ID. */
    default Shape untyped() {
        return this instanceof TypedId ? Scalar.ENTITY_ID : this;
    }

    /** This shape and every one in it, at any depth, each once. */
    default Set<Shape> parts() {
        Set<Shape> parts = new LinkedHashSet<>();
        collect(this, parts);
        return parts;
    }

    private static void collect(@Nullable Shape shape, Set<Shape> parts) {
        if (shape == null || !parts.add(shape)) {
            return;
        }
        if (shape instanceof RecordShape record) {
            record.fields().forEach(field -> collect(field.shape(), parts));
        } else if (shape instanceof SealedShape sealed) {
            sealed.variants().values().forEach(variant -> collect(variant, parts));
        } else if (shape instanceof Container container) {
            collect(container.key(), parts);
            collect(container.content(), parts);
        } else if (shape instanceof Retyped retyped) {
            collect(retyped.now(), parts);
        }
    }

    /**
     * Whether it holds nothing that a handler could change in place. A {@code BigInteger} can grow past what a reader
     * takes, so it needs the same second look as a collection.
     */
    default boolean isImmutable() {
        return parts().stream()
                .noneMatch(part -> part == Scalar.BIG_INTEGER
                        || part.isJavaArray()
                        || (part instanceof Container container && container.kind() != Container.Kind.OPTIONAL));
    }

    /** Whether a record in it overrides {@code equals}. The one that the compiler writes is final. */
    default boolean hasOwnEquals() {
        return parts().stream()
                .map(part -> part instanceof RecordShape ? part.type() : null)
                .flatMap(type -> Arrays.stream(type == null ? new Method[0] : type.getDeclaredMethods()))
                .anyMatch(method -> method.getName().equals("equals") && !Modifier.isFinal(method.getModifiers()));
    }

    default boolean isJavaArray() {
        return this == Scalar.BYTES
                || this == Scalar.CHARS
                || (this instanceof Container container && container.kind() == Container.Kind.ARRAY);
    }

    default boolean isPrimitive() {
        return this instanceof Scalar scalar && scalar.type().isPrimitive();
    }

    /** Marks a record of the API that counts as one value. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Is {
        Scalar value();
    }

    /** A value that is read and written whole. */
    enum Scalar implements Shape {
        BOOLEAN(boolean.class),
        CHAR(char.class),
        BYTE(byte.class),
        SHORT(short.class),
        INT(int.class),
        LONG(long.class),
        FLOAT(float.class),
        DOUBLE(double.class),
        BOXED_BOOLEAN(Boolean.class),
        BOXED_CHAR(Character.class),
        BOXED_BYTE(Byte.class),
        BOXED_SHORT(Short.class),
        BOXED_INT(Integer.class),
        BOXED_LONG(Long.class),
        BOXED_FLOAT(Float.class),
        BOXED_DOUBLE(Double.class),
        BIG_INTEGER(BigInteger.class),
        BIG_DECIMAL(BigDecimal.class),
        /** As text, in Base64. */
        BYTES(byte[].class),
        /** As text. */
        CHARS(char[].class),
        STRING(String.class),
        ENTITY_ID(Record.class, "EntityId"),
        UNIQUE_ID(UUID.class),
        INSTANT(Instant.class),
        DURATION(Duration.class),
        LOCAL_DATE(LocalDate.class),
        GOODS(Record.class, "Goods");

        private final Class<?> type;
        private final String spelling;

        Scalar(Class<?> type) {
            this(type, type.getSimpleName());
        }

        Scalar(Class<?> type, String spelling) {
            this.type = type;
            this.spelling = spelling;
        }

        static Optional<Scalar> of(Class<?> type) {
            Is marked = type.getAnnotation(Is.class);
            return marked != null
                    ? Optional.of(marked.value())
                    : Arrays.stream(values())
                            .filter(each -> each.type == type && type != Record.class)
                            .findFirst();
        }

        @Override
        public Class<?> type() {
            return type;
        }

        /** The primitive of a boxed type, and any other type itself. */
        public Scalar unboxed() {
            return name().startsWith("BOXED_") ? valueOf(name().substring("BOXED_".length())) : this;
        }

        /** The bits of a whole number with its sign, or 0 for any other type. */
        public int wholeBits() {
            return switch (this) {
                case BYTE, BOXED_BYTE -> Byte.SIZE;
                case SHORT, BOXED_SHORT -> Short.SIZE;
                case INT, BOXED_INT -> Integer.SIZE;
                case LONG, BOXED_LONG -> Long.SIZE;
                case BIG_INTEGER -> Integer.MAX_VALUE;
                default -> 0;
            };
        }

        public boolean isFraction() {
            return this == FLOAT || this == DOUBLE || this == BOXED_FLOAT || this == BOXED_DOUBLE;
        }

        @Override
        public String toString() {
            return spelling;
        }
    }

    /** The ID of an entity of the kind that has this state. */
    record TypedId(Class<?> state) implements Shape {
        @Override
        public String toString() {
            return "Id<" + state.getSimpleName() + '>';
        }
    }

    /**
     * An enum.
     *
     * @param type null in a shape that was read from the store
     */
    record Constants(String name, @Nullable Class<?> type, List<String> constants) implements Shape {
        @Override
        public String toString() {
            return name;
        }
    }

    /**
     * A list, set, array, map or optional.
     *
     * @param key present for a map
     */
    record Container(Kind kind, @Nullable Shape key, Shape content) implements Shape {
        /** Which of the five it is. */
        public enum Kind {
            LIST(List.class),
            SET(Set.class),
            ARRAY(Object[].class),
            MAP(Map.class),
            OPTIONAL(Optional.class);

            private final Class<?> type;

            Kind(Class<?> type) {
                this.type = type;
            }

            public Class<?> type() {
                return type;
            }
        }

        /** Whether its JSON is an array. */
        public boolean isArray() {
            return kind == Kind.LIST || kind == Kind.SET || kind == Kind.ARRAY;
        }

        @Override
        public String toString() {
            return kind == Kind.ARRAY
                    ? content + "[]"
                    : kind.type.getSimpleName() + '<' + (key == null ? "" : key + ", ") + content + '>';
        }
    }

    /** A type that can be sent to a client but not read back, such as an {@code Object} in an event. */
    record Opaque(String typeName) implements Shape {
        /** In an earlier version, a field that was dropped: it may hold anything. */
        public static final Opaque ANY = new Opaque("?");

        @Override
        public String toString() {
            return typeName;
        }
    }

    /** In an earlier version, a field of any type whose JSON reads as this one. */
    record Retyped(Shape now) implements Shape {
        @Override
        public String toString() {
            return now.toString();
        }
    }
}
