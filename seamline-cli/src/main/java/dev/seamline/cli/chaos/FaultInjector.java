package dev.seamline.cli.chaos;

import dev.seamline.client.ActionResult;
import dev.seamline.verify.net.FaultProxy;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Carries out faults. Each call returns once its fault is mended, and calls for different hosts may overlap. */
final class FaultInjector {
    private static final Duration FOREVER = Duration.ofDays(1);
    private static final int FAILOVER_PATIENCE_S = 60;

    /** The Execute and the Sync that end each of the store's round trips, and so run its COMMIT. */
    private static final int COMMIT_BYTES = 15;

    private static final String OPEN_TRANSACTIONS = """
            SELECT application_name FROM pg_stat_activity
            WHERE datname = current_database() AND backend_xid IS NOT NULL AND wait_event = 'ClientRead'""";

    final Map<Fault, Long> struck = new ConcurrentSkipListMap<>();
    final Failovers afterKills = new Failovers();
    final Failovers afterFreezes = new Failovers();

    /** The freezes during which the store showed a transaction of the server with its locks held. */
    final LongAdder inTransaction = new LongAdder();

    private final Database database;
    private final Players players;
    private final RunLog runLog;

    FaultInjector(Database database, Players players, RunLog runLog) {
        this.database = database;
        this.players = players;
        this.runLog = runLog;
    }

    long count(Fault... faults) {
        return Stream.of(faults)
                .mapToLong(fault -> struck.getOrDefault(fault, 0L))
                .sum();
    }

    /** {@code alone} says that nothing else goes wrong meanwhile, so a failover can be waited for and timed. */
    void strike(Fault fault, Host host, boolean alone, RandomGenerator random) {
        List<Host.Wire> wires = List.of(Host.Wire.values());
        Host.Wire wire = wires.get(random.nextInt(wires.size()));
        runLog.note("FAULT " + fault
                + switch (fault) {
                    case CRASH_STORE -> "";
                    case CUT, DELAY, PARTITION -> " of " + host + "'s " + wire;
                    default -> " of " + host;
                });
        struck.merge(fault, 1L, Long::sum);
        long startNanos = System.nanoTime();
        Runnable outage = () -> {
            if (alone) {
                timeFailover(fault, host, startNanos);
            }
            sleep(random, 0, alone ? 500 : 6_000);
        };
        switch (fault) {
            case KILL -> {
                host.kill();
                outage.run();
            }
            case FREEZE -> host.whileFrozen(outage);
            case FREEZE_IN_TRANSACTION -> freezeInTransaction(host, outage);
            case KILL_IN_COMMIT ->
                cut(host.proxy(Host.Wire.STORE), () -> {
                    sleep(random, 50, 300);
                    host.kill();
                });
            case PAUSE -> host.whileFrozen(() -> sleep(random, 500, 4_000));
            case DRAIN -> host.drain();
            case CUT -> cut(host.proxy(wire), () -> sleep(random, 0, 200));
            case DELAY -> delay(host.proxy(wire), millis(random, 5, 300), millis(random, 5, 300), random);
            case PARTITION -> partition(host.proxy(wire), random);
            case CRASH_STORE -> crashStore(random);
        }
        host.start();
    }

    private void freezeInTransaction(Host host, Runnable outage) {
        FaultProxy store = host.proxy(Host.Wire.STORE);
        store.holdLastBytes(COMMIT_BYTES);
        for (int tries = 0; tries < 30; tries++) {
            sleep(Duration.ofMillis(20));
            if (holdsLocks(host)) {
                inTransaction.increment();
                break;
            }
        }
        host.whileFrozen(outage);
        store.holdLastBytes(0);
    }

    private boolean holdsLocks(Host host) {
        try (Connection connection = DriverManager.getConnection(database.url());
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
    private static void cut(FaultProxy proxy, Runnable whileRepliesAreHeld) {
        proxy.delay(Duration.ZERO, FOREVER);
        whileRepliesAreHeld.run();
        proxy.cut();
        proxy.delay(Duration.ZERO, Duration.ZERO);
    }

    private static void partition(FaultProxy proxy, RandomGenerator random) {
        int directions = random.nextInt(3);
        delay(proxy, directions == 0 ? Duration.ZERO : FOREVER, directions == 1 ? Duration.ZERO : FOREVER, random);
    }

    private static void delay(FaultProxy proxy, Duration requests, Duration replies, RandomGenerator random) {
        proxy.delay(requests, replies);
        sleep(random, 500, 6_000);
        proxy.delay(Duration.ZERO, Duration.ZERO);
    }

    private void crashStore(RandomGenerator random) {
        ThrowawayPostgres server = database.throwaway().orElseThrow();
        server.crash();
        sleep(random, 0, 4_000);
        server.restart();
    }

    /** The host can answer nothing any more, so whoever answers these actions has taken its players over. */
    private void timeFailover(Fault fault, Host host, long startNanos) {
        List<CompletableFuture<ActionResult>> answers = players.probe(host::runs);
        boolean answered = CompletableFuture.allOf(answers.toArray(CompletableFuture<?>[]::new))
                .orTimeout(FAILOVER_PATIENCE_S, TimeUnit.SECONDS)
                .handle((none, failure) -> failure == null)
                .join();
        long tookMs = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
        if (!answered) {
            runLog.violation("Some players of " + host + " had no answer " + tookMs + " ms after its " + fault + ".");
        } else if (!answers.isEmpty()) {
            runLog.note("FAILOVER of " + answers.size() + " players after " + fault + " took " + tookMs + " ms");
            (fault == Fault.KILL ? afterKills : afterFreezes).add(tookMs);
        }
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
