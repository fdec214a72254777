package dev.seamline.cli.chaos;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The faults of a run, and how long its failovers took. It is thread-safe. */
final class FaultCounts {
    private final Map<Fault, Long> struck = new EnumMap<>(Fault.class);
    private final List<Long> killsMs = new ArrayList<>();
    private final List<Long> freezesMs = new ArrayList<>();
    private long inTransaction;

    /**
     * The failovers after one kind of fault.
     *
     * @param medianMs 0 if none was timed
     */
    record Failovers(int timed, long medianMs, long maxMs) {
        static Failovers of(List<Long> timesMs) {
            List<Long> sorted = timesMs.stream().sorted().toList();
            int count = sorted.size();
            return count == 0
                    ? new Failovers(0, 0, 0)
                    : new Failovers(
                            count, (sorted.get((count - 1) / 2) + sorted.get(count / 2)) / 2, sorted.get(count - 1));
        }

        @Override
        public String toString() {
            return timed == 0
                    ? "none timed"
                    : "median " + medianMs + " ms, longest " + maxMs + " ms, of " + timed + " timed";
        }
    }

    synchronized void struck(Fault fault) {
        struck.merge(fault, 1L, Long::sum);
    }

    synchronized void caughtInTransaction() {
        inTransaction++;
    }

    synchronized void failedOver(Fault fault, long tookMs) {
        (fault == Fault.KILL ? killsMs : freezesMs).add(tookMs);
    }

    synchronized long count(Fault... faults) {
        return Stream.of(faults)
                .mapToLong(fault -> struck.getOrDefault(fault, 0L))
                .sum();
    }

    synchronized Map<Fault, Long> byKind() {
        return new EnumMap<>(struck);
    }

    /** The freezes during which the store showed a transaction of the server with its locks held. */
    synchronized long inTransaction() {
        return inTransaction;
    }

    synchronized Failovers afterKills() {
        return Failovers.of(killsMs);
    }

    synchronized Failovers afterFreezes() {
        return Failovers.of(freezesMs);
    }
}
