package dev.seamline.core.state;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ResendsTest {
    private static final int PERIOD_MS = 200;

    private final Resends resends = new Resends();

    @Test
    void aCatchUpAndAnInvalidInputEachGoOnceAPeriodHoweverOftenTheyAreAskedFor() {
        assertThat(LongStream.range(0, 500).filter(nowMs -> resends.takeCatchUp(nowMs, PERIOD_MS)))
                .containsExactly(0L, 200L, 400L);
        assertThat(LongStream.range(0, 500).filter(nowMs -> resends.takeInvalidInput(nowMs, PERIOD_MS)))
                .containsExactly(0L, 200L, 400L);
    }

    @Test
    void answersGoUntilThePeriodsCharactersAreUsed() {
        assertThat(LongStream.range(0, 400).filter(nowMs -> resends.takeAnswer(50, nowMs, PERIOD_MS, 100)))
                .containsExactly(0L, 1L, 200L, 201L);
    }

    @Test
    void anAnswerLargerThanTheLimitStillGoesOnceAPeriod() {
        assertThat(LongStream.range(0, 400).filter(nowMs -> resends.takeAnswer(5_000, nowMs, PERIOD_MS, 100)))
                .containsExactly(0L, 200L);
    }
}
