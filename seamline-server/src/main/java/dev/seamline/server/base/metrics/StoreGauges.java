package dev.seamline.server.base.metrics;

import dev.seamline.api.Game;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.core.store.StoreException;
import dev.seamline.server.base.time.CachedRead;
import dev.seamline.server.base.time.Throttle;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.outbox.Undelivered;
import dev.seamline.store.query.Inspector;
import dev.seamline.store.query.SetAsideEntry;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.TimeUnit;
import java.util.function.ToLongFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Counts what waits in the store, but only while somebody reads the meters. It has a connection of its own, since a long
 * count on SQLite's one writer would hold up the commits.
 */
final class StoreGauges {
    private static final Logger LOG = LoggerFactory.getLogger(StoreGauges.class);

    /** A scrape must work while the store is away, which is when it is needed most. */
    private static final int PATIENCE_MS = 1_000;

    private static final int LONGEST_REST_MS = 60_000;

    private static final int MOST_STUCK = 1_000;
    private static final ThreadFactory THREADS = new DefaultThreadFactory("seamline-store-gauges", /* daemon= */ true);

    private final String db;
    private final List<String> matchKinds;
    private final MultiGauge waiting;
    private final MultiGauge dead;
    private final Throttle throttle = new Throttle();
    private final CachedRead<Void> counting = new CachedRead<>(
            PATIENCE_MS,
            LONGEST_REST_MS,
            () -> CompletableFuture.runAsync(
                    this::count, task -> THREADS.newThread(task).start()));
    private volatile double unrouted = Double.NaN;
    private volatile double unroutedAgeS = Double.NaN;
    private volatile double stuckMatches = Double.NaN;
    private volatile double setAside = Double.NaN;
    private volatile double failedTimers = Double.NaN;
    private volatile double setAsideHandlers = Double.NaN;

    StoreGauges(String db, Game game, MeterRegistry registry) {
        this.db = db;
        matchKinds = game.kinds().stream()
                .filter(kind -> kind.match() != null)
                .map(KindSpec::name)
                .toList();
        waiting = MultiGauge.builder("seamline.outbox.waiting")
                .description("Deliveries in the whole world that are still to be made")
                .register(registry);
        dead = MultiGauge.builder("seamline.outbox.dead.letters")
                .description("Deliveries in the whole world that have used up their tries")
                .register(registry);
        Gauge.builder("seamline.outbox.unrouted", () -> {
                    // A studio's registry never scrapes. Its reading of this gauge starts the count for its next one.
                    var unused = counting.get();
                    return unrouted;
                })
                .description("Events in the whole world that no server has looked at yet")
                .register(registry);
        Gauge.builder("seamline.outbox.unrouted.age.seconds", () -> unroutedAgeS)
                .description("How long the oldest event that no server has looked at has waited")
                .register(registry);
        Gauge.builder("seamline.stuck.matches", () -> stuckMatches)
                .description("Matches in the whole world that have not ended, and of which a handler has failed")
                .register(registry);
        Gauge.builder("seamline.failed.timers", () -> failedTimers)
                .description("Timers in the whole world that are kept because their handlers failed")
                .register(registry);
        Gauge.builder("seamline.set.aside.handlers", () -> setAsideHandlers)
                .description("Handlers in the whole world that are set aside for a build that runs")
                .register(registry);
        Gauge.builder("seamline.rows.set.aside", () -> setAside)
                .description("Entities in the whole world whose rows cannot be read")
                .register(registry);
    }

    void refreshAndWait() {
        counting.get()
                .copy()
                .completeOnTimeout(null, PATIENCE_MS, TimeUnit.MILLISECONDS)
                .join();
    }

    private void count() {

        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            Undelivered outbox = store.undelivered();
            List<Undelivered.Backlog> backlogs = outbox.backlogs();
            show(waiting, backlogs, Undelivered.Backlog::waiting);
            show(dead, backlogs, Undelivered.Backlog::dead);
            unrouted = outbox.unrouted();
            unroutedAgeS = outbox.unroutedAgeMs() / 1_000.0;
            Inspector.Stuck stuck = store.inspector().stuck(matchKinds, MOST_STUCK);
            stuckMatches = stuck.matches().stream()
                    .filter(match -> match.reason() != null)
                    .count();
            setAside = stuck.setAside().size();
            failedTimers = store.inspector().failedTimers(MOST_STUCK).size();
            setAsideHandlers = store.setAsideWork().list().stream()
                    .filter(SetAsideEntry::inForce)
                    .count();
        } catch (RuntimeException e) {
            // Whatever it is, the other meters must still be exported.
            if (throttle.allows("stale")) {
                LOG.warn(
                        "The metrics that are counted in the store are stale. {}",
                        e instanceof StoreException
                                ? e.getMessage()
                                : e.getClass().getName());
            }
        }
    }

    private static void show(
            MultiGauge gauge, List<Undelivered.Backlog> backlogs, ToLongFunction<Undelivered.Backlog> count) {
        List<MultiGauge.Row<?>> rows = new ArrayList<>();
        backlogs.forEach(
                each -> rows.add(MultiGauge.Row.of(Tags.of("target", each.target()), count.applyAsLong(each))));
        gauge.register(rows, /* overwrite= */ true);
    }
}
