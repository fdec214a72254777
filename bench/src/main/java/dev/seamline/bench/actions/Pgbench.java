package dev.seamline.bench.actions;

import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The baseline: one prepared statement for each action, straight from pgbench, with no game server or socket to a player. */
final class Pgbench {
    private static final String DROP = "DROP SCHEMA IF EXISTS seamline_baseline CASCADE";

    private static final String CREATE = """
            CREATE SCHEMA seamline_baseline;
            CREATE TABLE seamline_baseline.player (
                id bigint PRIMARY KEY, epoch bigint, last_action bigint, coins bigint, state text) WITH (fillfactor = 45);
            CREATE TABLE seamline_baseline.ledger (
                id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, player bigint, action bigint, asset text, amount bigint);
            INSERT INTO seamline_baseline.player SELECT i, 1, 0, 0, repeat('x', $bytes) FROM generate_series(1, $players) i;
            ANALYZE seamline_baseline.player""";

    private static final String SCRIPT = """
            \\set player random(1, $players)
            \\set noise random(1000000000, 9999999999)
            WITH changed AS (
                UPDATE seamline_baseline.player
                SET state = repeat(:noise, $bytes / 10), coins = coins + 1, last_action = last_action + 1
                WHERE id = :player AND epoch = 1 RETURNING id, last_action)
            INSERT INTO seamline_baseline.ledger (player, action, asset, amount)
            SELECT id, last_action, 'coin', 1 FROM changed;
            """;

    private static final Pattern RATE = Pattern.compile("(?m)^tps = ([0-9.]+)");

    private Pgbench() {}

    static double perSecond(String url, int players, int connections, int seconds) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection(url);
                Statement statement = connection.createStatement()) {
            statement.execute(DROP + ';' + fill(CREATE, players));
            try {
                return run(url, fill(SCRIPT, players), connections, seconds);
            } finally {
                statement.execute(DROP);
            }
        }
    }

    private static double run(String url, String script, int connections, int seconds) throws IOException {
        int threads = Math.min(connections, Math.max(1, Runtime.getRuntime().availableProcessors() / 2));
        ProcessBuilder command = new ProcessBuilder(
                        ThrowawayPostgres.binary("pgbench").toString(),
                        "--no-vacuum",
                        "--protocol=prepared",
                        "--file=-",
                        "--client=" + connections,
                        "--jobs=" + threads,
                        "--time=" + seconds)
                .redirectErrorStream(true);
        // Other users can read a command line, and the URL may hold a password.
        command.environment().put("PGDATABASE", url.substring("jdbc:".length()));
        Process process = command.start();
        try (OutputStream in = process.getOutputStream()) {
            in.write(script.getBytes(StandardCharsets.UTF_8));
        }
        String report = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        Matcher rate = RATE.matcher(report);
        if (process.onExit().join().exitValue() != 0 || !rate.find()) {
            throw new CommandFailedException(
                    "pgbench failed (" + report.lines().findFirst().orElse("") + "), so mend that or add --no-peers.");
        }
        return Double.parseDouble(rate.group(1));
    }

    private static String fill(String sql, int players) {
        return sql.replace("$players", "" + players).replace("$bytes", "" + Mine.STATE_BYTES);
    }
}
