package dev.seamline.core.value;

import java.util.AbstractSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A handler's set of immutable values. It reads a shared set, and copies that at its first change. */
final class LentSet extends AbstractSet<@Nullable Object> {
    private final Set<@Nullable Object> shared;
    private Set<@Nullable Object> members;

    LentSet(Set<@Nullable Object> shared) {
        this.shared = shared;
        members = shared;
    }

    @SuppressWarnings("ReferenceEquality") // Only the very set that it was lent is known to be unchanged.
    boolean isUntouched(@Nullable Set<@Nullable Object> lent) {
        return members == lent;
    }

    private Set<@Nullable Object> own() {
        if (isUntouched(shared)) {
            members = new LinkedHashSet<>(shared);
        }
        return members;
    }

    @Override
    public int size() {
        return members.size();
    }

    @Override
    public boolean contains(@Nullable Object value) {
        return members.contains(value);
    }

    @Override
    public boolean add(@Nullable Object value) {
        return !contains(value) && own().add(value);
    }

    @Override
    public boolean remove(@Nullable Object value) {
        return contains(value) && own().remove(value);
    }

    @Override
    public @Nullable Object[] toArray() {
        return members.toArray();
    }

    @Override
    public Iterator<@Nullable Object> iterator() {
        Iterator<@Nullable Object> rest = members.iterator();
        boolean readsShared = isUntouched(shared);
        return new Iterator<>() {
            private @Nullable Object last;
            private boolean mayRemove;

            @Override
            public boolean hasNext() {
                return rest.hasNext();
            }

            @Override
            public @Nullable Object next() {
                last = rest.next();
                mayRemove = true;
                return last;
            }

            @Override
            public void remove() {
                if (!mayRemove) {
                    throw new IllegalStateException("There is nothing to remove before the next element.");
                } else if (readsShared) {
                    own().remove(last);
                } else {
                    rest.remove();
                }
                mayRemove = false;
            }
        };
    }
}
