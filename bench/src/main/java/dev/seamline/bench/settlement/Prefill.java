package dev.seamline.bench.settlement;

import dev.seamline.cli.chaos.Database;
import dev.seamline.store.JdbcStore;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;

/** Gives a new store its players, and a history that the audit accepts. */
final class Prefill {
    private static final String COUNT =
            "WITH RECURSIVE n (i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM n WHERE i + 1 < $count) ";

    /** Row i pays player i modulo the players, so each player's history is spread over the whole ledger. */
    private static final String LEDGER = """
            INSERT INTO ledger (to_account, asset, amount, node, operation, rule, at_ms)
            SELECT 'player/p' || (i % $players), 'coin', 1, 0, 'message:0:' || i, 'Prefill', 0 FROM n""";

    private static final String PLAYERS = """
            INSERT INTO entity_row (id, epoch, version, state, state_version, wallet, pending, runtime)
            SELECT 'player/p' || i, 1, 1, '{}', 1,
                   CASE WHEN i < $rows THEN '{"coin":' || (($rows - i - 1) / $players + 1) || '}' ELSE '{}' END, '{}', '{}'
            FROM n""";

    private Prefill() {}

    /** A store that has been filled or used is left as it is. Returns the rows of its ledger. */
    static long fill(Database database, int players, int rows) throws SQLException {
        JdbcStore.open(database.url(), 0).close();
        try (Connection connection = DriverManager.getConnection(database.url());
                Statement statement = connection.createStatement()) {
            if (number(statement, "SELECT count(*) FROM entity") == 0) {
                connection.setAutoCommit(false);
                statement.execute(sql(PLAYERS, players, players, rows));
                if (rows > 0) {
                    statement.execute(sql(LEDGER, rows, players, rows));
                }
                connection.setAutoCommit(true);
                if (database.isPostgres()) {
                    // Or else this work would fall into the measurement.
                    statement.execute("VACUUM ANALYZE ledger, entity_row");
                    statement.execute("CHECKPOINT");
                }
            }
            return number(statement, "SELECT coalesce(max(id), 0) FROM ledger");
        }
    }

    private static String sql(String insert, int count, int players, int rows) {
        return (COUNT + insert)
                .replace("$count", "" + count)
                .replace("$players", "" + players)
                .replace("$rows", "" + rows);
    }

    private static long number(Statement statement, String query) throws SQLException {
        try (ResultSet row = statement.executeQuery(query)) {
            row.next();
            return row.getLong(1);
        }
    }
}
