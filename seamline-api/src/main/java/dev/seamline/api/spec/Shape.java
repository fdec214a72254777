package dev.seamline.api.spec;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The type of a record's field, as far as its JSON depends on it. {@code toString} spells it as Java would. */
public sealed interface Shape
        permits RecordShape, Shape.Scalar, Shape.Constants, Shape.Container, Shape.Opaque, Shape.Retyped {
    default boolean isPrimitive() {
        return this instanceof Scalar scalar && scalar.type().isPrimitive();
    }

    /** Marks a record of the API that counts as one value. */
    @Retention(RetentionPolicy.RUNTIME)
    @interface Is {
        Scalar value();
    }

    /** A value with no parts that a game can change. */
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
     * A list, set, map or optional.
     *
     * @param key present for a map
     */
    record Container(Kind kind, @Nullable Shape key, Shape content) implements Shape {
        /** Which of the four it is. */
        public enum Kind {
            LIST(List.class),
            SET(Set.class),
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
            return kind == Kind.LIST || kind == Kind.SET;
        }

        @Override
        public String toString() {
            return kind.type.getSimpleName() + '<' + (key == null ? "" : key + ", ") + content + '>';
        }
    }

    /** A type that can be sent to a client but not read back, such as an array in an event. */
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
