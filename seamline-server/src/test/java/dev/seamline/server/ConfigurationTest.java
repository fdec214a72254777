package dev.seamline.server;

import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.core.config.Limit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ConfigurationTest {
    @TempDir
    Path folder;

    private static Settings read(Map<String, String> environment, String... flags) {
        ServerBuilder builder = Seamline.server(Meadow.game()).nodes(5).gateways(7);
        new Configuration(builder, environment).read(flags);
        return builder.settings;
    }

    private String file(String... lines) throws IOException {
        return Files.write(folder.resolve("game.properties"), List.of(lines)).toString();
    }

    @Test
    void flagsBeatTheEnvironmentWhichBeatsTheFileWhichBeatsTheCode() throws IOException {
        String file = file(
                "port = 1",
                "max-connections = 1",
                "nodes = 1",
                "guests = true",
                "limit.lease-ms = 900",
                "origins = https://c");

        Settings settings = read(
                Map.of(
                        "SEAMLINE_PORT",
                        "2",
                        "SEAMLINE_MAX_CONNECTIONS",
                        "2",
                        "SEAMLINE_CONFIG",
                        file,
                        "SEAMLINE_LIMIT_SURVEY_MS",
                        "70",
                        "SEAMLINE_DB",
                        "jdbc:postgresql://h/d?password=${x}=%n",
                        "PATH",
                        "/bin"),
                "--port",
                "3",
                "--origins",
                "https://a,https://b");

        assertThat(List.of(settings.port, settings.quotas.connections, settings.nodes, settings.gateways))
                .containsExactly(3, 2, 1, 7);
        assertThat(settings.guests).isTrue();
        assertThat(settings.origins).containsExactly("https://a", "https://b");
        assertThat(settings.db).isEqualTo("jdbc:postgresql://h/d?password=${x}=%n");
        assertThat(settings.limits.get(Limit.LEASE_MS)).isEqualTo(900);
        assertThat(settings.limits.get(Limit.SURVEY_MS)).isEqualTo(70);
        assertThat(read(Map.of("SEAMLINE_GUESTS", "false"), "--config", file).guests)
                .isFalse();
    }

    @Test
    void aMisspeltKeyIsNamedWithoutItsValue() throws IOException {
        String file = file("limit.leese-ms = 1");

        assertThatThrownBy(() -> read(Map.of(), "--dbb=secret")).hasMessage("--dbb is not a flag. Did you mean --db?");
        assertThatThrownBy(() -> read(Map.of("SEAMLINE_PROT", "1")))
                .hasMessageStartingWith(
                        "The environment has the unknown key SEAMLINE_PROT. Did you mean SEAMLINE_PORT?");
        assertThatThrownBy(() -> read(Map.of(), "--config", file))
                .hasMessage(file + ", line 1, has the unknown key limit.leese-ms. Did you mean limit.lease-ms?");
    }

    @Test
    void aWrongValueNamesWhereItCameFrom() {
        assertThatThrownBy(() -> read(Map.of("SEAMLINE_PORT", "many")))
                .hasMessageContainingAll("SEAMLINE_PORT", "many");
        assertThatThrownBy(() -> read(Map.of("SEAMLINE_GUESTS", "no"))).hasMessageContaining("SEAMLINE_GUESTS");
        assertThatThrownBy(() -> read(Map.of(), "--config", "missing.properties"))
                .hasMessageContaining("missing.properties");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--port=70000",
                "--nodes=0",
                "--actions-per-second=0",
                "--proxies=10.0.0.0/33",
                "--proxies=proxy.example",
                "--limit.lease-ms=0",
                "--origins=game.example",
                "--public-url=http://a",
                "--link-address=a:b",
                "--build="
            })
    void aWrongSettingIsRefusedBeforeAStoreIsMade(String flag) {
        assertThatThrownBy(() -> meadow(sqlite(folder)).flags(flag).start())
                .isInstanceOfSatisfying(
                        StartException.class, e -> assertThat(e.isUsage()).isTrue())
                .hasMessageContaining(flag.split("=")[0]);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aGameThatChecksNoTokensDoesNotListenBeyondLoopback() {
        assertThatThrownBy(meadow(sqlite(folder)).host("0.0.0.0")::start)
                .hasMessageContainingAll("--jwt-issuer", "authenticator", "--guests");
    }

    @Test
    void aTakenPortOrStoreIsRefusedAndLeavesNothingOpen() {
        String other = sqlite(folder.resolve("other"));
        try (Server first = meadow(sqlite(folder)).start()) {
            assertThatThrownBy(meadow(sqlite(folder))::start)
                    .isInstanceOf(StartException.class)
                    .hasMessageContaining("Another server");
            assertThatThrownBy(meadow(other).port(first.port())::start)
                    .isInstanceOf(StartException.class)
                    .hasMessageContaining("--port");
        }
        try (Server second = meadow(other).start()) {
            assertThat(second.isReady()).isTrue();
        }
    }
}
