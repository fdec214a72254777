package dev.seamline.store.sql;

import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection per call in flight. Unlike a general pool it never waits or backs off: while the database is away a
 * call fails at once, and the first call after its return works.
 */
final class Connections implements AutoCloseable {
    interface Work {
        void run(Connection connection) throws SQLException;
    }

    static final int CALL_TIMEOUT_S = 15;

    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

    private final DataSource source;
    private final String setUp;
    private final Deque<Connection> idle = new ConcurrentLinkedDeque<>();
    private final Map<Connection, Long> busySinceNs = new ConcurrentHashMap<>();
    private final ScheduledThreadPoolExecutor watchdog = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "seamline-store-watchdog");
        thread.setDaemon(true);
        return thread;
    });

    @SuppressWarnings("FutureReturnValueIgnored") // The task throws nothing, and ends with the executor.
    Connections(DataSource source, String setUp) {
        this.source = source;
        this.setUp = setUp;
        watchdog.scheduleWithFixedDelay(this::dropOverdue, 1, 1, TimeUnit.SECONDS);
    }

    /** Lends a connection. If the work fails, its transaction is rolled back. */
    void use(Work work) throws SQLException {
        if (watchdog.isShutdown()) {
            throw new SQLException("The store is closed");
        }
        Connection pooled = idle.pollFirst();
        Connection connection = pooled == null ? connect() : pooled;
        busySinceNs.put(connection, System.nanoTime());
        boolean sound = false;
        try {
            work.run(connection);
            sound = true;
        } catch (SQLException | RuntimeException e) {
            sound = rolledBack(connection, e);
            throw e;
        } finally {
            busySinceNs.remove(connection);
            idle.addFirst(connection);
            // What broke one connection has most likely broken the idle ones too.
            if (!sound || watchdog.isShutdown()) {
                dropIdle();
            }
        }
    }

    private Connection connect() throws SQLException {
        Connection connection = source.getConnection();
        try (Statement statement = connection.createStatement()) {
            statement.execute(setUp);
            return connection;
        } catch (SQLException e) {
            drop(connection);
            throw e;
        }
    }

    private static boolean rolledBack(Connection connection, Exception cause) {
        try (Statement statement = connection.createStatement()) {
            statement.execute("ROLLBACK");
            return true;
        } catch (SQLException e) {
            cause.addSuppressed(e);
            return false;
        }
    }

    /** A socket's timeout covers only reading, and a write to a frozen database would block for good. */
    private void dropOverdue() {
        busySinceNs.forEach((connection, sinceNs) -> {
            if (System.nanoTime() - sinceNs > TimeUnit.SECONDS.toNanos(CALL_TIMEOUT_S)) {
                drop(connection);
            }
        });
    }

    private void dropIdle() {
        for (Connection connection = idle.pollFirst(); connection != null; connection = idle.pollFirst()) {
            try {
                connection.close();
            } catch (SQLException e) {
                LOG.debug("A connection did not close.", e);
            }
        }
    }

    private static void drop(Connection connection) {
        try {
            connection.abort(Runnable::run);
        } catch (SQLException e) {
            LOG.debug("A connection did not abort.", e);
        }
    }

    @Override
    public void close() {
        watchdog.shutdownNow();
        busySinceNs.keySet().forEach(Connections::drop);
        dropIdle();
    }
}
