package dev.seamline.core.port;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ClusterClockTest {
    private long monotonicMs = 50;
    private final ClusterClock clock = new ClusterClock(() -> monotonicMs, 10_000);

    @Test
    void itCarriesTheStoresTimeForward() {
        monotonicMs += 30;

        assertThat(clock.nowMs()).isEqualTo(10_030);
    }

    @Test
    void itFollowsAStoreThatIsAheadAtOnce() {
        clock.adjust(70_000, monotonicMs);

        assertThat(clock.nowMs()).isEqualTo(70_000);
        assertThat(clock.monotonicMs()).isEqualTo(50);
    }

    @Test
    void aSlowReadingIsNotTakenForAStoreThatIsBehind() {
        long askedMs = monotonicMs;
        monotonicMs += 5_000;

        clock.adjust(10_000 - 20, askedMs);

        assertThat(clock.nowMs()).isEqualTo(15_000);
    }

    @Test
    void itYieldsToAStoreThatIsBehindByAMillisecondAReadingAndNeverGoesBack() {
        assertThat(clock.nowMs()).isEqualTo(10_000);

        clock.adjust(1_000, monotonicMs);
        clock.adjust(1_000, monotonicMs);

        assertThat(clock.nowMs()).isEqualTo(10_000);
        monotonicMs += 100;
        assertThat(clock.nowMs()).isEqualTo(10_098);
    }
}
