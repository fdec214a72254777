package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.cli.chaos.Database;
import dev.seamline.store.JdbcStore;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OutboxCommandTest {
    /** More dead letters than one chunk holds, beside an event that waits, one that was delivered, and a call. */
    private static final List<String> BACKLOG = List.of(
            "INSERT INTO outbox_target VALUES ('sink:crm', 0), ('sink:old', 0), ('service:bank', 0)",
            """
            INSERT INTO outbox WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 1500)
            SELECT 'event:' || i, 'Dead', '{}', 0, 0 FROM n""",
            "INSERT INTO outbox_delivery SELECT id, 'sink:crm', 100, NULL, 'HTTP 500', NULL FROM outbox",
            "INSERT INTO outbox VALUES ('done', 'T', '{}', 0, 0), ('call:1', '(call)', '{}', 0, 0)",
            "INSERT INTO outbox_delivery (event, target, tries, due_at_ms) VALUES ('event:1', 'sink:old', 0, 0), ('call:1', 'service:bank', 1, 0)");

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anOperatorListsRedeliversAndForgetsBesideAnOpenStore(boolean postgres, @TempDir Path folder)
            throws SQLException {
        Assumptions.assumeTrue(!postgres || ThrowawayPostgres.availableForTests());
        try (Database database = new Database(postgres ? null : "jdbc:sqlite:" + folder.resolve("world.db"));
                JdbcStore held = JdbcStore.open(database.url(), 1);
                Connection connection = DriverManager.getConnection(database.url());
                Statement statement = connection.createStatement()) {
            for (String sql : BACKLOG) {
                statement.execute(sql);
            }
            Function<String, Run> outbox = words -> Run.of(
                    Stream.concat(Stream.of(("outbox " + words + " --json --db").split(" ")), Stream.of(database.url()))
                            .toArray(String[]::new));

            Run listed = outbox.apply("list --dead --limit 1").succeeded();
            assertThat(listed.out())
                    .contains(
                            "sink:crm: 0 waiting, 1,500 dead",
                            "event:1 to sink:crm: dead, tries 100, last problem: HTTP 500")
                    .doesNotContain("event:10 ");
            assertThat(listed.figure("waiting")).isEqualTo(2);

            assertThat(outbox.apply("redeliver --dead").succeeded().figure("deliveries"))
                    .isEqualTo(1_500);
            assertThat(outbox.apply("redeliver done --to crm").succeeded().figure("deliveries"))
                    .isOne();
            assertThat(outbox.apply("forget old").succeeded().figure("deliveries"))
                    .isOne();
            assertThat(held.deliveries().claim("sink:crm", 2_000, 60_000))
                    .hasSize(1_501)
                    .allMatch(delivery -> delivery.tries() == 1);
            assertThat(outbox.apply("list").succeeded().figure("waiting")).isEqualTo(1_502);

            assertThat(outbox.apply("redeliver call:1").err()).contains("A call cannot be sent again");
            assertThat(outbox.apply("redeliver unheard").status()).isOne();
            assertThat(outbox.apply("list --to old").err()).contains("knows no target old");
            assertThat(outbox.apply("forget bank").status()).isEqualTo(2);
        }
    }
}
