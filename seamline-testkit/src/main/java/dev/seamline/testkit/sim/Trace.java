package dev.seamline.testkit.sim;

import dev.seamline.api.EntityId;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** What happened in a run: all of it as a hash, and the recent past of each entity as a story. */
@ApiStatus.Internal
public final class Trace {
    private static final int LINES = 60;

    private record Line(long atMs, long order, Supplier<String> text) {}

    private final Scheduler scheduler;
    private final Map<EntityId, Deque<Line>> byEntity = new HashMap<>();
    private final Deque<Line> ofCluster = new ArrayDeque<>();
    private long order;
    private long hash;

    Trace(Scheduler scheduler) {
        this.scheduler = scheduler;
    }

    /** The value must be the same in every JVM, which the hash code of an enum is not. */
    void addToHash(long value) {
        hash = Long.rotateLeft((hash ^ value) * 0x9E3779B97F4A7C15L, 29) + scheduler.nowMs();
    }

    public long hash() {
        return hash;
    }

    /** Notes what happened to the cluster, such as a fault. Every story shows it. */
    public void note(String text) {
        addToHash(text.hashCode());
        add(ofCluster, () -> "* " + text);
    }

    void note(EntityId entity, Supplier<String> text) {
        add(byEntity.computeIfAbsent(entity, any -> new ArrayDeque<>()), text);
    }

    private void add(Deque<Line> lines, Supplier<String> text) {
        lines.add(new Line(scheduler.nowMs(), order++, text));
        if (lines.size() > LINES) {
            lines.remove();
        }
    }

    /** The latest of what happened to the cluster and, if one is given, to an entity. */
    public String story(@Nullable EntityId entity) {
        return Stream.concat(ofCluster.stream(), byEntity.getOrDefault(entity, new ArrayDeque<>()).stream())
                .sorted(Comparator.comparingLong(Line::order))
                .map(line -> String.format(
                        Locale.ROOT,
                        "%9.3f s  %s%n",
                        line.atMs() / 1000.0,
                        line.text().get()))
                .collect(Collectors.joining());
    }
}
