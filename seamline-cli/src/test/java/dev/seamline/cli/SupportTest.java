package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.client.SeamlineClient;
import dev.seamline.protocol.Json;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SupportTest {
    record Hero() {}

    record Sword(String engraving) {}

    record Bout() {}

    record Forge() {}

    record Fight() {}

    record Wear() {}

    private static final String THIEF = "\u001b[2Jthief\nViolation: fake";

    private static final Game GAME = Game.define("forge", rules -> {
        rules.record(Sword.class);
        rules.player(Hero.class, id -> new Hero())
                .onAction(
                        Forge.class,
                        (hero, forge) -> hero.give(
                                EntityId.player(THIEF), Goods.item(hero.wallet().mint(new Sword("mine")))))
                .onAction(
                        Wear.class,
                        (hero, wear) -> hero.wallet().lock(hero.wallet().mint(new Sword("worn"))))
                .onAction(Fight.class, (hero, fight) -> {
                    hero.wallet().grant("gold", 3);
                    hero.spawnMatch(new Bout(), Map.of(hero.id(), Goods.of("gold", 3)));
                });
        rules.match(Bout.class);
    });

    @TempDir
    Path folder;

    @Test
    void anOperatorAndABackendSeeThatASwordIsLocked() throws IOException, InterruptedException {
        String url = "jdbc:sqlite:" + folder.resolve("world.db");
        try (Server server = Seamline.server(GAME)
                        .db(url)
                        .port(0)
                        .authenticator(Optional::of)
                        .apiToken("secret")
                        .start();
                SeamlineClient ada = SeamlineClient.builder(server.uri(), "ada").connect()) {
            ada.act(new Wear()).join();
            HttpRequest request = HttpRequest.newBuilder(
                            URI.create("http://127.0.0.1:" + server.port() + "/v1/players/ada/wallet"))
                    .header("Authorization", "Bearer secret")
                    .build();

            assertThat(HttpClient.newHttpClient()
                            .send(request, HttpResponse.BodyHandlers.ofString())
                            .body())
                    .contains("\"data\":{\"engraving\":\"worn\"},\"locked\":true");
            assertThat(Run.of("player", "show", "ada", "--db=" + url)
                            .succeeded()
                            .out())
                    .contains("\"worn\"} locked");
        }
    }

    @Test
    void anOperatorFindsASwordVoidsAMatchAndErasesAPlayer() throws IOException {
        String url = "jdbc:sqlite:" + folder.resolve("world.db");
        String db = "--db=" + url;
        String token = "--token-file=" + Files.writeString(folder.resolve("token"), "\uFEFFsecret\r\n");
        try (Server server = Seamline.server(GAME)
                .db(url)
                .port(0)
                .authenticator(Optional::of)
                .apiToken("secret")
                .flags("--build", "b7")
                .start()) {
            String at = "--url=http://127.0.0.1:" + server.port();
            try (SeamlineClient thief =
                    SeamlineClient.builder(server.uri(), THIEF).connect()) {
                thief.ready().join();
            }
            try (SeamlineClient ada =
                    SeamlineClient.builder(server.uri(), "ada").connect()) {
                ada.act(new Forge()).join();
                ada.act(new Fight()).join();
            }

            assertThat(Run.of("item", "history", "sword", "--player", "ada", db)
                            .succeeded()
                            .out())
                    .contains(
                            "is now with player/\\u001b[2Jthief\\u000aViolation: fake",
                            "made for player/ada",
                            "[Forge, action:player/ada:1:1, rules 1, build b7]")
                    .doesNotContain("\u001b")
                    .hasLineCount(3);
            String shown =
                    Run.of("player", "show", "ada", db, "--json").succeeded().out();
            assertThat(shown).startsWith("player/ada holds nothing.").doesNotContain("\u001b");
            String match =
                    Json.LENIENT
                            .readTree(shown.substring(shown.indexOf("{\"player\"")))
                            .findValuesAsString("to")
                            .stream()
                            .filter(to -> to.startsWith("Bout/"))
                            .findAny()
                            .orElseThrow();

            assertThat(Run.of("match", "show", match, db).succeeded().out())
                    .contains("is playing.", "player/ada paid 3 gold");
            assertThat(Run.of("match", "retry", match, at, token).succeeded().out())
                    .contains("is playing.");
            Run.of("match", "void", match, "--reason=stuck", at, token).succeeded();
            assertThat(Run.of("match", "show", match, db).succeeded().out()).contains("is voided.", "Reason: stuck");
            assertThat(Run.of("player", "show", "ada", db).succeeded().out()).startsWith("player/ada holds 3 gold.");
            assertThat(Run.of("match", "void", "Bout/none", at, token).err()).contains("There is no match");

            JsonNode export = Json.STRICT.readTree(
                    Run.of("player", "export", "ada", db).succeeded().out());
            assertThat(export.get("ledger")).hasSize(5);
            assertThat(export.at("/entities/0/id").asString()).isEqualTo("player/ada");

            for (Run refused : List.of(
                    Run.of("player", "erase", "player/ada", "--yes", at, token),
                    Run.of("player", "show", "player/ada", db),
                    Run.of("player", "export", "player/ada", db),
                    Run.of("item", "history", "sword", "--player", "player/ada", db))) {
                assertThat(refused.status()).isEqualTo(2);
                assertThat(refused.err()).contains("without 'player/'", "--whole-id");
            }
            Run.of("player", "erase", "player/player/ada", "--whole-id", "--yes", at, token)
                    .succeeded();
            assertThat(Run.of("player", "show", "player/ada", "--whole-id", db)
                            .succeeded()
                            .out())
                    .startsWith("player/ada holds 3 gold.");

            assertThat(Run.of("player", "erase", "ada", at, token).status()).isEqualTo(2);
            Run.of("player", "erase", "ada", "--yes", at, token).succeeded();
            assertThat(Run.of("player", "export", "ada", db).err()).contains("holds nothing of player/ada");
            Run.of("audit", db).succeeded();
        }
    }

    @Test
    void theCurlExampleRunsAgainstServe() throws IOException, InterruptedException {
        Process refused = serve("").start();
        Process server = serve("secret").start();
        try {
            String line = server.inputReader().readLine();
            assertThat(line).startsWith("backend is serving at ");
            ProcessBuilder example = new ProcessBuilder(
                            "sh", "../examples/outside-matches/settle.sh", line.replaceFirst(".* ws(.*)/ws", "http$1"))
                    .redirectErrorStream(true);
            example.environment().put("SEAMLINE_API_TOKEN", "secret");
            Process script = example.start();

            assertThat(new String(script.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                    .containsSubsequence("201", "200", "409", "201", "422", "{\"balances\":{\"gold\":40,\"hat\":1}}");
            assertThat(script.waitFor()).isZero();
            assertThat(refused.waitFor(1, TimeUnit.MINUTES)).isTrue();
            assertThat(refused.exitValue()).isEqualTo(2);
        } finally {
            refused.destroyForcibly().waitFor();
            server.destroyForcibly().waitFor();
        }
    }

    private ProcessBuilder serve(String token) {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "serve",
                        "--port",
                        "0")
                .directory(folder.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().keySet().removeIf(name -> name.startsWith("SEAMLINE_"));
        builder.environment().put("SEAMLINE_API_TOKEN", token);
        return builder;
    }
}
