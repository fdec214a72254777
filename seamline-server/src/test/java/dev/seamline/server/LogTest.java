package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.client.SeamlineClient;
import dev.seamline.protocol.Json;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The log of a real process, in both formats, while a player with a hostile name makes its handlers throw. */
class LogTest {
    private static final String PLAYER = "player/" + FaultyHandlersGame.NAME;
    private static final String SECRET = "hush";

    /** What is left of the name's controls in a line of text. */
    private static final String SHOWN = "ERROR forged\\u2028\\u0085\\u001b[2J\\u009b31m\\u202e{}%n";

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();

    record Parse(List<String> text) {}

    record Step(String text) {}

    @AfterEach
    void closeAll() {
        rig.close();
    }

    /** Every token, payload, password and webhook URL here holds {@link #SECRET}. */
    private String play(String... flags) throws IOException {
        MockEndpoint webhook = rig.own(new MockEndpoint(MockEndpoint.status(500, SECRET)));
        ServerProcess server = rig.own(new ServerProcess(
                FaultyHandlersGame.class,
                folder,
                Stream.of(List.of("--port=0"), List.of(flags), webhook.flags("--webhooks", "crm"))
                        .flatMap(List::stream)
                        .toArray(String[]::new)));
        SeamlineClient player = rig.connect(server.uri(), "token-" + SECRET);
        player.input(new Step(SECRET));
        for (Record action : List.of(
                new FaultyHandlersGame.Blame(),
                new FaultyHandlersGame.Stray(),
                new FaultyHandlersGame.Parse(SECRET),
                new Parse(List.of(SECRET)),
                new FaultyHandlersGame.Quote(SECRET),
                new FaultyHandlersGame.Dial("jdbc:postgresql://me:hush@db.example/arena?password=hush"),
                new FaultyHandlersGame.Rest())) {
            get(player.act(action));
        }
        get(rig.connect(server.uri(), "bystander").act(new FaultyHandlersGame.Rest()));
        FaultyHandlersGame.cross(player);
        soon().until(() -> Stream.of("A delivery to sink:crm failed", "while reading an input", "has died")
                .allMatch(server.log()::contains));
        server.close();

        // The kill may have cut the last line short.
        String log = server.log().substring(0, server.log().lastIndexOf('\n') + 1);
        assertThat(log)
                .doesNotContain(SECRET, Api.TOKEN, MockEndpoint.SECRET)
                .doesNotContainPattern(
                        "[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}&&[^\\n\\t]]".replace("\\n", System.lineSeparator()))
                .contains(
                        "java.lang.NumberFormatException",
                        "Cannot do Quote[...] now",
                        "Cannot reach jdbc:postgresql:",
                        "db.example");
        return log;
    }

    @Test
    void textKeepsEachNameOnItsLineAndHoldsNoSecret() throws IOException {
        String log = play("--log-level=debug");

        String inMessage =
                "player/<img src=x onerror=alert(1)>'; DROP TABLE entity;--\"\\\\r\\n2030-01-01T00:00:00.000Z " + SHOWN;
        String inValue = inMessage.replace("\"\\", "\\\"\\\\");
        assertThat(log.lines())
                .noneMatch(line -> line.startsWith("2030"))
                .contains(
                        "java.lang.IllegalStateException: Outer " + inMessage,
                        "Caused by: java.lang.IllegalArgumentException: Inner " + inMessage)
                .anyMatch(line ->
                        line.endsWith(" ERROR A handler threw. kind=player trigger=action record=Blame entity=\""
                                + inValue + "\" operation=\"action:" + inValue + ":1:1\""))
                .anyMatch(
                        line -> line.matches(
                                "\\S+ DEBUG An action has its answer. node=\\d+ entity=player/bystander operation=action:player/bystander:1:1 outcome=applied"));
    }

    @Test
    void jsonKeepsEachNameWholeAndFollowsOneEntitysActionsAndHandoffs() throws IOException {
        // Not every locale lets a flag hold this name.
        Properties settings = new Properties();
        settings.setProperty("log-entity", PLAYER);
        try (Writer file = Files.newBufferedWriter(folder.resolve("log.properties"))) {
            settings.store(file, null);
        }
        List<JsonNode> lines = play("--log-format=json", "--config=log.properties")
                .lines()
                .map(Json.STRICT::readTree)
                .toList();

        List<JsonNode> blame = having(lines, "operation", "action:" + PLAYER + ":1:1");
        assertThat(valuesOf(blame, "message"))
                .containsSubsequence(
                        "A handler ran.",
                        "A handler threw.",
                        "An action has its answer.",
                        "An answer is stored, and leaves.");
        assertThat(valuesOf(blame, "entity")).containsOnly(PLAYER);
        JsonNode thrown = having(blame, "level", "ERROR").get(0).required("throwable");
        assertThat(thrown.required("message").asString()).isEqualTo("Outer " + PLAYER);
        assertThat(thrown.requiredAt("/cause/message").asString()).isEqualTo("Inner " + PLAYER);

        List<JsonNode> debug = having(lines, "level", "DEBUG");
        assertThat(valuesOf(debug, "entity")).containsOnly(PLAYER);
        String handoff = valuesOf(having(debug, "step", "cut_over"), "handoff").get(0);
        List<JsonNode> steps = having(debug, "handoff", handoff);
        assertThat(String.join(" ", valuesOf(steps, "step")))
                .matches("started .*halted .*cut_over completed_from_\\w+");
        assertThat(steps.get(steps.size() - 1).required("node"))
                .isEqualTo(steps.get(0).required("to"));
    }

    private static List<JsonNode> having(List<JsonNode> lines, String key, String value) {
        return lines.stream()
                .filter(line -> line.path(key).asString("").equals(value))
                .toList();
    }

    private static List<String> valuesOf(List<JsonNode> lines, String key) {
        return lines.stream().map(line -> line.required(key).asString()).toList();
    }

    @ParameterizedTest
    @CsvSource({
        "--log-level=loud, 'make it one of error, warn, info, debug'",
        "--log-format=xml, 'make it one of text, json'",
        "--log-entity=ada, write it as KIND/NAME",
        "--slow-handler-ms=0, make it 1 or more"
    })
    void aWrongSettingNamesItsCure(String flag, String cure) {
        assertThatThrownBy(TestServers.meadow(TestServers.sqlite(folder)).flags(flag)::start)
                .isInstanceOf(StartException.class)
                .hasMessageContainingAll(flag.replaceFirst("=.*", ""), cure);
    }
}
