package dev.seamline.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.bot.Controls;
import dev.seamline.server.Server;
import dev.seamline.server.ServerBuilder;
import dev.seamline.verify.net.FaultProxy;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class LoadTest {
    @TempDir
    static Path folder;

    private static Server server;

    private static ServerBuilder described() {
        return Quarry.server().db("jdbc:sqlite:" + folder.resolve("world.db")).apiToken("secret");
    }

    @BeforeAll
    static void start() {
        server = described().port(0).start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    /** They are told no URL and no store, so they take those of the game's code. */
    private static GameCommands commands() {
        return Quarry.commands(described().port(server.port()));
    }

    @Test
    void botsWithTokensFromAFileAreMeasuredAndSupportFindsTheirPlayers() throws IOException {
        Path tokens = Files.writeString(folder.resolve("tokens"), "\uFEFFkey-ada\r\n\r\nkey-bob \r\nkey-eve\r\n");

        JsonNode figures = Ran.inThisJvm(commands(), "load", "--bots=2", "--seconds=2", "--tokens=" + tokens, "--json")
                .exitedWith(0)
                .json();

        assertThat(List.of("actions", "perSecond", "p50Ms", "p99Ms", "bytesPerClientSecond"))
                .allSatisfy(name ->
                        assertThat(figures.get(name).asDouble()).as(name).isPositive());
        assertThat(figures.at("/answers/Dig/APPLIED")).isEqualTo(figures.get("actions"));
        assertThat(figures.get("unresolved").asInt()).isZero();
        assertThat(Ran.inThisJvm(commands(), "player", "show", "ada")
                        .exitedWith(0)
                        .text())
                .containsPattern("holds \\d+ stone");
        Ran.inThisJvm(commands(), "player", "show", "eve").exitedWith(1);

        Path token = Files.writeString(folder.resolve("token"), "secret");
        Ran.inThisJvm(commands(), "player", "erase", "bob", "--yes", "--token-file=" + token)
                .exitedWith(0);
        Path config = Files.writeString(folder.resolve("other.properties"), "db = jdbc:sqlite:missing.db");
        assertThat(Ran.inThisJvm(commands(), "audit", "--config=" + config)
                        .exitedWith(1)
                        .text())
                .contains("missing.db");
        assertThat(Ran.inThisJvm(commands(), "replay", "Bout/none")
                        .exitedWith(1)
                        .text())
                .contains("no such match");
    }

    @Test
    void aHandlerAndABotThatThrowFailTheRun() {
        GameCommands commands = commands().bots(() -> me -> {
            me.act(new Quarry.Sell(0));
            throw new IllegalStateException("lost");
        });

        assertThat(Ran.inThisJvm(commands, "load", "--bots=1", "--seconds=1")
                        .exitedWith(1)
                        .text())
                .contains("The handler of Sell threw.", "A bot threw java.lang.IllegalStateException: lost at ");
    }

    @Test
    void anActionWithNoAnswerIsUnresolved() {
        try (FaultProxy proxy = new FaultProxy(new InetSocketAddress("127.0.0.1", server.port()))) {
            GameCommands commands = commands().bots(() -> me -> {
                proxy.delay(Duration.ofHours(1), Duration.ZERO);
                for (int i = 0; i <= Controls.MAX_UNANSWERED; i++) {
                    me.act(new Quarry.Dig());
                }
            });

            JsonNode figures = Ran.inThisJvm(
                            commands,
                            "load",
                            "--url=ws://" + proxy.address(),
                            "--first-bot=9",
                            "--bots=1",
                            "--seconds=1",
                            "--patience=1",
                            "--json")
                    .exitedWith(1)
                    .json();

            assertThat(figures.get("unresolved").asInt()).isEqualTo(Controls.MAX_UNANSWERED);
            assertThat(figures.get("actions").asInt()).isZero();
        }
    }

    @Test
    void aRefusedTokenAndAnAddressThatIsNoGameAreExplained() {
        assertThat(Ran.inThisJvm(commands().tokens(number -> "forged-" + number), "load")
                        .exitedWith(1)
                        .text())
                .contains("refused a bot's token", "--tokens")
                .doesNotContain("forged")
                .hasLineCount(1);
        assertThat(Ran.inThisJvm(commands(), "load", "--url=http://127.0.0.1:" + server.port() + "/nothing")
                        .exitedWith(1)
                        .text())
                .contains("No server let a bot in", "--url")
                .hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({
        "load --bots 0, make it 1 to",
        "load --url localhost, not a server's address",
        "load --url ws://127.0.0.1:70000, not a server's address",
        "load --tokens missing, cannot be read",
        "load --trust missing, missing",
        "load --bots 3 --tokens TWINS, only 2 of 3",
        "load --bots 2 --tokens TWINS, the same token",
        "sim --seeds 0, make it 1 to",
        "sim --plant weeds, Choose one of",
        "audit --config missing, cannot be read",
        "adit, audit"
    })
    void wrongUsageExitsWithTwo(String line, String cure) throws IOException {
        String twins =
                Files.writeString(folder.resolve("twins"), "key-a\nkey-a").toString();
        String[] args = Stream.of(line.split(" "))
                .map(word -> word.replace("TWINS", twins))
                .toArray(String[]::new);

        assertThat(Ran.inThisJvm(commands(), args).exitedWith(2).text())
                .contains(cure)
                .doesNotContain("key-a", "\tat ");
    }
}
