package dev.seamline.core.value;

import dev.seamline.core.text.Rope;
import dev.seamline.core.text.Sequence;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A handler's list. It reads a rope, and makes a list of its own only when it must. */
final class LentList extends AbstractList<@Nullable Object> implements RandomAccess {
    private final Sequence base;
    private final Binding element;

    /** Each is a value, or the rope of one that cannot have been changed. */
    private @Nullable List<@Nullable Object> own;

    LentList(Sequence base, Binding element) {
        this.base = base;
        this.element = element;
    }

    boolean isOf(Sequence rope) {
        return base == rope;
    }

    boolean isUntouched(Sequence rope) {
        return isOf(rope) && own == null;
    }

    @Nullable
    Object[] contents() {
        return own().toArray();
    }

    private List<@Nullable Object> own() {
        if (own == null) {
            own = base.copyOfParts();
        }
        return own;
    }

    @Override
    public int size() {
        return own == null ? base.size() : own.size();
    }

    @Override
    public @Nullable Object get(int index) {
        Object content = own == null ? base.part(Objects.checkIndex(index, base.size())) : own.get(index);
        if (!(content instanceof Rope rope)) {
            return content;
        }
        Object value = element.lend(rope);
        if (!element.isAlwaysImmutable()) {
            own().set(index, value);
        }
        return value;
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object value) {
        return valueOf(own().set(index, value));
    }

    @Override
    public void add(int index, @Nullable Object value) {
        modCount++;
        own().add(index, value);
    }

    @Override
    public @Nullable Object remove(int index) {
        modCount++;
        return valueOf(own().remove(index));
    }

    private @Nullable Object valueOf(@Nullable Object content) {
        return content instanceof Rope rope ? element.lend(rope) : content;
    }

    // What a list inherits for these would move the rest of it once for each element.

    @Override
    protected void removeRange(int from, int to) {
        modCount++;
        own().subList(from, to).clear();
    }

    @Override
    public boolean addAll(int index, Collection<? extends @Nullable Object> values) {
        modCount++;
        return own().addAll(index, Arrays.asList(values.toArray()));
    }

    @Override
    public boolean addAll(Collection<? extends @Nullable Object> values) {
        return addAll(size(), values);
    }

    @Override
    public boolean removeIf(Predicate<? super @Nullable Object> unwanted) {
        List<@Nullable Object> kept = new ArrayList<>(size());
        for (int i = 0; i < size(); i++) {
            if (!unwanted.test(get(i))) {
                kept.add(own == null ? base.part(i) : own.get(i));
            }
        }
        if (kept.size() == size()) {
            return false;
        }
        modCount++;
        own = kept;
        return true;
    }

    @Override
    public boolean removeAll(Collection<?> unwanted) {
        return removeIf(unwanted::contains);
    }

    @Override
    public boolean retainAll(Collection<?> wanted) {
        return removeIf(value -> !wanted.contains(value));
    }
}
