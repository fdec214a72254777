package dev.seamline.server.edge.console;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.core.port.Handoff;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Predicate;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The latest handoffs away from this server's nodes. They are in memory alone, and each new one replaces the oldest. */
public final class RecentHandoffs {
    static final int KEPT = 32_768;

    /**
     * A handoff whose cutover has committed.
     *
     * @param epoch the one that it began
     * @param at where the entity was, if it has a body
     */
    record Entry(
            long atMs,
            String id,
            EntityId entity,
            long from,
            long to,
            long epoch,
            @Nullable Position at,
            long pauseMs) {}

    private final AtomicReferenceArray<@Nullable Entry> ring = new AtomicReferenceArray<>(KEPT);
    private final AtomicLong added = new AtomicLong();

    /** Nodes call it, so it never waits. */
    public void add(Handoff handoff) {
        ring.set(
                (int) (added.getAndIncrement() % KEPT),
                new Entry(
                        System.currentTimeMillis(),
                        handoff.id(),
                        handoff.entity(),
                        handoff.from().value(),
                        handoff.to().value(),
                        handoff.epoch(),
                        handoff.position(),
                        TimeUnit.NANOSECONDS.toMillis(handoff.pauseNs())));
    }

    /** Newest first. */
    List<Entry> latest(Predicate<Entry> wanted, int limit) {
        long end = added.get();
        return LongStream.rangeClosed(1, Math.min(end, KEPT))
                .mapToObj(back -> ring.get((int) ((end - back) % KEPT)))
                .filter(Objects::nonNull)
                .filter(wanted)
                .limit(limit)
                .toList();
    }
}
