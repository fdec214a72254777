package dev.seamline.core.value;

import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.SortedRope;
import dev.seamline.protocol.Json;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A map, in the order of its keys. */
final class MapBinding extends Binding {
    /** A reader takes keys several times as long. */
    private static final int SURELY_READABLE_CHARS = 10_000;

    @SuppressWarnings("unchecked") // Each type that a key may have is comparable.
    private static final SortedRope<Object> EMPTY =
            SortedRope.object((one, other) -> ((Comparable<Object>) one).compareTo(other));

    private final Class<?> keyType;
    private final Binding content;

    MapBinding(Class<?> keyType, Binding content) {
        this.keyType = keyType;
        this.content = content;
    }

    @SuppressWarnings("unchecked") // Only this class makes the ropes of maps.
    private static SortedRope<Object> frozen(@Nullable Rope rope) {
        return rope == null ? EMPTY : (SortedRope<Object>) rope;
    }

    @Override
    Rope freezePresent(@Nullable Rope old, Object value, Freezing freezing) {
        SortedRope<Object> before = frozen(old);
        if (value instanceof LentMap lent && lent.isUntouched(before)) {
            return before;
        }
        freezing.enter();
        Edits edits = new Edits(before, freezing);
        if (value instanceof LentMap lent && lent.isOf(before)) {
            lent.forEachTouched(edits::put, edits::remove);
        } else {
            edits.become((Map<?, ?>) value);
        }
        freezing.leave();
        return edits.rope;
    }

    /** A rope, while it is brought up to date key by key. */
    private final class Edits {
        private final Freezing freezing;
        private SortedRope<Object> rope;

        Edits(SortedRope<Object> rope, Freezing freezing) {
            this.rope = rope;
            this.freezing = freezing;
        }

        /** Hashing is much quicker than searching the tree, so each old key is looked up in the new map. */
        void become(Map<?, ?> given) {
            Map<?, ?> next = goesByEquals(given) ? given : new HashMap<>(given);
            Map<Object, Rope> before = rope.parts();
            before.forEach((key, was) -> {
                Object value = next.get(key);
                if (value == null && !next.containsKey(key)) {
                    remove(key);
                } else if (!(was instanceof Leaf leaf && leaf.isOf(value))) {
                    Rope part = content.freeze(was, value, freezing);
                    rope = part == was ? rope : rope.with(key, part);
                }
            });
            if (rope.parts().size() < next.size()) {
                next.forEach((key, value) -> {
                    if (!before.containsKey(keyType.cast(key))) {
                        put(key, value);
                    }
                });
            }
        }

        void put(@Nullable Object key, @Nullable Object value) {
            Object checked = LentMap.requireKey(keyType, key);
            if (!rope.parts().containsKey(checked)) {
                // A reader refuses a key that is very long, or has half of a surrogate pair.
                String entry = Json.write(Map.of(checked, 0));
                freezing.encoded(entry.length());
                if (entry.length() > SURELY_READABLE_CHARS || entry.contains("\\u")) {
                    Json.LENIENT.readTree(entry);
                }
            }
            rope = rope.with(checked, content.freeze(rope.parts().get(checked), value, freezing));
        }

        void remove(Object key) {
            rope = rope.without(key);
        }
    }

    /** A map that ignores case, say, would hide that a key is now spelt otherwise. */
    private boolean goesByEquals(Map<?, ?> map) {
        return map instanceof HashMap
                || map instanceof EnumMap
                || (map instanceof TreeMap<?, ?> sorted && sorted.comparator() == null)
                || isJdkImmutable(map);
    }

    @Override
    Object lendPresent(Rope rope) {
        Map<Object, @Nullable Object> lent = new LentMap(frozen(rope), keyType, content);
        return keyType.isEnum() ? asEnumMap(lent) : lent;
    }

    /** A read makes one too, and {@code new EnumMap<>(map)} refuses any other map that is empty. */
    @SuppressWarnings({"unchecked", "rawtypes"})
    private Map<?, ?> asEnumMap(Map<Object, @Nullable Object> entries) {
        Map<Object, @Nullable Object> map = new EnumMap(keyType);
        map.putAll(entries);
        return map;
    }

    @Override
    boolean holdsPresent(Rope rope, Object value) {
        Map<Object, Rope> parts = frozen(rope).parts();
        return (value instanceof LentMap lent && lent.isUntouched(rope))
                || (((Map<?, ?>) value).size() == parts.size()
                        && ((Map<?, ?>) value).entrySet().stream().allMatch(entry -> {
                            Rope part = keyType.isInstance(entry.getKey()) ? parts.get(entry.getKey()) : null;
                            return part != null && content.holds(part, entry.getValue());
                        }));
    }

    @Override
    boolean isImmutable(Object value) {
        return content.allImmutable(value, ((Map<?, ?>) value).values());
    }
}
