package dev.seamline.server.base.metrics;

import dev.seamline.api.EntityId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** The kinds of work that failed last on this server, for the console. They are in memory alone. Any thread may call it. */
public final class RecentFailures {
    private static final int KEPT = 100;

    /**
     * One kind of failure, with the last case that was logged.
     *
     * @param work the handler, as in {@code timer Payout}, or what else was being done
     * @param reason for a limit, with its name and the cure
     */
    public record Entry(EntityId entity, String work, String reason, long count, long lastAtMs) {}

    private final Map<String, Entry> byKind = new LinkedHashMap<>();

    /** Counts a failure. Its reason costs some time, so it is asked for only if the kind is new or {@code logged}. */
    public synchronized void add(String kind, boolean logged, EntityId entity, String work, Supplier<String> reason) {
        Entry was = byKind.remove(kind);
        long count = was == null ? 1 : was.count() + 1;
        long nowMs = System.currentTimeMillis();
        byKind.put(
                kind,
                was == null || logged
                        ? new Entry(entity, work, reason.get(), count, nowMs)
                        : new Entry(was.entity(), work, was.reason(), count, nowMs));
        if (byKind.size() > KEPT) {
            byKind.remove(byKind.keySet().iterator().next());
        }
    }

    /** Oldest first. */
    public synchronized List<Entry> list() {
        return List.copyOf(byKind.values());
    }
}
