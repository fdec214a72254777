package dev.seamline.store.sql;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;
import static java.util.concurrent.TimeUnit.SECONDS;

import dev.seamline.store.sql.PostgresSession.Instance;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Chooses among the hosts of a URL, and follows a failover. No timeout can tell a frozen primary from a long commit, so
 * a slow call makes it look at every host, and it cuts connections only when another primary has taken over.
 *
 * <p>Each login has a thread of its own, so that a host that does not answer holds up nobody who could use another.
 */
final class Hosts implements AutoCloseable {
    /** Of a failure whose message names its cause and its cure. */
    static final String EXPLAINED_STATE = "SL002";

    /** The same, where trying again will not help. */
    static final String UNFIT_STATE = "SL003";

    /** Once a host would do, how long the first choice waits for the others, of which one may be a newer primary. */
    private static final long GRACE_MS = 1_000;

    private static final int MOST_PROBES_OF_A_HOST = 5;
    private static final long STANDBY_NEWS_LASTS_NS = SECONDS.toNanos(3);
    private static final Logger LOG = LoggerFactory.getLogger(Hosts.class);

    /** A login that is under way, or how it ended. */
    private static final class Attempt {
        final long startNs = System.nanoTime();
        boolean done;
        boolean abandoned;

        @Nullable
        PostgresSession session;
    }

    /** What the last login to a host found: an instance or a failure. */
    private static final class Known {
        final Host host;
        final List<Attempt> probes = new ArrayList<>();
        boolean inSessionMode;

        @Nullable
        Instance instance;

        SQLException failure = new SQLException("It has not answered", "08001");

        Known(Host host) {
            this.host = host;
        }
    }

    private final List<Known> hosts;
    private final Wanted wanted;
    private final String application;
    private final List<PostgresSession> sessions = new ArrayList<>();
    private @Nullable Instance chosen;
    private boolean choosing;
    private boolean closed;
    private @Nullable String missingStandby;
    private long missingStandbyAtNs;

    Hosts(PostgresUrl url, Wanted wanted, String application) {
        this.hosts = Host.allOf(url).stream().map(Known::new).toList();
        this.wanted = wanted;
        this.application = application;
        this.choosing = hosts.size() == 1;
    }

    int callTimeoutS() {
        return hosts.get(0).host.callTimeoutS;
    }

    /** A new connection to the chosen host. It is cut if another primary takes over. */
    PostgresSession connect() throws SQLException {
        PostgresSession session = logInToChosen();
        Known known = known(session.instance);
        try {
            if (session.pooled && !isInSessionMode(known)) {
                Pooler.requireSessionMode(session);
                setInSessionMode(known, true);
            }
            return session;
        } catch (SQLException e) {
            session.close();
            throw e;
        }
    }

    /** Makes the next connection check the pooler's mode again. */
    void doubtPooler(PostgresSession session) {
        setInSessionMode(known(session.instance), false);
    }

    private synchronized boolean isInSessionMode(Known known) {
        return known.inSessionMode;
    }

    private synchronized void setInSessionMode(Known known, boolean inSessionMode) {
        known.inSessionMode = inSessionMode;
    }

    private synchronized PostgresSession logInToChosen() throws SQLException {
        if (!choosing) {
            chooseFirst();
        }
        Instance before = chosen;
        PostgresSession session = before == null && hosts.size() > 1 ? null : logIn();
        if (session == null && before != null && hosts.size() > 1 && before.equals(chosen)) {
            List<Attempt> probes = look();
            await(() -> isWorthAnotherLogin(before) || allDone(probes), Long.MAX_VALUE);
        }
        if (session == null && isWorthAnotherLogin(before)) {
            session = logIn();
        }
        if (session == null) {
            choosing = chosen != null || hosts.size() == 1;
            throw noneFits();
        }
        sessions.removeIf(PostgresSession::isClosed);
        sessions.add(session);
        return session;
    }

    /** Whether the choice has changed since a login failed, or the chosen host has answered again. */
    private boolean isWorthAnotherLogin(@Nullable Instance before) {
        return !Objects.equals(before, chosen) || (before != null && before.equals(known(before).instance));
    }

    private void chooseFirst() throws SQLException {
        List<Attempt> probes = look();
        await(() -> allDone(probes) || hosts.stream().anyMatch(this::isPreferred), Long.MAX_VALUE);
        await(() -> allDone(probes), GRACE_MS);
        choosing = true;
        choose();
    }

    /** Returns null if the chosen host fails or does not fit, or as soon as the choice changes. */
    private @Nullable PostgresSession logIn() throws SQLException {
        Instance before = chosen;
        Known known = before == null ? hosts.get(0) : known(before);
        Attempt attempt = start(known, /* probe= */ false);
        try {
            await(() -> attempt.done || !Objects.equals(before, chosen), Long.MAX_VALUE);
        } finally {
            attempt.abandoned = true;
        }
        PostgresSession session = attempt.session;
        if (session != null && (!fits(session.instance) || chosen == null || isReplaced(session, chosen))) {
            session.cut("It does not fit");
            return null;
        }
        return session;
    }

    /** Starts to find out what each host is now, and returns the logins that will tell. It does not wait. */
    private List<Attempt> look() {
        List<Attempt> newest = new ArrayList<>();
        for (Known known : hosts) {
            known.probes.removeIf(probe -> probe.done);
            // One that hangs is joined by others, since the host's name may lead elsewhere by now.
            long gapNs = SECONDS.toNanos(known.host.probeTimeoutS()) / MOST_PROBES_OF_A_HOST;
            if (known.probes.size() < MOST_PROBES_OF_A_HOST
                    && known.probes.stream().allMatch(probe -> System.nanoTime() - probe.startNs > gapNs)) {
                known.probes.add(start(known, /* probe= */ true));
            }
            newest.add(known.probes.get(known.probes.size() - 1));
        }
        return newest;
    }

    /** A call is slow, so the primary may have been replaced, or may be waiting for its standby. */
    synchronized void investigate() {
        if (!closed) {
            look();
        }
    }

    /** Why commits are waiting, if a look has just found that their standby is missing. */
    synchronized Optional<String> missingStandby() {
        return Optional.ofNullable(missingStandby)
                .filter(found -> System.nanoTime() - missingStandbyAtNs < STANDBY_NEWS_LASTS_NS);
    }

    private Attempt start(Known known, boolean probe) {
        Attempt attempt = new Attempt();
        inBackground(() -> {
            try {
                if (probe) {
                    probe(known, attempt);
                } else {
                    loggedIn(known, attempt, known.host.logIn(application));
                }
            } catch (SQLException e) {
                failed(known, attempt, e);
            } finally {
                ended(attempt);
            }
        });
        return attempt;
    }

    private void probe(Known known, Attempt attempt) throws SQLException {
        try (PostgresSession session = known.host.probe()) {
            found(known, session.instance);
            if (wanted == Wanted.PRIMARY && session.instance.primary()) {
                standbyFound(session.instance, MissingStandby.find(session));
            }
            ended(attempt);
        }
    }

    private synchronized void standbyFound(Instance instance, Optional<String> missing) {
        if (instance.equals(chosen)) {
            missingStandby = missing.orElse(null);
            missingStandbyAtNs = System.nanoTime();
        }
    }

    private synchronized void loggedIn(Known known, Attempt attempt, PostgresSession session) {
        if (attempt.abandoned) {
            session.cut("Nobody waits for it");
        } else {
            attempt.session = session;
        }
        attempt.done = true;
        found(known, session.instance);
    }

    private synchronized void found(Known known, Instance instance) {
        known.instance = instance;
        choose();
    }

    private synchronized void failed(Known known, Attempt attempt, SQLException failure) {
        known.instance = null;
        known.failure = failure;
        attempt.done = true;
        choose();
    }

    private synchronized void ended(Attempt attempt) {
        attempt.done = true;
        notifyAll();
    }

    /** Of equals, the chosen one stays, and otherwise the first in the URL wins. */
    private void choose() {
        Instance before = chosen;
        Instance best = hosts.stream()
                .map(known -> known.instance)
                .filter(Objects::nonNull)
                .filter(this::fits)
                .max(Comparator.comparing((Instance each) -> wanted.prefers(each.primary()))
                        .thenComparing(Instance::timeline)
                        .thenComparing(each -> before != null && each.host().equals(before.host())))
                .orElse(null);
        if (choosing && !closed && best != null && !best.equals(before)) {
            chosen = best;
            missingStandby = null;
            if (before != null && best.primary()) {
                String news = "The primary is now " + best.host()
                        + (best.host().equals(before.host()) ? ", which was restarted or replaced" : "");
                LOG.info("{}.", news);
                sessions.stream().filter(session -> isReplaced(session, best)).forEach(session -> session.cut(news));
            }
        }
        notifyAll();
    }

    private static boolean isReplaced(PostgresSession session, Instance by) {
        return session.instance.primary() && by.primary() && !session.instance.isSameRun(by);
    }

    private boolean isPreferred(Known known) {
        return known.instance != null && wanted.prefers(known.instance.primary());
    }

    private boolean fits(Instance instance) {
        return wanted.allows(instance.primary()) && !isOldPrimary(instance);
    }

    /** One that wakes up after a failover still takes itself for the primary, and lacks the commits since. */
    private boolean isOldPrimary(Instance instance) {
        return chosen != null
                && instance.primary()
                && !instance.host().equals(chosen.host())
                && instance.timeline() < chosen.timeline();
    }

    private SQLException noneFits() {
        List<SQLException> failures = hosts.stream().map(this::whyNot).toList();
        if (failures.size() == 1) {
            return failures.get(0);
        }
        // Such as a wrong password, which would be wrong for the other hosts too.
        Optional<SQLException> refusal =
                failures.stream().filter(Postgres::isRefusal).findFirst();
        if (refusal.isPresent()) {
            return refusal.get();
        }
        return new SQLException(
                hosts.stream()
                        .map(known -> known.host + ": " + Postgres.firstSentence(whyNot(known)))
                        .collect(Collectors.joining("; ", "No host in the store's URL will do (", ")")),
                EXPLAINED_STATE,
                failures.get(0));
    }

    private SQLException whyNot(Known known) {
        Instance instance = known.instance;
        if (instance == null) {
            return known.failure;
        }
        if (fits(instance)) {
            return new SQLException("The database changed during the login, so try again", EXPLAINED_STATE);
        }
        String why;
        if (isOldPrimary(instance)) {
            why = "The database is a primary from before the last failover, so stop it or make it a standby";
        } else if (instance.primary()) {
            why = "The database is a primary and the URL's targetServerType asks for a standby, so name one";
        } else {
            why = "The database is a standby or read-only, so promote it or name the primary in the store's URL";
        }
        return new SQLException(why, UNFIT_STATE);
    }

    private Known known(Instance instance) {
        return hosts.stream()
                .filter(known -> known.host.equals(instance.host()))
                .findFirst()
                .orElseThrow();
    }

    private static boolean allDone(List<Attempt> attempts) {
        return attempts.stream().allMatch(attempt -> attempt.done);
    }

    /** Logins have timeouts of their own, so a wait for one needs none. */
    private synchronized void await(BooleanSupplier condition, long limitMs) throws SQLException {
        long startNs = System.nanoTime();
        try {
            while (!closed && !condition.getAsBoolean()) {
                long leftNs = MILLISECONDS.toNanos(limitMs) - (System.nanoTime() - startNs);
                if (leftNs <= 0) {
                    return;
                }
                NANOSECONDS.timedWait(this, leftNs);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new SQLException("The wait for a connection was interrupted", e);
        }
        if (closed) {
            throw new SQLException("The store is closed");
        }
    }

    static void inBackground(Runnable task) {
        Thread thread = new Thread(task, "seamline-store-login");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public String toString() {
        return hosts.stream().map(known -> known.host.toString()).collect(Collectors.joining(", "));
    }

    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
    }
}
