package dev.seamline.core.value;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.SortedRope;
import dev.seamline.protocol.PersistentMap;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Iterator;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A handler's map, in the order of its keys. It shares all that the handler has not touched with a rope. */
final class LentMap extends AbstractMap<Object, @Nullable Object> {
    private final SortedRope<Object> base;
    private final Class<?> keyType;
    private final Binding content;

    /** Each is a value, or the rope of one that cannot have been changed. */
    private PersistentMap<Object, Object> contents;

    LentMap(SortedRope<Object> base, Class<?> keyType, Binding content) {
        this.base = base;
        this.keyType = keyType;
        this.content = content;
        contents = untouched();
    }

    @SuppressWarnings("unchecked") // It is immutable, so nothing else can get into it.
    private PersistentMap<Object, Object> untouched() {
        return (PersistentMap<Object, Object>) (PersistentMap<Object, ?>) base.parts();
    }

    static Object requireKey(Class<?> keyType, @Nullable Object key) {
        return keyType.cast(requireNonNull(key, "A stored map cannot have null as a key."));
    }

    boolean isOf(Rope rope) {
        return base == rope;
    }

    @SuppressWarnings("ReferenceEquality") // Each change makes another.
    boolean isUntouched(Rope rope) {
        return isOf(rope) && contents == untouched();
    }

    void forEachTouched(BiConsumer<Object, @Nullable Object> present, Consumer<Object> gone) {
        contents.compare(untouched(), (key, was, is) -> {
            if (is == null) {
                gone.accept(key);
            } else {
                present.accept(key, is.getValue() == Leaf.NULL ? null : is.getValue());
            }
        });
    }

    @Override
    public int size() {
        return contents.size();
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return keyType.isInstance(key) && contents.containsKey(key);
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        Object found = keyType.isInstance(key) ? contents.get(key) : null;
        Object value = valueOf(found);
        if (key != null && value != null && found instanceof Rope && !content.isAlwaysImmutable()) {
            contents = contents.with(key, value);
        }
        return value;
    }

    private @Nullable Object valueOf(@Nullable Object found) {
        return found instanceof Rope rope ? content.lend(rope) : found;
    }

    @Override
    public @Nullable Object put(Object key, @Nullable Object value) {
        Object was = contents.get(requireKey(keyType, key));
        contents = contents.with(key, value == null ? Leaf.NULL : value);
        return valueOf(was);
    }

    @Override
    public @Nullable Object remove(@Nullable Object key) {
        if (key == null || !containsKey(key)) {
            return null;
        }
        Object was = contents.get(key);
        contents = contents.without(key);
        return valueOf(was);
    }

    @Override
    public Set<Entry<Object, @Nullable Object>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<Object, @Nullable Object>> iterator() {
                return new Entries();
            }

            @Override
            public int size() {
                return contents.size();
            }
        };
    }

    @Override
    public Set<Object> keySet() {
        Set<Object> keys = super.keySet();
        // The inherited one would pass over all keys to remove one.
        return new AbstractSet<>() {
            @Override
            public Iterator<Object> iterator() {
                return keys.iterator();
            }

            @Override
            public int size() {
                return contents.size();
            }

            @Override
            public boolean contains(@Nullable Object key) {
                return containsKey(key);
            }

            @Override
            public boolean remove(@Nullable Object key) {
                boolean had = containsKey(key);
                LentMap.this.remove(key);
                return had;
            }
        };
    }

    /** Goes through the keys that the map had at its start. */
    private final class Entries implements Iterator<Entry<Object, @Nullable Object>> {
        private final PersistentMap<Object, Object> start = contents;
        private final Iterator<Entry<Object, Object>> rest = start.entrySet().iterator();
        private @Nullable Object last;

        @Override
        public boolean hasNext() {
            return rest.hasNext();
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public Entry<Object, @Nullable Object> next() {
            Entry<Object, Object> entry = rest.next();
            last = entry.getKey();
            boolean current = contents == start && content.isAlwaysImmutable();
            return new SimpleEntry<>(last, current ? valueOf(entry.getValue()) : get(last)) {
                @Override
                public @Nullable Object setValue(@Nullable Object value) {
                    put(getKey(), value);
                    return super.setValue(value);
                }
            };
        }

        @Override
        public void remove() {
            if (last == null) {
                throw new IllegalStateException("There is nothing to remove before the next entry.");
            }
            contents = contents.without(last);
            last = null;
        }
    }
}
