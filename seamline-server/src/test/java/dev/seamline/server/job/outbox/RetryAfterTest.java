package dev.seamline.server.job.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.store.OutboxEvent;
import dev.seamline.store.outbox.Claim;
import java.net.http.HttpHeaders;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RetryAfterTest {
    private static final OutboxEvent EVENT = new OutboxEvent("e", "T", "{}", 0);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120                             | 120000
            Sun, 06 Nov 1994 08:51:37 GMT   | 120000
            Sunday, 06-Nov-94 08:51:37 GMT  | 120000
            Sun Nov  6 08:51:37 1994        | 120000
            3601                            | 3600000
            99999999999999999999999999      | 3600000
            Fri, 31 Dec 9999 23:59:59 GMT   | 3600000
            Sun, 06 Nov 1994 08:49:36 GMT   | 0
            0                               | 0
            -5                              | 0
            1.5                             | 0
            ''                              | 0
            at some time that suits us both and that this header does not care to name | 0
            """)
    void aWebhookGetsItsWaitUpToAnHourAndNeverLessThanTheBackoff(String retryAfter, long pauseMs) {
        HttpHeaders headers = HttpHeaders.of(
                Map.of("Retry-After", List.of(retryAfter), "Date", List.of("Sun, 06 Nov 1994 08:49:37 GMT")),
                (name, value) -> true);
        EventAttempt publishing = new EventAttempt(event -> {}, new OutboxRules(Map.of(), Map.of(), 1, 1_000, 9, 9, 1));

        Claim.Failed failed = (Claim.Failed) publishing.failed(
                new Claim("e", "sink:crm", 1, EVENT, null), EVENT, new TryFailedException(503, headers));

        assertThat(failed.pauseMs()).isEqualTo(pauseMs);
        assertThat(failed.waitMs()).isBetween(Math.max(750, pauseMs), Math.max(1_000, pauseMs));
    }
}
