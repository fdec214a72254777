package dev.seamline.server.base.time;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A costly read that all who look share. One runs at a time, and only when somebody asks. Any thread may call it. */
public final class CachedRead<T> {
    /** The slower a read is, the longer its result stands, so that watching never takes much of the store. */
    private static final int PAUSE_PER_READ_TIME = 10;

    private final long leastPauseMs;
    private final long longestPauseMs;
    private final Supplier<CompletableFuture<T>> read;
    private @Nullable CompletableFuture<T> current;
    private volatile @Nullable T last;
    private volatile long staleAtMs;

    public CachedRead(long leastPauseMs, long longestPauseMs, Supplier<CompletableFuture<T>> read) {
        this.leastPauseMs = leastPauseMs;
        this.longestPauseMs = longestPauseMs;
        this.read = read;
    }

    /** The read that is under way, the last one if it is fresh, or else a new one. */
    public synchronized CompletableFuture<T> get() {
        if (current == null || (current.isDone() && Monotonic.nowMs() >= staleAtMs)) {
            long startMs = Monotonic.nowMs();
            current = read.get().whenComplete((value, failure) -> {
                long nowMs = Monotonic.nowMs();
                if (failure == null) {
                    last = value;
                }
                // A store that was away for long must not be left alone for ten times as long.
                staleAtMs = nowMs + pauseMsAfter(failure == null ? nowMs - startMs : 0);
            });
        }
        return current;
    }

    public long pauseMsAfter(long tookMs) {
        return Math.min(longestPauseMs, Math.max(leastPauseMs, PAUSE_PER_READ_TIME * tookMs));
    }

    /** The latest result, however old, for a caller that cannot wait. Asking brings on the next. */
    public @Nullable T latestWithoutWaiting() {
        var unused = get();
        return last;
    }

    public @Nullable T last() {
        return last;
    }

    /** Makes the next {@link #get} read again, unless a read is under way. */
    public void expire() {
        staleAtMs = Long.MIN_VALUE;
    }

    public synchronized boolean isUnderWay() {
        return current != null && !current.isDone();
    }
}
