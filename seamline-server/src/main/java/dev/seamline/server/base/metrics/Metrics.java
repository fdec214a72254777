package dev.seamline.server.base.metrics;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Game;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.Outcome;
import dev.seamline.server.base.net.ServerLimit;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One server's meters, which docs/monitoring.md lists. Any thread may call it. */
public final class Metrics implements AutoCloseable {
    public static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private static final Duration[] TIME_BUCKETS = LongStream.of(
                    250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 100_000, 250_000, 500_000, 1_000_000,
                    5_000_000)
            .mapToObj(us -> Duration.of(us, ChronoUnit.MICROS))
            .toArray(Duration[]::new);
    private static final double[] ROW_BUCKETS = {1, 4, 16, 64, 256, 1_024, 4_096, 16_384};

    private record Times(Timer timer, RecentSeconds recent) {}

    private final PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final @Nullable CompositeMeterRegistry studio;
    private final MeterRegistry registry;
    private final Map<Timing, Times> times = new EnumMap<>(Timing.class);
    private final Meter.MeterProvider<Timer> httpCalls;
    private final DistributionSummary batchRows;
    private final EnumCounters<Branch> branches;
    private final EnumCounters<ServerLimit> refusals;
    private final EnumCounters<Outcome> actions;
    private final EnumCounters<WorkLimit> limitsMet;
    private final RecentFailures recentFailures = new RecentFailures();
    private volatile Runnable beforeScrape = () -> {};
    private @Nullable JvmGcMetrics collections;

    /** {@code studio} gets these meters too, and its own are exported with them. */
    public Metrics(@Nullable CompositeMeterRegistry studio) {
        this.studio = studio;
        registry = studio == null ? prometheus : studio.add(prometheus);
        for (Timing timing : Timing.values()) {
            Timer timer = timer(timing.meter, timing.description).register(registry);
            times.put(timing, new Times(timer, new RecentSeconds(System::currentTimeMillis)));
        }
        httpCalls = timer("seamline.http", "Calls of the API, until their answers were ready")
                .withRegistry(registry);
        batchRows = DistributionSummary.builder("seamline.batch.rows")
                .description("What a batch wrote, if anything")
                .serviceLevelObjectives(ROW_BUCKETS)
                .register(registry);
        actions =
                new EnumCounters<>(registry, Outcome.class, "seamline.actions", "outcome", "First answers to actions");
        refusals = new EnumCounters<>(
                registry, ServerLimit.class, "seamline.refusals", "limit", "What was refused at a limit");
        limitsMet = new EnumCounters<>(
                registry,
                WorkLimit.class,
                "seamline.limits.met",
                "limit",
                "Work that failed or was dropped at a limit");
        branches =
                new EnumCounters<>(registry, Branch.class, "seamline.branches", "branch", "Turns that the core took");
        alias(Branch.HANDOFF_CUT_OVER, "seamline.handoffs", "Handoffs from this server's nodes", "outcome", "cut_over");
        alias(Branch.HANDOFF_ABORTED, "seamline.handoffs", "Handoffs from this server's nodes", "outcome", "aborted");
        alias(Branch.MATCH_SETTLED, "seamline.matches", "Matches that ended", "outcome", "settled");
        alias(Branch.MATCH_VOIDED, "seamline.matches", "Matches that ended", "outcome", "voided");
        alias(Branch.ACTION_REPEATED, "seamline.action.repeats", "Resent actions, answered from their receipts");
        alias(Branch.NODE_EVICTED, "seamline.evictions", "Times that a node here found another dead");
        alias(Branch.BACKLOG_FULL, "seamline.backlog.drops", "Messages dropped by an overloaded node");
    }

    /** A constant as the value of a label. */
    public static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Gives a branch that operators watch a name that does not depend on the core's. */
    private void alias(Branch branch, String name, String description, String... labels) {
        FunctionCounter.builder(name, branches, all -> all.count(branch))
                .description(description)
                .tags(labels)
                .register(registry);
    }

    private static Timer.Builder timer(String name, String description) {
        return Timer.builder(name).description(description).serviceLevelObjectives(TIME_BUCKETS);
    }

    /** {@code labels} are names and values in turn. */
    public Counter counter(String name, String description, String... labels) {
        return Counter.builder(name).description(description).tags(labels).register(registry);
    }

    /** {@code value} is read by the thread that exports, and must not block. */
    public void gauge(String name, String description, Supplier<Number> value, String... labels) {
        Gauge.builder(name, value).description(description).tags(labels).register(registry);
    }

    public EnumCounters<ServerLimit> refusals() {
        return refusals;
    }

    public EnumCounters<WorkLimit> limitsMet() {
        return limitsMet;
    }

    public RecentFailures recentFailures() {
        return recentFailures;
    }

    public EnumCounters<Branch> branches() {
        return branches;
    }

    public EnumCounters<Outcome> actions() {
        return actions;
    }

    public void time(Timing timing, long tookNs) {
        Times its = requireNonNull(times.get(timing));
        its.timer().record(tookNs, TimeUnit.NANOSECONDS);
        its.recent().record(tookNs);
    }

    /** The last 300 seconds, oldest first. */
    public List<SecondSummary> recent(Timing timing) {
        return requireNonNull(times.get(timing)).recent().list();
    }

    public void batch(int rows) {
        batchRows.record(rows);
    }

    /** {@code route} is a template, never the path that was asked for. */
    public void httpCall(String route, int status, long tookNs) {
        httpCalls.withTags("route", route, "status", Integer.toString(status)).record(tookNs, TimeUnit.NANOSECONDS);
    }

    /** Adds the meters of a game, and of what waits in the store at its URL. */
    public void watch(Game game, String db) {
        beforeScrape = new StoreGauges(db, game, registry)::refreshAndWait;
        gauge(
                "seamline.tick.period.seconds",
                "The time from one tick to the next",
                () -> game.spec().tickMs() / 1_000.0);
        // Each starts at 0, since Prometheus misses the step that makes a series.
        for (HandlerName handler : HandlerName.allOf(game)) {
            failures(handler);
            slowRuns(handler);
            busySlices(handler);
        }
    }

    public Counter failures(HandlerName handler) {
        return counter("seamline.handler.failures", "Runs of a handler that threw or met a limit", handler.labels());
    }

    public Counter slowRuns(HandlerName handler) {
        return counter("seamline.handler.slow", "Runs of a handler past --slow-handler-ms", handler.labels());
    }

    public Counter busySlices(HandlerName handler) {
        return counter("seamline.busy.slices", "Slices of time that a busy entity used up", handler.labels());
    }

    /** All meters in Prometheus's text format. It may block for a second. */
    public String scrape() {
        beforeScrape.run();
        watchJvm();
        return prometheus.scrape();
    }

    /** Not before the first scrape, since loading the JVM's management beans would slow every start. */
    private synchronized void watchJvm() {
        if (collections == null && !prometheus.isClosed()) {
            collections = new JvmGcMetrics();
            Stream.of(
                            collections,
                            new JvmMemoryMetrics(),
                            new JvmThreadMetrics(),
                            new ProcessorMetrics(),
                            new UptimeMetrics(),
                            new FileDescriptorMetrics())
                    .forEach(binder -> binder.bindTo(prometheus));
        }
    }

    /** Leaves the studio's registry as it was, so that the next server can have it. */
    @Override
    public synchronized void close() {
        if (collections != null) {
            collections.close();
        }
        if (studio != null) {
            studio.remove(prometheus);
            studio.getMeters().stream()
                    .filter(meter -> meter.getId().getName().startsWith("seamline."))
                    .forEach(studio::remove);
        }
        prometheus.close();
    }
}
