package dev.seamline.server.base.metrics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class RecentSecondsTest {
    private long nowMs = 1_000_000;
    private final RecentSeconds recent = new RecentSeconds(() -> nowMs);

    @Test
    void eachSecondHasItsOwnFiguresUntilItIsFiveMinutesOld() {
        for (int ms = 1; ms <= 200; ms++) {
            recent.record(TimeUnit.MILLISECONDS.toNanos(ms));
        }
        nowMs += 2_000;
        recent.record(TimeUnit.DAYS.toNanos(1));

        List<SecondSummary> seconds = recent.list();
        assertThat(seconds).hasSize(300).last().isEqualTo(new SecondSummary(1_001_000, 0, 0, 0, 0));
        SecondSummary busy = seconds.get(298);
        assertThat(busy.atMs()).isEqualTo(1_000_000);
        assertThat(busy.count()).isEqualTo(200);
        assertThat(busy.p50Ms()).isCloseTo(100, withinPercentage(1));
        assertThat(busy.p99Ms()).isCloseTo(198, withinPercentage(1));
        assertThat(busy.maxMs()).isCloseTo(200, withinPercentage(1));

        nowMs += 300_000;
        assertThat(recent.list())
                .filteredOn(second -> second.count() > 0)
                .extracting(SecondSummary::atMs)
                .containsExactly(1_002_000L);
    }
}
