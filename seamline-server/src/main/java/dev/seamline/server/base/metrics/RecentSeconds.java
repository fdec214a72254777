package dev.seamline.server.base.metrics;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;

/** The last five minutes of one timing. It has no thread: whoever comes first in a new second closes the one before. */
final class RecentSeconds {
    static final int SECONDS = 300;

    private static final long LONGEST_US = TimeUnit.HOURS.toMicros(1);
    private static final int DIGITS = 2;

    private final LongSupplier wallMs;
    private final Histogram openUs = new Histogram(LONGEST_US, DIGITS);
    private final @Nullable SecondSummary[] ring = new SecondSummary[SECONDS];
    private long openSecond;

    RecentSeconds(LongSupplier wallMs) {
        this.wallMs = wallMs;
    }

    synchronized void record(long tookNs) {
        advance();
        openUs.recordValue(Math.min(TimeUnit.NANOSECONDS.toMicros(tookNs), LONGEST_US));
    }

    /** The seconds that are over, oldest first. */
    synchronized List<SecondSummary> list() {
        advance();
        List<SecondSummary> seconds = new ArrayList<>(SECONDS);
        for (long second = openSecond - SECONDS; second < openSecond; second++) {
            SecondSummary kept = ring[Math.floorMod(second, SECONDS)];
            seconds.add(
                    kept != null && kept.atMs() == second * 1_000
                            ? kept
                            : new SecondSummary(second * 1_000, 0, 0, 0, 0));
        }
        return seconds;
    }

    private void advance() {
        long second = wallMs.getAsLong() / 1_000;
        if (second != openSecond && openUs.getTotalCount() > 0) {
            ring[Math.floorMod(openSecond, SECONDS)] =
                    new SecondSummary(openSecond * 1_000, openUs.getTotalCount(), msAt(50), msAt(99), msAt(100));
            openUs.reset();
        }
        openSecond = second;
    }

    private double msAt(double percentile) {
        return openUs.getValueAtPercentile(percentile) / 1_000.0;
    }
}
