package dev.seamline.server.base.time;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;

/** The one clock of a server. Setting the machine's time does not move it. */
public final class Monotonic {
    private static final long ORIGIN_NS = System.nanoTime();

    private Monotonic() {}

    public static long nowMs() {
        return TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - ORIGIN_NS);
    }

    /** Blocks until the condition holds or the time is up. It polls, so it is for starting and stopping alone. */
    public static void await(BooleanSupplier condition, long withinMs) {
        long deadlineMs = nowMs() + withinMs;
        while (!condition.getAsBoolean() && nowMs() < deadlineMs) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(5));
        }
    }

    /** The wait until a reading of this clock. It is negative for one that has passed. */
    public static long nanosUntil(long dueMs) {
        return TimeUnit.MILLISECONDS.toNanos(Math.max(0, dueMs)) - (System.nanoTime() - ORIGIN_NS);
    }
}
