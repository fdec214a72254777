package dev.seamline.bench.soak;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;

/** What all the players of a soak count together. */
final class SoakCounts {
    final Earnings earnings = new Earnings();
    final LongAdder applied = new LongAdder();
    final LongAdder logins = new LongAdder();

    /** How many actions were refused, or lost their client, by the cause. */
    final Map<String, Long> failures = new ConcurrentHashMap<>();

    private final Recorder latencyUs = new Recorder(3);
    private volatile long timedFromNs = System.nanoTime();

    /** The wait counts from when the action was due, so a stalled client hides nothing. */
    void answered(long dueNs) {
        applied.increment();
        if (dueNs - timedFromNs >= 0) {
            latencyUs.recordValue(Math.max(0, System.nanoTime() - dueNs) / 1_000);
        }
    }

    Histogram takeLatencyUs() {
        return latencyUs.getIntervalHistogram();
    }

    /** Leaves the actions that were due so far out of the latency. */
    void timeFromNow() {
        timedFromNs = System.nanoTime();
        latencyUs.reset();
    }
}
