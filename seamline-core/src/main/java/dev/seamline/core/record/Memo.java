package dev.seamline.core.record;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;

/** A few values that are each made once and then read by many nodes, which take no lock for it. */
final class Memo<K, V> {
    private volatile Map<K, V> values = Map.of();

    V get(K key, Supplier<V> first) {
        V known = values.get(key);
        return known == null ? make(key, first) : known;
    }

    private synchronized V make(K key, Supplier<V> first) {
        Map<K, V> next = new HashMap<>(values);
        V value = next.computeIfAbsent(key, any -> first.get());
        values = next;
        return value;
    }
}
