package dev.seamline.commands;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.api.Rules;
import dev.seamline.server.Seamline;
import dev.seamline.server.Server;
import dev.seamline.server.ServerBuilder;
import dev.seamline.server.StartException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A new build before its deployment and at its start, on a store with shapes and on one from before them. */
class CheckTest {
    static final class Was {
        enum Rank {
            NOVICE
        }

        record Hero(int gold, List<String> tags, Rank rank) {}

        record Sword(int damage) {}
    }

    record Renamed(int coins, List<String> tags, Was.Rank rank) {}

    record AsSet(int gold, Set<String> tags, Was.Rank rank) {}

    record Recruited(int gold, List<String> tags, Rank rank) {}

    enum Rank {
        RECRUIT
    }

    private static final int PLAYERS = 2_000;
    private static final Game FIRST = game(Was.Hero.class, rules -> rules.record(Was.Sword.class));

    @TempDir
    Path folder;

    private static Game game(Class<? extends Record> hero, Consumer<Rules> more) {
        return Game.define("saga", rules -> {
            rules.player(hero, id -> null);
            more.accept(rules);
        });
    }

    private static Game withSwords(Class<? extends Record> hero) {
        return game(hero, rules -> rules.record(Was.Sword.class));
    }

    private String db() {
        return "jdbc:sqlite:" + folder.resolve("world.db");
    }

    private ServerBuilder server(Game game) {
        return Seamline.server(game).db(db()).port(0);
    }

    private Ran check(Game game) {
        return Ran.inThisJvm(GameCommands.of(server(game)), "check", "--json");
    }

    private void sql(String text) throws SQLException {
        try (Connection connection = DriverManager.getConnection(db());
                Statement statement = connection.createStatement()) {
            statement.execute(text);
        }
    }

    @BeforeEach
    void fill() throws SQLException {
        server(FIRST).start().close();
        sql("""
                WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < %d)
                INSERT INTO entity_row (id, epoch, version, state, state_version, wallet, pending, runtime)
                SELECT 'player/p' || i, 1, 1, '{"gold":' || i || ',"tags":["x","x"],"rank":"NOVICE"}', 1, '{}', '{}',
                    '{"items":{"item:Sword:1":{"type":"Sword","version":1,"json":"{\\"damage\\":7}"}}}' FROM n""".formatted(PLAYERS));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aBuildThatWouldMisreadIsNamedByTheCheckAndDoesNotStart(boolean hasShapes) throws SQLException {
        if (!hasShapes) {
            sql("DELETE FROM record_shape");
        }
        Map<String, Game> builds = Map.of(
                "renameFrom(1, \"gold\", \"coins\")", withSwords(Renamed.class),
                "retypeFrom(1, \"tags\")", withSwords(AsSet.class),
                "renameFrom(1, Rank.class, \"NOVICE\", ", withSwords(Recruited.class),
                "@RecordName(\"Sword\")", game(Was.Hero.class, rules -> {}));

        builds.forEach((cure, build) -> {
            assertThat(check(build).exitedWith(1).json().get("problems").get(0).asString())
                    .contains(cure);
            assertThatThrownBy(() -> server(build).start())
                    .isInstanceOf(StartException.class)
                    .hasMessageContainingAll(cure, "rm '" + folder.resolve("world.db") + "'");
        });

        assertThat(check(FIRST).exitedWith(0).json().get("rows").asInt()).isEqualTo(PLAYERS);
        server(FIRST).start().close();
        assertThat(check(withSwords(Renamed.class)).exitedWith(1).text()).doesNotContain("player/p1");
    }

    @Test
    void theCommandThatARefusalOffersStartsANewWorld() throws IOException {
        assertThatThrownBy(() -> server(withSwords(Renamed.class)).start()).isInstanceOf(StartException.class);

        Files.delete(folder.resolve("world.db"));

        server(withSwords(Renamed.class)).start().close();
        assertThat(check(withSwords(Renamed.class))
                        .exitedWith(0)
                        .json()
                        .get("rows")
                        .asInt())
                .isZero();
    }

    @Test
    void theCheckRunsEachUpgradeBesideTheServerAndChangesNothing() {
        Game next = game(Renamed.class, rules -> {
            rules.record(Was.Sword.class);
            rules.record(Renamed.class)
                    .version(2)
                    .upgradeFrom(
                            1, Was.Hero.class, old -> new Renamed(100 / (old.gold() % 1_000), old.tags(), old.rank()));
        });

        Server running = server(FIRST).start();
        Ran ran = check(next);
        running.close();

        assertThat(ran.exitedWith(1).json().get("warnings").get(0).asString())
                .contains("player/p1000", "and 1 more", "by zero");
        check(withSwords(Was.Hero.class)).exitedWith(0);
    }
}
