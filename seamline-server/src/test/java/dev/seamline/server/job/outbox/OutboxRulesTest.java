package dev.seamline.server.job.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutboxRulesTest {
    @ParameterizedTest
    @CsvSource({"1, 1000", "2, 2000", "12, 2048000", "13, 3600000", "65, 3600000", "2147483647, 3600000"})
    void theWaitDoublesUpToAnHour(long tries, long fullMs) {
        assertThat(new OutboxRules(Map.of(), Map.of(), 1, 1_000, 1, 1, 1).waitMs(tries))
                .isBetween(fullMs * 3 / 4, fullMs);
    }
}
