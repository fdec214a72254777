package dev.seamline.store.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import java.sql.SQLException;
import java.util.Deque;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One connection per call in flight. Unlike a general pool it never waits or backs off: while the database is away a
 * call fails at once, and the first call after its return works.
 */
final class Connections implements AutoCloseable {
    interface Work {
        void run(PostgresSession session) throws SQLException;
    }

    /** A call that takes this long starts a look at the hosts, and another as often while it lasts. */
    private static final long SLOW_MS = 400;

    private static final long WARN_EVERY_NS = SECONDS.toNanos(10);
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);

    private static final class Call {
        volatile long sinceNs = System.nanoTime();
        volatile @Nullable PostgresSession session;
    }

    private final Hosts hosts;
    private final String setUp;
    private final Deque<PostgresSession> idle = new ConcurrentLinkedDeque<>();
    private final Set<Call> calls = ConcurrentHashMap.newKeySet();
    private final ScheduledThreadPoolExecutor watchdog = new ScheduledThreadPoolExecutor(1, task -> {
        Thread thread = new Thread(task, "seamline-store-watchdog");
        thread.setDaemon(true);
        return thread;
    });
    private long warnedAtNs = System.nanoTime() - WARN_EVERY_NS;

    @SuppressWarnings("FutureReturnValueIgnored") // The task throws nothing, and ends with the executor.
    Connections(Hosts hosts, String setUp) {
        this.hosts = hosts;
        this.setUp = setUp + ';' + Pooler.MARK;
        watchdog.scheduleWithFixedDelay(this::watch, SLOW_MS, SLOW_MS, MILLISECONDS);
    }

    /** Lends a connection. If the work fails, its transaction is rolled back. */
    void use(Work work) throws SQLException {
        if (watchdog.isShutdown()) {
            throw new SQLException("The store is closed");
        }
        // Its thread may have ended for lack of memory.
        watchdog.prestartCoreThread();
        Call call = new Call();
        calls.add(call);
        try {
            run(work, lend(call));
        } catch (SQLException e) {
            throw explained(e, call);
        } finally {
            calls.remove(call);
        }
    }

    private PostgresSession lend(Call call) throws SQLException {
        for (PostgresSession session = idle.pollFirst(); session != null; session = idle.pollFirst()) {
            if (session.whyCut() == null) {
                call.session = session;
                return session;
            }
        }
        PostgresSession session = hosts.connect();
        call.sinceNs = System.nanoTime();
        call.session = session;
        try {
            session.execute(setUp);
            return session;
        } catch (SQLException e) {
            session.close();
            throw e;
        }
    }

    private void run(Work work, PostgresSession session) throws SQLException {
        boolean sound = false;
        try {
            work.run(session);
            sound = true;
        } catch (SQLException | RuntimeException e) {
            if (e instanceof SQLException failure && Pooler.mayHaveMoved(session, failure)) {
                hosts.doubtPooler(session);
            } else {
                sound = rolledBack(session, e);
            }
            throw e;
        } finally {
            if (sound) {
                idle.addFirst(session);
            } else {
                // Not by way of the idle ones, where another call could take up its open transaction.
                session.close();
            }
            // What broke one connection has most likely broken the idle ones too.
            if (!sound || watchdog.isShutdown()) {
                dropIdle();
            }
        }
    }

    private static boolean rolledBack(PostgresSession session, Exception cause) {
        try {
            session.execute("ROLLBACK");
            return true;
        } catch (SQLException e) {
            cause.addSuppressed(e);
            return false;
        }
    }

    /** The driver knows only that a socket has closed, or that a lock was not to be had. */
    private SQLException explained(SQLException failure, Call call) {
        PostgresSession session = call.session;
        if (session == null || !String.valueOf(failure.getSQLState()).matches("08...|55P03")) {
            return failure;
        }
        return hosts.missingStandby()
                .or(() -> Optional.ofNullable(session.whyCut()))
                .or(() -> isOverdue(call) ? Optional.of(overdue()) : Optional.empty())
                .map(why -> new SQLException(why, failure.getSQLState(), failure))
                .orElse(failure);
    }

    private void watch() {
        try {
            if (calls.stream().anyMatch(call -> System.nanoTime() - call.sinceNs > MILLISECONDS.toNanos(SLOW_MS))) {
                hosts.investigate();
            }
            hosts.missingStandby().ifPresent(this::warn);
            // A socket's timeout covers only reading, and a write to a frozen database would block for good.
            calls.stream().filter(this::isOverdue).forEach(call -> cut(call, overdue()));
        } catch (Throwable e) {
            // Such as a lack of memory, which logging would meet too. The executor would never run this again.
        }
    }

    private void warn(String trouble) {
        if (System.nanoTime() - warnedAtNs >= WARN_EVERY_NS) {
            warnedAtNs = System.nanoTime();
            LOG.warn("{}.", trouble);
        }
    }

    private boolean isOverdue(Call call) {
        return hosts.callTimeoutS() > 0 && System.nanoTime() - call.sinceNs > SECONDS.toNanos(hosts.callTimeoutS());
    }

    private String overdue() {
        return "PostgreSQL gave no answer within the socketTimeout of " + hosts.callTimeoutS() + " s";
    }

    private static void cut(Call call, String why) {
        PostgresSession session = call.session;
        if (session != null) {
            session.cut(why);
        }
    }

    private void dropIdle() {
        for (PostgresSession session = idle.pollFirst(); session != null; session = idle.pollFirst()) {
            session.close();
        }
    }

    @Override
    public void close() {
        watchdog.shutdownNow();
        hosts.close();
        calls.forEach(call -> cut(call, "The store is closed"));
        dropIdle();
    }
}
