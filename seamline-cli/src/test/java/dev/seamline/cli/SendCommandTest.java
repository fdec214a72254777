package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SendCommandTest {
    record Hero(long level) {}

    record Promote(long levels) {}

    private static final Game GAME = Game.define(
            "ranks",
            rules -> rules.player(Hero.class, id -> new Hero(1)).onCommand(Promote.class, (hero, promote) -> {
                hero.set(new Hero(hero.state().level() + promote.levels()));
                hero.reply(hero.state());
            }));

    @Test
    void anOperatorSendsACommandOnceAndReadsItsReply(@TempDir Path folder) throws IOException {
        String token = "--token-file=" + Files.writeString(folder.resolve("token"), "secret");
        try (Server server = Seamline.server(GAME)
                .db("jdbc:sqlite:" + folder.resolve("world.db"))
                .port(0)
                .apiToken("secret")
                .start()) {
            String at = "--url=http://127.0.0.1:" + server.port();
            String key = "--key=ticket 7/ü";

            for (int i = 0; i < 2; i++) {
                Run sent = Run.of("send", "player/a b", "Promote", "{\"levels\": 9007199254740992}", key, at, token);
                assertThat(sent.succeeded().out()).contains("It replied {\"level\":9007199254740993}");
            }

            Run misspelt = Run.of("send", "player/ada", "Promote", "{\"level\": 2}", key, at, token);
            assertThat(misspelt.status()).isEqualTo(1);
            assertThat(misspelt.err()).contains("fields.level");
            assertThat(Run.of("send", "player/ada", "Promote", "{levels", key, at, token)
                            .status())
                    .isEqualTo(2);
        }
    }
}
