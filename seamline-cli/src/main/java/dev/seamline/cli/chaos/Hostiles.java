package dev.seamline.cli.chaos;

import dev.seamline.core.model.HandlerId;
import dev.seamline.core.store.StoreException;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.query.SetAsideEntry;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;

/** The run's hostile handlers, and an operator who looks at what is set aside, mends it and releases it. */
final class Hostiles implements AutoCloseable {
    private static final Duration LOOK_AGAIN = Duration.ofMillis(250);
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    /** The operator takes this long, and meanwhile the handler is as hostile as ever. */
    private static final Duration MENDING = Duration.ofSeconds(2);

    /** As in {@link HostileRules}. */
    final Path folder;

    private final JdbcStore store;
    private final RunLog runLog;
    private final ScheduledExecutorService operator = Executors.newSingleThreadScheduledExecutor();
    private final List<Provocation> all = new CopyOnWriteArrayList<>();

    /** What is set aside now, and since when. */
    private final Map<HandlerId, Long> seenNanos = new ConcurrentHashMap<>();

    Hostiles(Stores stores, RunLog runLog) {
        store = JdbcStore.openBeside(stores.url());
        this.runLog = runLog;
        try {
            folder = Files.createTempDirectory("seamline-chaos");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        var unused = operator.scheduleWithFixedDelay(this::look, 0, LOOK_AGAIN.toMillis(), TimeUnit.MILLISECONDS);
    }

    synchronized void provoke(Fault fault, Players players, RandomGenerator random) {
        String name = players.run + "-hostile-" + all.size();
        Provocation provocation = new Provocation(fault, folder.resolve(name), players.connect(name, random), random);
        all.add(provocation);
        runLog.note("HOSTILE " + provocation);
    }

    /** Waits until each handler with one of these faults is set aside or has done its work, or else reports it. */
    void awaitContained(Predicate<Fault> which) {
        Predicate<Provocation> atLarge = one -> which.test(one.fault) && !one.isContained();
        if (!FaultInjector.await(PATIENCE, () -> all.stream().noneMatch(atLarge))) {
            all.stream().filter(atLarge).forEach(one -> {
                runLog.violation(new Violation(
                        Promise.P11, one.entity(), one + " was neither set aside nor finished: " + one.waiting()));
                one.mend();
            });
        }
    }

    /** What has not come to an end yet. */
    List<Violation> unresolved() {
        List<Violation> open = new ArrayList<>();
        all.stream()
                .filter(one -> !one.isFinished())
                .forEach(one ->
                        open.add(new Violation(Promise.P8, one.entity(), one + " did not end: " + one.waiting())));
        seenNanos
                .keySet()
                .forEach(handler -> open.add(
                        new Violation(Promise.P8, handler.entity(), handler.described() + " is still set aside")));
        return open;
    }

    /** Counts only those whose handlers have run while they were hostile. */
    long count(Predicate<Provocation> which) {
        return all.stream().filter(one -> one.harmfulRuns() > 0).filter(which).count();
    }

    private void look() {
        try {
            all.stream()
                    .filter(one -> !one.isFinished() && one.tryToFinish())
                    .forEach(one -> runLog.note("FINISHED " + one + ", after " + one.harmfulRuns() + " harmful runs"));
            List<SetAsideEntry> found = store.setAsideWork().list();
            seenNanos
                    .keySet()
                    .retainAll(found.stream().map(SetAsideEntry::handler).toList());
            found.forEach(this::attend);
        } catch (StoreException storeAway) {
            // The next look finds the same.
        } catch (RuntimeException e) {
            runLog.violation("The run's operator failed with " + e);
        }
    }

    private void attend(SetAsideEntry found) {
        HandlerId handler = found.handler();
        Optional<Provocation> cause =
                all.stream().filter(one -> one.isGuilty(handler)).findAny();
        Long sinceNanos = seenNanos.putIfAbsent(handler, System.nanoTime());
        if (sinceNanos == null) {
            String text = handler.described() + " is set aside as " + found.reason();
            runLog.note("SET ASIDE " + text);
            cause.ifPresentOrElse(
                    Provocation::markSetAside,
                    () -> runLog.violation(new Violation(Promise.P11, handler.entity(), "the innocent " + text)));
        } else if (System.nanoTime() - sinceNanos > MENDING.toNanos()) {
            cause.ifPresent(Provocation::mend);
            store.setAsideWork().release(entry -> entry.handler().equals(handler));
            runLog.note("RELEASED " + handler.described());
        }
    }

    @Override
    public void close() {
        operator.shutdownNow();
        store.close();
        all.forEach(Provocation::close);
        try {
            Files.deleteIfExists(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
