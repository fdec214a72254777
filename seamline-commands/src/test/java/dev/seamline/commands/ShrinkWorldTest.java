package dev.seamline.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.server.Seamline;
import dev.seamline.server.ServerBuilder;
import dev.seamline.server.StartException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** A smaller world before its deployment and at its start. */
class ShrinkWorldTest {
    record Hero() {}

    @TempDir
    Path folder;

    private String db() {
        return "jdbc:sqlite:" + folder.resolve("world.db");
    }

    private ServerBuilder server(double width) {
        Game game = Game.define("saga", rules -> {
            rules.world(width, 100);
            rules.player(Hero.class, id -> new Hero());
        });
        return Seamline.server(game).db(db()).port(0);
    }

    private Ran run(double width, String... args) {
        return Ran.inThisJvm(GameCommands.of(server(width)), args);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBuildThatWouldMoveBodiesFailsTheCheckAndStartsOnlyWhenThatIsMeant(boolean onRecord) throws SQLException {
        server(2_000).start().close();
        try (Connection connection = DriverManager.getConnection(db());
                Statement statement = connection.createStatement()) {
            statement.execute("""
                    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500)
                    INSERT INTO entity_row (id, epoch, version, state, state_version, wallet, pending, runtime)
                    SELECT 'player/p' || i, 1, 1, '{}', 1, '{}', '{}', '{"position":{"x":' || i || ',"y":5,"z":0}}' FROM n""");
            if (!onRecord) {
                statement.execute("DELETE FROM record_shape");
            }
        }
        run(1_500, "check").exitedWith(0);

        JsonNode found = run(400, "check", "--json").exitedWith(1).json();
        assertThat(found.get("moved").asInt()).isEqualTo(1_100);
        assertThat(found.get("moves").size()).isEqualTo(1_000);
        assertThatThrownBy(() -> server(400).start())
                .isInstanceOf(StartException.class)
                .hasMessageContainingAll("--shrink-world", "to (400.0, 5.0)", "And 1080 more");

        run(400, "check", "--shrink-world").exitedWith(0);
        server(400).flags("--shrink-world").start().close();
        server(400).start().close();
        run(400, "check").exitedWith(0);
        run(300, "check").exitedWith(1);
    }
}
