package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.client.SeamlineClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The examples of docs/configuration.md. */
class ManualExampleTest {
    private final Game game = Meadow.game();
    private final Authenticator accounts = token -> Optional.of("name-of-" + token);

    @Test
    void anEmbeddedServerServesAndStops(@TempDir Path folder) {
        String url = TestServers.sqlite(folder);

        try (Server server = Seamline.server(game).db(url).port(0).start();
                SeamlineClient client = SeamlineClient.connect(server.uri(), "ada")) {
            client.ready().join();
        }

        assertThat(TestServers.sql(url, "SELECT count(*) FROM entity WHERE id LIKE 'player/guest-%'"))
                .isEqualTo("1");
    }

    @Test
    void anAuthenticatorRulesOutGuests() {
        ServerBuilder builder = Seamline.server(game).authenticator(accounts::playerOf);

        assertThatThrownBy(builder.guests(true)::start).hasMessageContaining("leave out --guests");
    }

    @Test
    void theManualListsEveryFlag() throws IOException {
        assertThat(Files.readString(Path.of("../docs/configuration.md"))
                        + Files.readString(Path.of("../docs/login.md"))
                        + Files.readString(Path.of("../docs/limits.md")))
                .contains(new CommandLine(new Settings())
                        .getCommandSpec().optionsMap().keySet().stream()
                                .map(flag -> "`" + flag + "`")
                                .toList());
    }
}
