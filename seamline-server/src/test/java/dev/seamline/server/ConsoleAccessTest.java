package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.server.edge.console.LocalToken;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Who may open the console, and who its playground. */
class ConsoleAccessTest {
    private static final String READ_TOKEN = "read-secret";
    private static final String PLAYGROUND_FILE = "/console/playground/playground.js";
    private static final List<String> FROM_ANOTHER_MACHINE =
            List.of("Host: game.example", "X-Forwarded-For: 192.0.2.1");
    private static final List<String> FROM_ANOTHER_SITE = List.of(
            "Origin: https://evil.example", "Origin: http://localhost:1", "Origin: null", "Sec-Fetch-Site: cross-site");

    private final TestServers rig = new TestServers();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        rig.close();
    }

    private ServerBuilder meadow() {
        return TestServers.meadow(TestServers.sqlite(folder)).nodes(1);
    }

    @Test
    void thePageHoldsNoDataAndEveryCallNeedsATokenInItsHeader() {
        Path file = folder.resolve("token");
        Server server =
                rig.start(meadow().apiToken(Api.TOKEN).apiReadToken(READ_TOKEN).consoleTokenFile(file));
        Operator nobody = new Operator(server, "", "Cookie: token=" + Api.TOKEN);
        Operator reader = new Operator(server, READ_TOKEN);

        assertThat(file).doesNotExist();
        assertThat(server.consoleUri()).hasPath("/console/").hasNoParameters().hasFragment(null);
        assertThat(nobody.ask("GET", "/console", "").text()).contains(" 302 ", "location: /console/");
        assertThat(nobody.ask("GET", "/console/", "").text())
                .contains(" 200 ", "default-src 'self'", "frame-ancestors 'none'", "require-trusted-types-for");
        for (String call : List.of("about", "cluster", "timings", "trouble", "audit", "search/p", "entities/a%2Fb")) {
            nobody.call("GET", call + "?token=" + Api.TOKEN, "").is(401);
            new Operator(server, "wrong").call("GET", call, "").is(401);
            reader.read(call);
        }
        assertThat(reader.read("about").required("mayWrite").asBoolean()).isFalse();
        for (String call : List.of("audit", "servers/1/drain", "dead-letters/retry", "game-matches/Bout/1/retry")) {
            reader.call("POST", call, "").is(403);
        }
        reader.call("PUT", "game-matches/Bout/1/void", "").is(403);
        reader.call("GET", "playground", "").is(403);

        Operator operator = new Operator(server, Api.TOKEN);
        assertThat(operator.read("playground").findValuesAsString("type")).contains("Walk", "Earn");
        assertThat(nobody.ask("GET", PLAYGROUND_FILE, "").status()).isEqualTo(200);
        for (String header : strangers()) {
            Operator elsewhere = new Operator(server, Api.TOKEN, header);
            assertThat(elsewhere.read("about").required("mayPlay").asBoolean())
                    .as(header)
                    .isFalse();
            elsewhere.call("GET", "playground", "").is(403);
        }
        for (String header : FROM_ANOTHER_MACHINE) {
            assertThat(new Operator(server, "", header)
                            .ask("GET", PLAYGROUND_FILE, "")
                            .status())
                    .isEqualTo(403);
        }
        assertThat(new Operator(server, "", "Origin: https://evil.example")
                        .call("OPTIONS", "playground", "")
                        .text())
                .contains(" 401 ")
                .doesNotContainIgnoringCase("access-control");
    }

    @Test
    void aServerWithALoginHasNoPlayground() throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "a secret that only this test uses, long enough");
        ServerBuilder withJwt = meadow().flags("--jwt-issuer=i", "--jwt-audience=a", "--jwt-secret-file=" + secret);
        for (ServerBuilder builder : List.of(meadow().guests(true), meadow().authenticator(Optional::of), withJwt)) {
            try (Server server = builder.apiToken(Api.TOKEN).start()) {
                Operator operator = new Operator(server, Api.TOKEN);

                assertThat(operator.read("about").required("mayPlay").asBoolean())
                        .isFalse();
                operator.call("GET", "playground", "").is(403);
                assertThat(operator.ask("GET", PLAYGROUND_FILE, "").status()).isEqualTo(403);
            }
        }
    }

    @Test
    void aServerWithALoginMakesNoLocalToken() {
        Path file = folder.resolve("token");
        for (ServerBuilder builder : List.of(meadow().guests(true), meadow().authenticator(Optional::of))) {
            try (Server server = builder.consoleTokenFile(file).start()) {
                assertThat(server.consoleUri()).hasFragment(null);
                assertThat(new Operator(server, "any").call("GET", "about", "").text())
                        .contains(" 401 ", "no API token", "SEAMLINE_API_TOKEN");
            }
        }
        assertThat(file).doesNotExist();
    }

    @Test
    void theLocalTokenOpensOnlyTheConsoleAndOnlyFromThisMachine() {
        Path file = folder.resolve("own/token");
        String token;
        try (Server server = meadow().consoleTokenFile(file).start()) {
            token = server.consoleUri().getFragment().substring("token=".length());
            Operator operator = new Operator(server, token, "Origin: http://127.0.0.1:" + server.port());

            assertThat(operator.read("about").required("mayPlay").asBoolean()).isTrue();
            operator.ask("GET", "/v1/players/ada/wallet", "").is(401);
            operator.call("PUT", "players/ada/operations/k", "").is(404);
            new Operator(server, "wrong").call("GET", "about", "").is(401);
            for (String header : strangers()) {
                new Operator(server, token, header).call("GET", "about", "").is(401);
            }
        }
        assertThat(meadow().consoleTokenFile(file).secrets.localToken(/* development= */ true))
                .isEqualTo(token);
        assertThat(meadow().consoleTokenFile(file).secrets.localToken(/* development= */ false))
                .isEmpty();

        Server embedded = rig.start(meadow());
        assertThat(embedded.consoleUri()).hasFragment(null);
        new Operator(embedded, token).call("GET", "about", "").is(401);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theTokenFileIsPrivateAndOneThatIsNotIsReplaced() throws IOException {
        Path file = folder.resolve("token");
        String first = LocalToken.keptIn(file);
        assertThat(Files.getPosixFilePermissions(file)).isEqualTo(PosixFilePermissions.fromString("rw-------"));

        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rw-r--r--"));
        String second = LocalToken.keptIn(file);
        assertThat(second).isNotEqualTo(first).isEqualTo(LocalToken.keptIn(file));

        Files.writeString(file, "short");
        assertThat(LocalToken.keptIn(file)).hasSameSizeAs(first).isNotEqualTo(second);
        assertThat(LocalToken.keptIn(file.resolve("not-a-folder"))).hasSameSizeAs(first);
    }

    private static List<String> strangers() {
        return Stream.concat(FROM_ANOTHER_MACHINE.stream(), FROM_ANOTHER_SITE.stream())
                .toList();
    }
}
