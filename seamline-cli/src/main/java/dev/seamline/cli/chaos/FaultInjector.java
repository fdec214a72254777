package dev.seamline.cli.chaos;

import dev.seamline.client.ActionResult;
import dev.seamline.verify.net.FaultProxy;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Carries out faults. A call returns once its fault is mended or its entity provoked, and calls for different hosts may overlap. */
final class FaultInjector {
    private static final Duration FOREVER = Duration.ofDays(1);
    private static final int FAILOVER_PATIENCE_S = 60;
    private static final Duration LOOK_AGAIN = Duration.ofMillis(50);

    private static final Duration BACKLOG_WATCH = Duration.ofSeconds(5);

    /** The longest outage in a storm. It outlasts a lease. */
    private static final int OUTAGE_MS = 5_000;

    /** The Execute and the Sync that end each of the store's round trips, and so run its COMMIT. */
    private static final int COMMIT_BYTES = 15;

    private static final String OPEN_TRANSACTIONS = """
            SELECT application_name FROM pg_stat_activity
            WHERE datname = current_database() AND backend_xid IS NOT NULL AND wait_event = 'ClientRead'""";

    final Map<Fault, Long> struck = new ConcurrentSkipListMap<>();

    /** How long players waited after each kind of fault, when it struck alone. */
    final Map<Fault, Timings> timings = new EnumMap<>(Fault.class);

    /** The freezes during which the store showed a transaction of the server with its locks held. */
    final LongAdder inTransaction = new LongAdder();

    private final Stores stores;
    private final Players players;
    private final Hostiles hostiles;
    private final RunLog runLog;

    FaultInjector(Stores stores, Players players, Hostiles hostiles, RunLog runLog) {
        this.stores = stores;
        this.players = players;
        this.hostiles = hostiles;
        this.runLog = runLog;
    }

    long count(Fault... faults) {
        return Stream.of(faults)
                .mapToLong(fault -> struck.getOrDefault(fault, 0L))
                .sum();
    }

    Timings timings(Predicate<Fault> which) {
        return Timings.of(timings.keySet().stream().filter(which).map(timings::get));
    }

    /** {@code alone} says that nothing else goes wrong meanwhile, so the players' wait can be timed. */
    void strike(Fault fault, Host host, boolean alone, RandomGenerator random) {
        struck.merge(fault, 1L, Long::sum);
        switch (fault.target) {
            case PROCESS -> host.disturb(() -> strikeProcess(fault, host, alone, random));
            case WIRE -> strikeWire(fault, host, random);
            case STORE -> strikeStore(fault, alone, random);
            case ENTITY -> provoke(fault, alone, random);
        }
    }

    private void strikeProcess(Fault fault, Host host, boolean alone, RandomGenerator random) {
        runLog.note("FAULT " + fault + " of " + host);
        long startNanos = System.nanoTime();
        Runnable outage = () -> {
            if (alone) {
                timeFailover(fault, host::runs, startNanos);
            }
            sleep(random, 0, alone ? 500 : OUTAGE_MS);
        };
        switch (fault) {
            case KILL -> {
                host.kill();
                outage.run();
            }
            case FREEZE -> host.whileFrozen(outage);
            case FREEZE_IN_TRANSACTION -> freezeInTransaction(host, outage);
            case KILL_IN_COMMIT ->
                cut(host.proxies(Host.Wire.STORE), () -> {
                    sleep(random, 50, 300);
                    host.kill();
                });
            case PAUSE -> host.whileFrozen(() -> sleep(random, 500, 4_000));
            default -> host.drain();
        }
    }

    private void strikeWire(Fault fault, Host host, RandomGenerator random) {
        List<Host.Wire> wires = List.of(Host.Wire.values());
        Host.Wire wire = wires.get(random.nextInt(wires.size()));
        runLog.note("FAULT " + fault + " of " + host + "'s " + wire);
        List<FaultProxy> proxies = host.proxies(wire);
        switch (fault) {
            case CUT -> cut(proxies, () -> sleep(random, 0, 200));
            case DELAY -> delay(proxies, millis(random, 5, 300), millis(random, 5, 300), random);
            default -> partition(proxies, random);
        }
    }

    private void strikeStore(Fault fault, boolean alone, RandomGenerator random) {
        Runnable outage = () -> {
            runLog.note("FAULT " + fault);
            sleep(random, 0, 4_000);
        };
        if (!fault.promotes()) {
            stores.crash(outage);
            return;
        }
        stores.promote(fault == Fault.PROMOTE_AFTER_FREEZE, outage, () -> {
            runLog.note("PROMOTED");
            if (alone) {
                timeFailover(fault, node -> true, System.nanoTime());
            } else {
                sleep(random, 0, 2_000);
            }
        });
        runLog.note("The store has a standby again.");
    }

    /** In a storm, the hostile handler is left to meet the faults that follow. */
    private void provoke(Fault fault, boolean alone, RandomGenerator random) {
        runLog.note("FAULT " + fault);
        if (!alone) {
            hostiles.provoke(fault, players, random);
            sleep(random, 500, 2_000);
            return;
        }
        List<CompletableFuture<Long>> waitsNanos = players.waitsDuring(() -> {
            hostiles.provoke(fault, players, random);
            hostiles.awaitContained(other -> !other.isBacklog());
            // Each player makes one more action at least.
            sleep(fault.isBacklog() ? BACKLOG_WATCH : Duration.ofMillis(Players.ACTION_MS));
        });
        if (areAnswered(fault, waitsNanos)) {
            waitsNanos.stream().mapToLong(CompletableFuture::join).max().ifPresent(nanos -> timed(fault, nanos));
        }
    }

    private void freezeInTransaction(Host host, Runnable outage) {
        List<FaultProxy> store = host.proxies(Host.Wire.STORE);
        store.forEach(proxy -> proxy.holdLastBytes(COMMIT_BYTES));
        if (await(Duration.ofSeconds(1), () -> holdsLocks(host))) {
            inTransaction.increment();
        }
        host.whileFrozen(outage);
        store.forEach(proxy -> proxy.holdLastBytes(0));
    }

    private boolean holdsLocks(Host host) {
        try (Connection connection = stores.connect();
                Statement query = connection.createStatement();
                ResultSet rows = query.executeQuery(OPEN_TRANSACTIONS)) {
            while (rows.next()) {
                String[] words = rows.getString(1).split(" ", -1);
                if (words.length == 4 && words[0].equals("seamline") && host.runs(Long.parseLong(words[3]))) {
                    return true;
                }
            }
        } catch (SQLException e) {
            runLog.note("The store cannot say who holds locks: " + e.getMessage());
        }
        return false;
    }

    /** Holding the replies first makes sure that the cut loses some. */
    private static void cut(List<FaultProxy> proxies, Runnable whileRepliesAreHeld) {
        proxies.forEach(proxy -> proxy.delay(Duration.ZERO, FOREVER));
        whileRepliesAreHeld.run();
        proxies.forEach(FaultProxy::cut);
        proxies.forEach(proxy -> proxy.delay(Duration.ZERO, Duration.ZERO));
    }

    private static void partition(List<FaultProxy> proxies, RandomGenerator random) {
        int directions = random.nextInt(3);
        delay(proxies, directions == 0 ? Duration.ZERO : FOREVER, directions == 1 ? Duration.ZERO : FOREVER, random);
    }

    private static void delay(List<FaultProxy> proxies, Duration requests, Duration replies, RandomGenerator random) {
        proxies.forEach(proxy -> proxy.delay(requests, replies));
        sleep(random, 500, OUTAGE_MS);
        proxies.forEach(proxy -> proxy.delay(Duration.ZERO, Duration.ZERO));
    }

    /** Since the fault, the players of these nodes can have no answer until the failover is done. */
    private void timeFailover(Fault fault, LongPredicate nodes, long startNanos) {
        List<CompletableFuture<ActionResult>> answers = players.probe(nodes);
        if (!answers.isEmpty() && areAnswered(fault, answers)) {
            timed(fault, System.nanoTime() - startNanos);
        }
    }

    private boolean areAnswered(Fault fault, List<? extends CompletableFuture<?>> answers) {
        boolean answered = CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                .orTimeout(FAILOVER_PATIENCE_S, TimeUnit.SECONDS)
                .handle((none, failure) -> failure == null)
                .join();
        if (!answered) {
            runLog.violation("Some players had no answer within " + FAILOVER_PATIENCE_S + " s of " + fault + ".");
        }
        return answered;
    }

    private void timed(Fault fault, long tookNanos) {
        long tookMs = TimeUnit.NANOSECONDS.toMillis(tookNanos);
        runLog.note("WAITED " + tookMs + " ms after " + fault);
        timings.computeIfAbsent(fault, any -> new Timings()).add(tookMs);
    }

    /** Returns whether the condition came to hold in time. */
    static boolean await(Duration patience, BooleanSupplier condition) {
        long deadlineNanos = System.nanoTime() + patience.toNanos();
        do {
            sleep(LOOK_AGAIN);
            if (condition.getAsBoolean()) {
                return true;
            }
        } while (System.nanoTime() - deadlineNanos < 0);
        return false;
    }

    private static Duration millis(RandomGenerator random, int least, int most) {
        return Duration.ofMillis(random.nextInt(least, most));
    }

    private static void sleep(RandomGenerator random, int leastMs, int mostMs) {
        sleep(millis(random, leastMs, mostMs));
    }

    static void sleep(Duration time) {
        new CompletableFuture<>()
                .completeOnTimeout(time, time.toMillis(), TimeUnit.MILLISECONDS)
                .join();
    }
}
