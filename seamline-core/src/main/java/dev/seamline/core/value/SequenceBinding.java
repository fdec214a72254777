package dev.seamline.core.value;

import dev.seamline.core.text.Alignment;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.Sequence;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A list or a set, in the order of its elements. A change copies and compares references, but encodes only what is new. */
final class SequenceBinding extends Binding {
    private final boolean isSet;
    private final Binding element;

    private static final class Frozen extends Sequence {
        /** A set's elements, which all its loans read until they write. Made for the first. */
        @Nullable
        Set<@Nullable Object> members;

        Frozen(Rope[] parts) {
            super(Form.ARRAY, parts);
        }
    }

    SequenceBinding(boolean isSet, Binding element) {
        this.isSet = isSet;
        this.element = element;
    }

    @Override
    Rope freezePresent(@Nullable Rope old, Object value, Freezing freezing) {
        Sequence before = old == null ? Sequence.EMPTY : (Sequence) old;
        if (isUntouched(before, value)) {
            return before;
        }
        freezing.enter();
        @Nullable Object[] elements = elementsOf(before, value);
        int[] origins =
                Alignment.of(before.size(), elements.length, (was, is) -> holdsElement(before.part(was), elements[is]));
        Rope[] parts = new Rope[elements.length];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = elements[i] instanceof Rope untouched
                    ? untouched
                    : element.freeze(
                            origins[i] == Alignment.NEW ? null : before.part(origins[i]), elements[i], freezing);
        }
        freezing.leave();
        return old != null && before.hasParts(parts) ? old : new Frozen(parts);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isUntouched(Sequence rope, Object value) {
        return value instanceof LentList list
                ? list.isUntouched(rope)
                : value instanceof LentSet set && rope instanceof Frozen frozen && set.isUntouched(frozen.members);
    }

    /** Those that the handler has not touched may be ropes still. */
    private @Nullable Object[] elementsOf(Sequence rope, Object value) {
        return value instanceof LentList list && list.isOf(rope)
                ? list.contents()
                : (isSet ? (Set<?>) value : (List<?>) value).toArray();
    }

    private boolean holdsElement(Rope part, @Nullable Object value) {
        return value instanceof Rope ? value == part : element.holds(part, value);
    }

    @Override
    Object lendPresent(Rope rope) {
        Frozen frozen = (Frozen) rope;
        if (!isSet) {
            return new LentList(frozen, element);
        } else if (!element.isAlwaysImmutable()) {
            // A set must hash each element, so none can wait for its first use.
            return new LinkedHashSet<>(new LentList(frozen, element));
        }
        if (frozen.members == null) {
            frozen.members = new LinkedHashSet<>(new LentList(frozen, element));
        }
        return new LentSet(frozen.members);
    }

    @Override
    boolean holdsPresent(Rope rope, Object value) {
        Sequence frozen = (Sequence) rope;
        if (isUntouched(frozen, value)) {
            return true;
        } else if (((Collection<?>) value).size() != frozen.size()) {
            return false;
        }
        @Nullable Object[] elements = elementsOf(frozen, value);
        return IntStream.range(0, elements.length).allMatch(i -> holdsElement(frozen.part(i), elements[i]));
    }

    @Override
    boolean isImmutable(Object value) {
        return element.allImmutable(value, (Collection<?>) value);
    }
}
