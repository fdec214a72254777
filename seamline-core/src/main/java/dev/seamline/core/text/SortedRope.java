package dev.seamline.core.text;

import dev.seamline.core.model.Sizes;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.PersistentMap;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A JSON object or array whose members are in the order of their keys. A change costs the logarithm of its size. */
public final class SortedRope<K> extends Rope {
    /** The weight of an entry is the length of its member: the mark before it, its label and its part. */
    private final PersistentMap<K, Rope> parts;

    private final boolean labelled;
    private final long memberBytes;

    private SortedRope(PersistentMap<K, Rope> parts, boolean labelled, long memberBytes) {
        super(null);
        this.parts = parts;
        this.labelled = labelled;
        this.memberBytes = memberBytes;
    }

    public static <K> SortedRope<K> object(Comparator<? super K> order) {
        return new SortedRope<>(PersistentMap.empty(order), true, 0);
    }

    /** The keys are not written. */
    public static <K> SortedRope<K> array(Comparator<? super K> order) {
        return new SortedRope<>(PersistentMap.empty(order), false, 0);
    }

    /** A key as JSON has it, with its colon. */
    public static String labelOf(Object key) {
        if (key instanceof String name) {
            return needsNoEscape(name) ? '"' + name + "\":" : Json.write(name) + ':';
        }
        String entry = Json.write(Map.of(key, 0));
        return entry.substring(1, entry.length() - 2);
    }

    private static boolean needsNoEscape(String name) {
        for (int i = 0; i < name.length(); i++) {
            char each = name.charAt(i);
            if (each < ' ' || each == '"' || each == '\\' || Character.isSurrogate(each)) {
                return false;
            }
        }
        return true;
    }

    private String label(K key) {
        return labelled ? labelOf(key) : "";
    }

    public PersistentMap<K, Rope> parts() {
        return parts;
    }

    /** Returns this very rope if it has that very part. */
    public SortedRope<K> with(K key, Rope part) {
        PersistentMap.Node<K, Rope> was = parts.entry(key);
        if (was == null) {
            String label = label(key);
            return new SortedRope<>(
                    parts.with(key, part, 1 + label.length() + part.length()),
                    labelled,
                    memberBytes + 1 + Sizes.utf8(label) + part.bytes());
        }
        Rope old = was.getValue();
        return old == part
                ? this
                : new SortedRope<>(
                        parts.with(key, part, was.weight() - old.length() + part.length()),
                        labelled,
                        memberBytes - old.bytes() + part.bytes());
    }

    /** Returns this very rope if it lacks the key. */
    public SortedRope<K> without(K key) {
        Rope old = parts.get(key);
        return old == null
                ? this
                : new SortedRope<>(
                        parts.without(key), labelled, memberBytes - 1 - Sizes.utf8(label(key)) - old.bytes());
    }

    /** A view of the values of its parts, which must be leaves. */
    public <V> Map<K, V> values(Class<V> type) {
        return new AbstractMap<>() {
            @Override
            public @Nullable V get(@Nullable Object key) {
                return parts.get(key) instanceof Leaf leaf ? type.cast(leaf.value()) : null;
            }

            @Override
            public boolean containsKey(@Nullable Object key) {
                return parts.containsKey(key);
            }

            @Override
            public Set<Entry<K, V>> entrySet() {
                return new AbstractSet<>() {
                    @Override
                    public Iterator<Entry<K, V>> iterator() {
                        return parts.entrySet().stream()
                                .map(entry -> Map.entry(entry.getKey(), type.cast(((Leaf) entry.getValue()).value())))
                                .iterator();
                    }

                    @Override
                    public int size() {
                        return parts.size();
                    }
                };
            }
        };
    }

    @Override
    public int length() {
        return Math.max(1, parts.weight()) + 1;
    }

    @Override
    public long bytes() {
        return Math.max(1, memberBytes) + 1;
    }

    @Override
    void write(StringBuilder out, int from, int to) {
        char open = labelled ? '{' : '[';
        parts.inRange(
                from,
                to,
                (entry, at) ->
                        entry.getValue().writeMember(out, at == 0 ? open : ',', label(entry.getKey()), at, from, to));
        if (parts.isEmpty() && from == 0) {
            out.append(open);
        }
        if (to == length()) {
            out.append(labelled ? '}' : ']');
        }
    }

    @Override
    @SuppressWarnings("unchecked") // Two versions of one value have keys of one type.
    void match(Rope other, int oldStart, int start, RopeDiff diff) {
        if (!(other instanceof SortedRope<?> old) || old.labelled != labelled) {
            return;
        }
        parts.compare((PersistentMap<K, Rope>) old.parts, new PersistentMap.Comparison<>() {
            private int oldAt = oldStart;
            private int at = start;

            @Override
            public void same(int weight) {
                keep(weight);
                oldAt += weight;
                at += weight;
            }

            @Override
            public void differ(
                    K key, PersistentMap.@Nullable Node<K, Rope> was, PersistentMap.@Nullable Node<K, Rope> is) {
                if (was != null && is != null) {
                    int before = is.weight() - is.getValue().length();
                    keep(before);
                    diff.compare(was.getValue(), oldAt + before, is.getValue(), at + before);
                }
                oldAt += was == null ? 0 : was.weight();
                at += is == null ? 0 : is.weight();
            }

            private void keep(int chars) {
                diff.keepMembers(oldAt, at, chars, (oldAt == oldStart) == (at == start));
            }
        });
        diff.keep(oldStart + old.length() - 1, start + length() - 1, 1);
    }
}
