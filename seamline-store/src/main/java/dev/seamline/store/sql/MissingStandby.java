package dev.seamline.store.sql;

import java.sql.SQLException;
import java.util.Optional;

/** Finds commits that wait for a synchronous standby. PostgreSQL lets them wait for good, and says nothing. */
final class MissingStandby {
    private static final String NO_RIGHT_STATE = "42501";

    /** By default any user may count the standbys, and see what its own sessions wait for. */
    private static final String QUERY = """
            SELECT format('Commits wait for a synchronous standby that is %s: synchronous_standby_names is %L, and'
                    || ' the number of connected standbys is %s, so bring the standby back or change that setting',
                CASE connected WHEN 0 THEN 'missing' ELSE 'missing or stalled' END,
                current_setting('synchronous_standby_names'), connected)
            FROM (SELECT count(*) AS connected FROM pg_stat_replication) standbys
            WHERE EXISTS (SELECT FROM pg_stat_activity WHERE datname = current_database()
                AND wait_event = 'SyncRep' AND query_start < clock_timestamp() - interval '1 s')""";

    private MissingStandby() {}

    /** A sentence without its full stop, if a commit has waited for a second. */
    static Optional<String> find(PostgresSession session) throws SQLException {
        try {
            return Optional.of(session.value(QUERY)).filter(sentence -> !sentence.isEmpty());
        } catch (SQLException e) {
            // It only explains a wait, so a user who may not look must get on without.
            if (NO_RIGHT_STATE.equals(e.getSQLState())) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
