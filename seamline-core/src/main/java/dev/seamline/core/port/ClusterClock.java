package dev.seamline.core.port;

import java.util.function.LongSupplier;

/** The store's time, carried forward by this node's monotonic clock. It never goes back, and no wall clock moves it. */
public final class ClusterClock {
    private static final int TOLERANCE_MS = 20;

    private final LongSupplier monotonicMs;
    private long offsetMs;
    private long lastMs;

    ClusterClock(LongSupplier monotonicMs, long storeNowMs) {
        this.monotonicMs = monotonicMs;
        offsetMs = storeNowMs - monotonicMs.getAsLong();
    }

    public long nowMs() {
        lastMs = Math.max(lastMs, monotonicMs.getAsLong() + offsetMs);
        return lastMs;
    }

    /** For periods that not even a step of the store's clock may shorten. */
    public long monotonicMs() {
        return monotonicMs.getAsLong();
    }

    /** Takes in a reading of the store's clock, made between {@code askedMs} (monotonic) and now. */
    public void adjust(long storeNowMs, long askedMs) {
        long leastOffsetMs = storeNowMs - monotonicMs();
        if (offsetMs < leastOffsetMs) {
            offsetMs = leastOffsetMs;
        } else if (offsetMs > storeNowMs - askedMs + TOLERANCE_MS) {
            // Slowly, so that ticks keep coming while a clock that ran ahead is caught up with.
            offsetMs--;
        }
    }
}
