package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.client.SeamlineClient;
import dev.seamline.protocol.Json;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import dev.seamline.server.ServerBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The support commands, for a player of many chunks. */
class LargePlayerSupportTest {
    private static final int CARDS = 2_000;

    record Collector(List<String> diary) {}

    record Card(int number) {}

    record Collect() {}

    private static final Game GAME = Game.define("cards", rules -> {
        rules.record(Card.class);
        rules.player(Collector.class, id -> new Collector(List.of())).onAction(Collect.class, (me, collect) -> {
            for (int number = 0; number < CARDS; number++) {
                me.state().diary().add(me.wallet().mint(new Card(number)));
                me.emit(new Card(number));
            }
        });
    });

    @Test
    void itIsShownExportedAuditedAndErased(@TempDir Path folder) throws IOException {
        String url = "jdbc:sqlite:" + folder.resolve("cards.db");
        ServerBuilder builder = Seamline.server(GAME).db(url).port(0).apiToken("secret");
        try (Server server = builder.authenticator(Optional::of).start();
                SeamlineClient ada = SeamlineClient.builder(server.uri(), "ada").connect()) {
            ada.act(new Collect()).join();
            List<String> cards =
                    ada.status().orElseThrow().state(Collector.class).diary();
            String last = cards.get(CARDS - 1);

            assertThat(Run.of("player", "show", "ada", "--db", url).succeeded().out())
                    .contains(cards.get(0), last);
            assertThat(Run.of("item", "history", last, "--db", url).succeeded().out())
                    .contains("is now with player/ada");
            JsonNode export = Json.STRICT.readTree(
                    Run.of("player", "export", "ada", "--db", url).succeeded().out());
            assertThat(export.get("ledger")).hasSize(CARDS);
            assertThat(export.at("/entities/0/state/diary")).hasSize(CARDS);
            Run.of("audit", "--db", url).succeeded();

            Path token = Files.writeString(folder.resolve("token"), "secret");
            Run.of(
                            "player",
                            "erase",
                            "ada",
                            "--yes",
                            "--url=http://127.0.0.1:" + server.port(),
                            "--token-file=" + token)
                    .succeeded();
            assertThat(Run.of("player", "export", "ada", "--db", url).err()).contains("holds nothing of player/ada");
            Run.of("audit", "--db", url).succeeded();
        }
    }
}
