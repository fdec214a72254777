package dev.seamline.server.job.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PollPaceTest {
    private static long looks(PollPace pace, long fromMs, long untilMs) {
        return LongStream.iterate(fromMs, ms -> ms < untilMs, ms -> ms + 100)
                .filter(ms -> pace.takeTurn(false, ms))
                .count();
    }

    @Test
    void anIdleServerLooksOnceASecondAndAtOnceWhenItStoresSomething() {
        PollPace pace = new PollPace(20_000, 0);

        assertThat(looks(pace, 0, 5_000)).isEqualTo(50);
        assertThat(looks(pace, 5_000, 15_000)).isEqualTo(10);
        assertThat(pace.takeTurn(false, 14_950)).isFalse();
        assertThat(pace.takeTurn(true, 14_960)).isTrue();
        assertThat(looks(pace, 15_000, 16_000)).isEqualTo(10);
    }

    @Test
    void itStillLooksTwiceInALease() {
        assertThat(looks(new PollPace(400, 0), 10_000, 12_000)).isEqualTo(10);
    }
}
