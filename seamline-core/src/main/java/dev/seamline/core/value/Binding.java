package dev.seamline.core.value;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JacksonAnnotationsInside;
import dev.seamline.api.spec.Shape;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values of one type as ropes. A rope never changes. A handler is lent a value whose collections copy
 * themselves when they are written to, and freezing what it leaves behind encodes only what differs from before.
 */
public abstract class Binding {
    private static final ClassValue<Binding> OF_RECORD = new ClassValue<>() {
        @Override
        protected Binding computeValue(Class<?> type) {
            return usesJackson(type) ? new LeafBinding(type) : new RecordBinding(type.asSubclass(Record.class));
        }
    };

    Binding() {}

    public static Binding ofRecord(Class<? extends Record> type) {
        return OF_RECORD.get(type);
    }

    static Binding ofField(Type type) {
        if (type instanceof Class<?> plain && plain.isRecord() && !plain.isAnnotationPresent(Shape.Is.class)) {
            return OF_RECORD.get(plain);
        } else if (type instanceof ParameterizedType generic && generic.getRawType() != Optional.class) {
            Type[] arguments = generic.getActualTypeArguments();
            Binding content = ofElement(arguments[arguments.length - 1]);
            return generic.getRawType() == Map.class
                    ? new MapBinding((Class<?>) arguments[0], content)
                    : new SequenceBinding(generic.getRawType() == Set.class, content);
        }
        return new LeafBinding(type);
    }

    /** Elements are many, so one that cannot change in place is a single leaf. */
    private static Binding ofElement(Type type) {
        return LeafBinding.isImmutable(type) ? new LeafBinding(type) : ofField(type);
    }

    /** Whether annotations may give a record other JSON than its fields would. */
    private static boolean usesJackson(Class<?> record) {
        Stream<AnnotatedElement> members = Stream.<AnnotatedElement[]>of(
                        new AnnotatedElement[] {record},
                        record.getInterfaces(),
                        record.getDeclaredFields(),
                        record.getDeclaredMethods(),
                        record.getDeclaredConstructors())
                .flatMap(Arrays::stream);
        Stream<AnnotatedElement> inherited =
                Arrays.stream(record.getInterfaces()).flatMap(type -> Arrays.stream(type.getMethods()));
        return Stream.concat(members, inherited)
                .flatMap(member -> Arrays.stream(member.getAnnotations()))
                .map(Annotation::annotationType)
                .anyMatch(type -> type.isAnnotationPresent(JacksonAnnotation.class)
                        || type.isAnnotationPresent(JacksonAnnotationsInside.class));
    }

    /**
     * A value as a rope. It is {@code old} itself if that holds the same.
     *
     * @param old any rope of this type, with which the new one shares what it can
     * @throws RuntimeException if the value could not be read back
     */
    public final Rope freeze(@Nullable Rope old, @Nullable Object value, Freezing freezing) {
        return isBlank(value)
                ? Leaf.NULL
                : freezePresent(old == Leaf.NULL ? null : old, requireNonNull(value), freezing);
    }

    /** A value as a read of the rope's text would give it. No change to it reaches the rope. */
    public final @Nullable Object lend(Rope rope) {
        return rope == Leaf.NULL ? blank() : lendPresent(rope);
    }

    /** Whether the rope holds just this value. It may say no in doubt. */
    final boolean holds(Rope rope, @Nullable Object value) {
        return isBlank(value) ? rope == Leaf.NULL : (rope != Leaf.NULL && holdsPresent(rope, requireNonNull(value)));
    }

    private static boolean isBlank(@Nullable Object value) {
        return value == null || (value instanceof Optional<?> optional && optional.isEmpty());
    }

    /** What JSON's null reads as. */
    @Nullable
    Object blank() {
        return null;
    }

    /** Whether no value of this type can be changed in place. */
    boolean isAlwaysImmutable() {
        return false;
    }

    /** Whether nothing in this value can be changed in place. */
    abstract boolean isImmutable(Object value);

    abstract Rope freezePresent(@Nullable Rope old, Object value, Freezing freezing);

    abstract Object lendPresent(Rope rope);

    abstract boolean holdsPresent(Rope rope, Object value);

    /** Whether a collection is immutable, and holds only immutable values of this type. */
    final boolean allImmutable(Object collection, Collection<?> elements) {
        return isJdkImmutable(collection)
                && (isAlwaysImmutable() || elements.stream().allMatch(each -> each == null || isImmutable(each)));
    }

    /** Whether a collection is from {@code List.copyOf} or its like. A mere unmodifiable view could still change. */
    static boolean isJdkImmutable(Object collection) {
        return collection.getClass().getName().startsWith("java.util.ImmutableCollections$");
    }
}
