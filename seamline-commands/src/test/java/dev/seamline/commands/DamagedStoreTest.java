package dev.seamline.commands;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Json;
import dev.seamline.server.Seamline;
import dev.seamline.server.ServerBuilder;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Collection;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands print of rows that were written behind the store's back. */
class DamagedStoreTest {
    record Hero() {}

    private static final Game GAME = Game.define(
            "bags", rules -> rules.player(Hero.class, id -> new Hero()).bag(2));

    @TempDir
    static Path folder;

    private static String db() {
        return "jdbc:sqlite:" + folder.resolve("world.db");
    }

    private static ServerBuilder server() {
        return Seamline.server(GAME).db(db()).port(0);
    }

    @BeforeAll
    static void fill() throws SQLException {
        server().start().close();
        try (Connection connection = DriverManager.getConnection(db());
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    INSERT INTO entity_row (id, epoch, version, state_version, wallet, pending, runtime) VALUES
                    ('player/ada', 1, 1, 1, '{"a":1}', '{}', '{}'),
                    ('player/\u001b[2Jeve\nNo violations.', 1, 1, 1, '{"a":1}', '{}', '{}')""");
            for (String asset : List.of("b", "c")) {
                statement.execute(
                        "INSERT INTO message (receiver, origin, number, sender, kind, goods, hops, wake_at_ms)"
                                + " VALUES ('player/ada', 1, unicode('%1$s'), 'player/ada', 'REWARD', '%2$s', 0, 1)"
                                        .formatted(asset, Json.STRICT.writeValueAsString(Goods.of(asset, 1))));
            }
        }
    }

    @Test
    void aNameInAViolationForgesNoLine() {
        String text =
                Ran.inThisJvm(GameCommands.of(server()), "audit").exitedWith(1).text();

        assertThat(text).contains("[2Jeve").doesNotContain("\u001b", "\nNo violations.");
    }

    @Test
    void whatWaitsForRoomFollowsTheGamesBagAndTheServersLimit() {
        assertThat(pendingOfAda(server())).containsExactly("c");
        assertThat(pendingOfAda(server().limit(Limit.WALLET_ASSETS, 1))).containsExactly("b", "c");
    }

    private static Collection<String> pendingOfAda(ServerBuilder server) {
        return Ran.inThisJvm(GameCommands.of(server), "player", "show", "ada", "--json")
                .exitedWith(0)
                .json()
                .requiredAt("/wallet/pending")
                .propertyNames();
    }
}
