package dev.seamline.core.state;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import dev.seamline.protocol.Json;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class RuntimeDataTest {
    private static final String ROW = """
            {"later":$,"revision":1,
             "seat":{"later":$,"sessions":[{"later":$,"number":1}],"events":{"later":$},"credit":{"later":$}},
             "timers":[{"later":$,"number":1,"dueMs":5,"periodMs":5,"body":{"type":"Ring","version":1,"json":"{}"}}],
             "match":{"later":$,"stage":"PLAYING","entrants":[]}}""";

    @Test
    void nothingThatThisReleaseWritesIsTakenForUnknown() {
        String written = Json.write(RuntimeData.read(ROW.replace("$", "1")));
        assertThat(Json.write(RuntimeData.read(written))).isEqualTo(written);
    }

    @ParameterizedTest
    @ValueSource(strings = {"7", "0", "false", "\"\"", "[]", "{}", "null", "{\"a\":[9223372036854775807,0.1,null]}"})
    void aLaterReleasesFieldsOutlastThisOnesChanges(String value) {
        RuntimeData runtime = RuntimeData.read(ROW.replace("$", value));
        runtime.revision++;
        requireNonNull(runtime.sessions).session().appliedInput(3);
        NodeId node = new NodeId(1);
        Timer failed = requireNonNull(runtime.timers.first()).nextRound(2, 5).failed("No.", node, 10);
        runtime.timers = TimerQueue.EMPTY.with(failed).arrivingAt(new NodeId(2), 10);
        runtime.match = requireNonNull(runtime.match).failed("No.").attended(EntityId.player("ada"), true, 1);

        JsonNode written = Json.LENIENT.readTree(Json.write(runtime));
        for (String path :
                List.of("", "/seat", "/seat/sessions/0", "/seat/events", "/seat/credit", "/timers/0", "/match")) {
            assertThat(written.at(path + "/later").toString()).as(path).isEqualTo(value);
        }
        assertThat(written.findValues("unknown")).isEmpty();
        assertThat(written.at("/seat/sessions/0/appliedInput").asLong()).isEqualTo(3);
    }
}
