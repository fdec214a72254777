package dev.seamline.testkit.sim;

import java.util.function.LongSupplier;
import org.jetbrains.annotations.ApiStatus;

/** One machine's monotonic clock. It has an origin of its own, may run fast or slow, and may jump ahead. */
@ApiStatus.Internal
public final class SimClock implements LongSupplier {
    private final Scheduler scheduler;
    private long baseMs;
    private long sinceMs;
    private int ratePerMille = 1000;

    SimClock(Scheduler scheduler, long originMs) {
        this.scheduler = scheduler;
        baseMs = originMs;
    }

    @Override
    public long getAsLong() {
        return baseMs + (scheduler.nowMs() - sinceMs) * ratePerMille / 1000;
    }

    /** Makes it count this many milliseconds in each second. */
    public void rate(int perMille) {
        baseMs = getAsLong();
        sinceMs = scheduler.nowMs();
        ratePerMille = perMille;
    }

    public void step(long byMs) {
        baseMs += byMs;
    }

    /** The virtual time until it shows a deadline. */
    long delayMs(long deadlineMs) {
        long aheadMs = deadlineMs - getAsLong();
        return aheadMs <= 0 ? 0 : Math.max(1, aheadMs * 1000 / ratePerMille);
    }
}
