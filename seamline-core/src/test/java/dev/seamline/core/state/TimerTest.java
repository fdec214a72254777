package dev.seamline.core.state;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.core.model.Stored;
import dev.seamline.protocol.Json;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JacksonException;

/** Servers whose Java versions have different rules for time zones. */
class TimerTest {
    private static Timer dailyAtFour(String zone, String due) {
        String schedule = Json.write(Map.of("weekdays", new int[0], "dayOfMonth", 0, "time", "04:00", "zone", zone));
        return new Timer(
                1, Instant.parse(due).toEpochMilli(), new Stored("Reset", 1, "{}"), null, schedule, null, Map.of());
    }

    @Test
    void aRoundThatOtherRulesPutAnHourEarlyDoesNotComeAgainThatDay() {
        Timer early = dailyAtFour("UTC", "2040-01-01T03:00:00Z");

        assertThat(Instant.ofEpochMilli(early.nextRound(2, early.dueMs()).dueMs()))
                .isEqualTo("2040-01-02T04:00:00Z");
    }

    @Test
    void anUnknownZoneLeavesItsEntityReadable() {
        Timer timer = dailyAtFour("Mars/Olympus", "2040-01-01T04:00:00Z");

        assertThat(RuntimeData.read("{\"timers\":[" + Json.write(timer) + "]}")
                        .timers
                        .all())
                .containsExactly(timer);
        assertThatThrownBy(() -> timer.nextRound(2, timer.dueMs()))
                .isInstanceOf(JacksonException.class)
                .hasMessageContaining("no time zone Mars/Olympus");
    }
}
