package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.client.SeamlineClient;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TimerCommandTest {
    record Hero() {}

    private static final Game GAME = Game.define(
            "bells",
            rules -> rules.player(Hero.class, id -> new Hero()).onSpawn(hero -> {
                throw new IllegalStateException("The bell is cracked.");
            }));

    @Test
    void anOperatorListsRetriesAndDiscardsAFailedTimer(@TempDir Path folder) throws IOException {
        String url = "jdbc:sqlite:" + folder.resolve("world.db");
        String db = "--db=" + url;
        String token = "--token-file=" + Files.writeString(folder.resolve("token"), "secret");
        try (Server server = Seamline.server(GAME)
                        .db(url)
                        .port(0)
                        .authenticator(Optional::of)
                        .apiToken("secret")
                        .start();
                SeamlineClient ada = SeamlineClient.builder(server.uri(), "ada").connect()) {
            String at = "--url=http://127.0.0.1:" + server.port();
            ada.ready().join();
            assertThat(Run.of("timer", "list", db).succeeded().out()).contains("player/ada keeps timer 1, (spawn)");

            Run audit = Run.of("audit", db);
            assertThat(audit.status()).isEqualTo(1);
            assertThat(audit.out()).contains("player/ada keeps timer 1", "The bell is cracked.");
            Run retry = Run.of("timer", "retry", "player/ada", "1", at, token);
            assertThat(retry.status()).isEqualTo(1);
            assertThat(retry.err()).contains("The bell is cracked.");

            Run.of("timer", "discard", "player/ada", "1", at, token).succeeded();
            assertThat(Run.of("timer", "list", "player/ada", db).succeeded().out())
                    .contains("No failed timer");
            Run.of("audit", db).succeeded();
        }
    }
}
