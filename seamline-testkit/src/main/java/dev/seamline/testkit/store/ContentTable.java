package dev.seamline.testkit.store;

import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.ContentVersion;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/** The versions of the content in a {@link MemoryStore}. */
final class ContentTable implements ContentStore {
    private final NavigableMap<Long, ContentVersion> versions = new TreeMap<>();
    private final Map<Long, Map<String, String>> filesByVersion = new TreeMap<>();
    private final LongSupplier clockMs;
    private final Consumer<String> claimStore;

    ContentTable(LongSupplier clockMs, Consumer<String> claimStore) {
        this.clockMs = clockMs;
        this.claimStore = claimStore;
    }

    @Override
    public synchronized List<ContentVersion> versions(long before, int limit) {
        return versions.headMap(before, false).descendingMap().values().stream()
                .limit(limit)
                .toList();
    }

    @Override
    public synchronized Map<String, String> files(long version) {
        return new TreeMap<>(filesByVersion.getOrDefault(version, Map.of()));
    }

    @Override
    public synchronized boolean add(String game, ContentVersion version, Map<String, String> files) {
        claimStore.accept(game);
        if (filesByVersion.putIfAbsent(version.number(), Map.copyOf(files)) != null) {
            return false;
        }
        versions.put(
                version.number(),
                new ContentVersion(
                        version.number(), version.digest(), version.shipped(), version.note(), clockMs.getAsLong()));
        return true;
    }
}
