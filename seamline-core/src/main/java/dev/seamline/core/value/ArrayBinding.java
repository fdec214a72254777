package dev.seamline.core.value;

import dev.seamline.core.text.Alignment;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.Sequence;
import java.lang.reflect.Array;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An array. It cannot copy itself when it is written to, so each loan is a copy. Only changed elements are encoded. */
final class ArrayBinding extends Binding {
    private final Class<?> elementType;
    private final Binding element;

    private static final class Frozen extends Sequence {
        /** The elements, if they are immutable. It is copied for each loan, and never lent itself. */
        final @Nullable Object original;

        Frozen(Rope[] parts, @Nullable Object original) {
            super(Form.ARRAY, parts);
            this.original = original;
        }
    }

    ArrayBinding(Class<?> elementType, Binding element) {
        this.elementType = elementType;
        this.element = element;
    }

    @Override
    Rope freezePresent(@Nullable Rope old, Object value, Freezing freezing) {
        if (old != null && elementType.isPrimitive() && holdsPresent(old, value)) {
            return old;
        }
        freezing.enter();
        Sequence before = old == null ? Sequence.EMPTY : (Sequence) old;
        Rope[] parts = new Rope[Array.getLength(value)];
        IntUnaryOperator origins = originsIn(before, value);
        for (int i = 0; i < parts.length; i++) {
            int origin = origins.applyAsInt(i);
            parts[i] =
                    element.freeze(origin == Alignment.NEW ? null : before.part(origin), Array.get(value, i), freezing);
        }
        freezing.leave();
        if (old != null && before.hasParts(parts)) {
            return old;
        }
        return new Frozen(parts, element.isAlwaysImmutable() ? lendEach(parts.length, i -> parts[i]) : null);
    }

    /** An array that has kept its length has been changed slot by slot. */
    private IntUnaryOperator originsIn(Sequence before, Object array) {
        int length = Array.getLength(array);
        if (length == before.size()) {
            return IntUnaryOperator.identity();
        }
        int[] origins =
                Alignment.of(before.size(), length, (was, is) -> element.holds(before.part(was), Array.get(array, is)));
        return index -> origins[index];
    }

    @Override
    Object lendPresent(Rope rope) {
        Frozen frozen = (Frozen) rope;
        if (frozen.original == null) {
            return lendEach(frozen.size(), frozen::part);
        }
        Object copy = Array.newInstance(elementType, frozen.size());
        System.arraycopy(frozen.original, 0, copy, 0, frozen.size());
        return copy;
    }

    private Object lendEach(int length, IntFunction<Rope> parts) {
        Object array = Array.newInstance(elementType, length);
        for (int i = 0; i < length; i++) {
            Array.set(array, i, element.lend(parts.apply(i)));
        }
        return array;
    }

    @Override
    boolean holdsPresent(Rope rope, Object value) {
        Frozen frozen = (Frozen) rope;
        if (elementType.isPrimitive()) {
            return Objects.deepEquals(frozen.original, value);
        }
        Object[] elements = (Object[]) value;
        return elements.length == frozen.size()
                && IntStream.range(0, elements.length).allMatch(i -> element.holds(frozen.part(i), elements[i]));
    }

    @Override
    boolean isImmutable(Object value) {
        return false;
    }
}
