package dev.seamline.server.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.LoggingEvent;
import dev.seamline.protocol.Json;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.sql.SQLException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.slf4j.event.KeyValuePair;

class RedactionTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            at jdbc:postgresql://db:5432/arena?user=me&password=hush now | at jdbc:postgresql://db:5432/... now
            postgres://me:hu@sh@db/arena                                 | postgres://db/...
            postgres://me:hu/sh@db/arena                                 | postgres://...
            https://hooks.example/services/T0/hush                       | https://hooks.example/...
            https://hooks.example?key=hush                               | https://hooks.example/...
            ws://127.0.0.1:7777                                          | ws://127.0.0.1:7777
            Authorization: Bearer hush                                   | Authorization: Bearer ...
            key whsec_aHVzaA== and Password=hush                         | key whsec_... and Password=...
            access_token=hush client_secret=hush apiToken=hush           | access_token=... client_secret=... apiToken=...
            PGPASSWORD=hush SEAMLINE_API_TOKEN=hush x-api-key=hush       | PGPASSWORD=... SEAMLINE_API_TOKEN=... x-api-key=...
            with password="hush hush" and --token-file=here              | with password=... and --token-file=here
            got eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhIn0.c2ln here           | got ... here
            """)
    void secretsGo(String text, String left) {
        assertThat(Redaction.withoutSecrets(text)).isEqualTo(left);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aValueUnderASecretsNameGoes(boolean json) {
        SafeEncoder encoder = new SafeEncoder();
        encoder.setContext(new LoggerContext());
        encoder.setJson(json);
        encoder.start();
        LoggingEvent event = new LoggingEvent();
        event.setInstant(Instant.EPOCH);
        event.setLevel(Level.INFO);
        event.setMDCPropertyMap(Map.of("password", "hush"));
        event.setKeyValuePairs(List.of(
                new KeyValuePair("token", "hush"),
                new KeyValuePair("db.Password", 987_654),
                new KeyValuePair("shop", "open")));

        assertThat(new String(encoder.encode(event), StandardCharsets.UTF_8))
                .contains("token", "password", "open")
                .doesNotContain("hush", "987654");
    }

    static Stream<ThrowingCallable> parsers() {
        return Stream.of(
                () -> Integer.parseInt("hush"),
                () -> DayOfWeek.valueOf("hush"),
                () -> Instant.parse("hush"),
                () -> URI.create("hush hush"),
                () -> UUID.fromString("hush"),
                () -> Json.STRICT.readTree("hush"));
    }

    @ParameterizedTest
    @MethodSource("parsers")
    void whatAParserQuotesIsWithheldAlsoInTheExceptionsAroundIt(ThrowingCallable parser) {
        Throwable thrown = catchThrowable(parser);

        assertThat(thrown).hasMessageContaining("hush");
        assertThat(Redaction.messageOf(thrown)).isEqualTo(Redaction.WITHHELD);
        assertThat(Redaction.messageOf(new IllegalStateException("Bad: " + thrown.getMessage(), thrown)))
                .isEqualTo("Bad: " + Redaction.WITHHELD);
        assertThat(Redaction.messageOf(new IllegalStateException(thrown))).doesNotContain("hush");
    }

    @Test
    void recordsJsonAndRowsAreCutOutAndTheRestStays() {
        record Chat(List<String> lines, String last) {}

        assertThat(Redaction.messageOf(new IllegalStateException("No " + new Chat(List.of("a"), "b]\nhush") + " here")))
                .isEqualTo("No Chat[...] here");
        assertThat(Redaction.messageOf(new IllegalStateException("Got {\"a\":{},\"b\":\"hush")))
                .doesNotContain("hush");
        assertThat(Redaction.messageOf(new SQLException("ERROR: duplicate key\n  Detail: (mail)=(hush)")))
                .isEqualTo("ERROR: duplicate key");
        assertThat(Redaction.messageOf(catchThrowable(() -> new ArrayList<>().get(3))))
                .contains("Index 3");
        assertThat(Redaction.messageOf(new IllegalStateException("x".repeat(100_000))))
                .hasSizeLessThan(2_010);
    }
}
