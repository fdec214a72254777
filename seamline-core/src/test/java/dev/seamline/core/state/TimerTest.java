package dev.seamline.core.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Stored;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimerTest {
    private static final Stored BODY = new Stored("Ring", 1, "{}");
    private static final NodeId OLD = new NodeId(1);
    private static final NodeId NEW = new NodeId(2);

    @ParameterizedTest
    @CsvSource({"1000, 1100", "1099, 1100", "1100, 1200", "5030, 5130"})
    void aRepeatingTimerKeepsItsBeatUnlessItHasMissedARound(long nowMs, long nextMs) {
        assertThat(new Timer(1, 1_000, BODY, 100L, null).nextRound(2, nowMs))
                .isEqualTo(new Timer(2, nextMs, BODY, 100L, null));
    }

    @Test
    void waitsAfterFailuresDoubleUpToAnHour() {
        List<Long> waitsInSeconds = new ArrayList<>();
        Timer timer = dueAt(1, 0);
        for (int i = 0; i < 14; i++) {
            Timer next = timer.failed("broken", OLD, timer.dueMs());
            waitsInSeconds.add((next.dueMs() - timer.dueMs()) / 1_000);
            timer = next;
        }

        assertThat(waitsInSeconds).startsWith(1L, 2L, 4L, 8L).endsWith(2_048L, 3_600L, 3_600L);
        assertThat(timer.failure()).isEqualTo(new Timer.Failure("broken", 14, 0, OLD.value()));
    }

    @Test
    void onlyWhatFailedOnAnotherNodeIsDueOnArrival() {
        TimerQueue timers = TimerQueue.of(List.of(
                dueAt(1, 500), dueAt(2, 0).failed("broken", NEW, 0), dueAt(3, 0).failed("broken", OLD, 0)));

        assertThat(timers.failedOn()).isEqualTo(OLD.value());
        assertThat(timers.arrivingAt(NEW, 10).all())
                .extracting(Timer::number, Timer::dueMs)
                .containsExactly(tuple(3L, 10L), tuple(1L, 500L), tuple(2L, 1_000L));
    }

    @Test
    void timersAreInTheOrderOfTheirTimesAndThenOfTheirSetting() {
        assertThat(TimerQueue.of(List.of(dueAt(1, 100), dueAt(2, 200)))
                        .with(dueAt(3, 100))
                        .all())
                .extracting(Timer::number)
                .containsExactly(1L, 3L, 2L);
    }

    private static Timer dueAt(long number, long dueMs) {
        return new Timer(number, dueMs, BODY, null, null);
    }
}
