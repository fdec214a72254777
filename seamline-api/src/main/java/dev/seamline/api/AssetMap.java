package dev.seamline.api;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** An immutable map in the order of the assets' names. Adding a few to a large one takes little more than copying two arrays. */
final class AssetMap<V> extends AbstractMap<String, V> {
    private final String[] assets;
    private final Object[] values;

    /** If this is the data of items, amounts that are known to list each of them. */
    private final @Nullable Map<String, Long> listedIn;

    /** Joins two values of one asset. */
    @FunctionalInterface
    interface Join<V> {
        V of(String asset, V first, V second);
    }

    private AssetMap(String[] assets, Object[] values, @Nullable Map<String, Long> listedIn) {
        this.assets = assets;
        this.values = values;
        this.listedIn = listedIn;
    }

    static <V> AssetMap<V> of(Map<String, V> map) {
        if (map instanceof AssetMap<V> same) {
            return same;
        }
        Map<String, V> sorted = new TreeMap<>(map);
        return new AssetMap<>(
                sorted.keySet().toArray(String[]::new), sorted.values().toArray(), null);
    }

    AssetMap<V> listedIn(Map<String, Long> amounts) {
        return new AssetMap<>(assets, values, amounts);
    }

    @SuppressWarnings("ReferenceEquality") // Comparing them would cost what this saves.
    boolean isListedIn(Map<String, Long> amounts) {
        return listedIn == amounts;
    }

    AssetMap<V> plus(Map<String, V> more, Join<V> join) {
        int size = assets.length
                + (int) more.keySet().stream()
                        .filter(asset -> !containsKey(asset))
                        .count();
        AssetMap<V> sum = new AssetMap<>(new String[size], new Object[size], null);
        int from = 0;
        int to = 0;
        for (Entry<String, V> each : of(more).entrySet()) {
            int found = Arrays.binarySearch(assets, from, assets.length, each.getKey());
            int place = found < 0 ? -found - 1 : found;
            to = copy(from, place, sum, to);
            sum.assets[to] = each.getKey();
            sum.values[to++] = found < 0 ? each.getValue() : join.of(each.getKey(), valueAt(found), each.getValue());
            from = found < 0 ? place : place + 1;
        }
        copy(from, assets.length, sum, to);
        return sum;
    }

    /** Returns where the copy ends. */
    private int copy(int from, int until, AssetMap<V> into, int at) {
        System.arraycopy(assets, from, into.assets, at, until - from);
        System.arraycopy(values, from, into.values, at, until - from);
        return at + until - from;
    }

    @SuppressWarnings("unchecked") // Only values of this type go in.
    private V valueAt(int index) {
        return (V) values[index];
    }

    @Override
    public @Nullable V get(@Nullable Object key) {
        int found = key instanceof String asset ? Arrays.binarySearch(assets, asset) : -1;
        return found < 0 ? null : valueAt(found);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return get(key) != null;
    }

    @Override
    public Set<Entry<String, V>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<String, V>> iterator() {
                return IntStream.range(0, assets.length)
                        .mapToObj(i -> Map.entry(assets[i], valueAt(i)))
                        .iterator();
            }

            @Override
            public int size() {
                return assets.length;
            }
        };
    }
}
