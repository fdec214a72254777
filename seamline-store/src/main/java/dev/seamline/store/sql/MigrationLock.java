package dev.seamline.store.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.locks.LockSupport;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Lets one server at a time migrate a PostgreSQL store. A migration may work for as long as it needs, but each wait,
 * for this lock or within the migration, is logged and has a limit.
 */
final class MigrationLock implements AutoCloseable {
    interface Migration {
        void run(DataSource source) throws SQLException;
    }

    static final int WAIT_S = 300;

    private static final long KEY = 0x5EA3_11FEL;
    private static final long POLL_MS = 100;
    private static final long WATCH_MS = 500;
    private static final int REPORT_S = 5;
    private static final String APPLICATION = "seamline-migration";
    private static final Logger LOG = LoggerFactory.getLogger(MigrationLock.class);

    private static final String DESCRIBE = """
            SELECT string_agg(format('process %s (%L, of user %s at %s)',
                pid, application_name, usename, coalesce(host(client_addr), 'an unknown address')), ', ')
            FROM pg_stat_activity WHERE pid IN\s""";

    private static final String HOLDER = DESCRIBE + """
            (SELECT pid FROM pg_locks JOIN pg_database d ON d.oid = database AND d.datname = current_database()
            WHERE locktype = 'advisory' AND granted AND classid = 0 AND objsubid = 1 AND objid =\s""" + KEY + ')';

    private static final String MIGRATING =
            " FROM pg_stat_activity WHERE datname = current_database() AND application_name = '" + APPLICATION + "'";

    private static final String BLOCKERS = DESCRIBE + "(SELECT unnest(pg_blocking_pids(pid))" + MIGRATING + ')';

    private final PostgresSession session;
    private final int waitS;
    private final List<PostgresSession> migrating = new CopyOnWriteArrayList<>();
    private volatile @Nullable SQLException givenUp;
    private @Nullable Wait wait;

    /** Waits for the lock, which this session then holds. */
    MigrationLock(PostgresSession session, int waitS) throws SQLException {
        this.session = session;
        this.waitS = waitS;
        Wait forLock = new Wait();
        while (!session.value("SELECT pg_try_advisory_lock(" + KEY + ")::text").equals("true")) {
            String holder = session.value(HOLDER);
            if (!holder.isEmpty()) {
                forLock.goOn(
                        "The store's migration lock is held by " + holder
                                + ", so let that server finish, or end the process with pg_terminate_backend",
                        waitS);
            }
            LockSupport.parkNanos(MILLISECONDS.toNanos(POLL_MS));
        }
    }

    private static final class Wait {
        private final long startNs = System.nanoTime();
        private long reportAtS = 1;

        void goOn(String trouble, int limitS) throws SQLException {
            long waitedS = NANOSECONDS.toSeconds(System.nanoTime() - startNs);
            if (waitedS >= limitS) {
                throw new SQLException(trouble + ". The start gave up after " + limitS + " s", Hosts.EXPLAINED_STATE);
            }
            if (waitedS >= reportAtS) {
                reportAtS = waitedS + REPORT_S;
                LOG.warn("{}. The start has waited {} s of at most {}.", trouble, waitedS, limitS);
            }
        }
    }

    /** Runs a migration on connections with no timeout, and watches it through the one that holds the lock. */
    void run(Migration migration) throws SQLException {
        ScheduledExecutorService watcher = Executors.newSingleThreadScheduledExecutor();
        try {
            Future<?> unused = watcher.scheduleWithFixedDelay(this::watch, WATCH_MS, WATCH_MS, MILLISECONDS);
            migration.run(new Source());
        } catch (SQLException | RuntimeException e) {
            throwIfGivenUp();
            throw e;
        } finally {
            watcher.shutdown();
        }
    }

    private void throwIfGivenUp() throws SQLException {
        SQLException why = givenUp;
        if (why != null) {
            throw why;
        }
    }

    @SuppressWarnings("serial") // It is never serialized.
    private final class Source extends PGSimpleDataSource {
        @Override
        public Connection getConnection() throws SQLException {
            PostgresSession patient = session.instance.host().logIn(APPLICATION);
            migrating.add(patient);
            throwIfGivenUp();
            patient.connection.setNetworkTimeout(Runnable::run, 0);
            return patient.connection;
        }
    }

    private void watch() {
        try {
            Optional<String> standby = MissingStandby.find(session);
            String blockers = session.value(BLOCKERS);
            if (standby.isEmpty() && blockers.isEmpty()) {
                wait = null;
                return;
            }
            Wait current = wait == null ? new Wait() : wait;
            wait = current;
            int callTimeoutS = session.instance.host().callTimeoutS;
            current.goOn(
                    standby.orElse("The migration needs tables that are in use by " + blockers
                            + ", so let that finish, or end it with pg_terminate_backend"),
                    standby.isPresent() && callTimeoutS > 0 ? Math.min(callTimeoutS, waitS) : waitS);
        } catch (SQLException e) {
            giveUp(e);
        }
    }

    private void giveUp(SQLException why) {
        if (givenUp != null) {
            return;
        }
        givenUp = why;
        try {
            // A session that waits does not notice that its client has gone, and would keep its locks.
            session.execute("SELECT pg_terminate_backend(pid)" + MIGRATING);
        } catch (SQLException e) {
            LOG.debug("The migration's sessions were not ended.", e);
        }
        migrating.forEach(patient -> patient.cut("The migration was given up"));
    }

    /** A pooler may keep the server's process, and its locks, when the connection closes. */
    @Override
    public void close() throws SQLException {
        migrating.forEach(PostgresSession::close);
        session.execute("SELECT pg_advisory_unlock(" + KEY + ")");
    }
}
