package dev.seamline.store.sql;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps a store away from a pooler that shares sessions among its clients. The store's durability, its plans, its
 * migration lock and the name by which a dead server is known all belong to a session.
 */
final class Pooler {
    /** Marks a session as set up. */
    static final String MARK = "SET seamline.ready = on";

    /** Fails in any other session. Every transaction through a pooler starts with it, since a mode can be changed. */
    static final String GUARD = "SELECT current_setting('seamline.ready')::boolean";

    /** The mark was never set or has been reset; a prepared statement is missing or is there already. */
    private static final Set<String> OTHER_SESSION_STATES = Set.of("42704", "22P02", "26000", "42P05");

    private static final String SHARED = "The store's URL leads to a connection pooler in transaction or statement"
            + " mode, such as PgBouncer, which would lose the store's settings and locks, so use the database's direct"
            + " URL or a pooler in session mode";

    private static final int ROUNDS = 4;

    private Pooler() {}

    /**
     * In session mode, two clients each keep a server process of their own. Otherwise they meet in one, if the pool has
     * only one or hands out the last used, or one of them changes process, if the pool goes round.
     */
    static void requireSessionMode(PostgresSession session) throws SQLException {
        try (PostgresSession other = second(session)) {
            for (PostgresSession client : List.of(session, other)) {
                // Some proxies give a client a session of its own once it has set something. Nothing reads this.
                client.execute("SET seamline.pinned = on");
            }
            Map<String, PostgresSession> clientOfProcess = new HashMap<>();
            for (int round = 0; round < ROUNDS; round++) {
                for (PostgresSession client : List.of(session, session, other, other)) {
                    PostgresSession earlier = clientOfProcess.put(client.value("SELECT pg_backend_pid()"), client);
                    if ((earlier != null && !earlier.equals(client)) || clientOfProcess.size() > 2) {
                        throw new SQLException(SHARED, Hosts.UNFIT_STATE);
                    }
                }
            }
        }
    }

    private static PostgresSession second(PostgresSession session) throws SQLException {
        try {
            return session.instance.host().probe();
        } catch (SQLException e) {
            throw new SQLException(
                    "The connection pooler gave no second connection, so raise its pool's size",
                    Hosts.EXPLAINED_STATE,
                    e);
        }
    }

    /** Whether a failure may mean that the pooler has moved its client to another server process. */
    static boolean mayHaveMoved(PostgresSession session, SQLException failure) {
        return session.pooled && OTHER_SESSION_STATES.contains(String.valueOf(failure.getSQLState()));
    }
}
