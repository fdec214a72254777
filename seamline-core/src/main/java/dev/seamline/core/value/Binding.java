package dev.seamline.core.value;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import java.util.Collection;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the values of one type as ropes. A rope never changes. A handler is lent a value whose collections copy
 * themselves when they are written to, and freezing what it leaves behind encodes only what differs from before.
 */
public abstract class Binding {
    private static final ClassValue<Binding> OF_RECORD = new ClassValue<>() {
        @Override
        protected Binding computeValue(Class<?> type) {
            return new Bindings().ofField(RecordShape.of(type.asSubclass(Record.class)));
        }
    };

    Binding() {}

    public static Binding ofRecord(Class<? extends Record> type) {
        return OF_RECORD.get(type);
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
