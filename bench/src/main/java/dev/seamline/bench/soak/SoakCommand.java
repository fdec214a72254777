package dev.seamline.bench.soak;

import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.Fleet;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import dev.seamline.protocol.Json;
import dev.seamline.store.sql.PostgresUrl;
import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.HdrHistogram.Histogram;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "soak", description = "Holds one server under a steady load, and checks that nothing keeps growing.")
public final class SoakCommand implements Callable<Integer> {
    private static final int SAMPLES = 30;
    private static final int MIN_SECONDS = 3;
    private static final int MAX_SECONDS = 86_400;
    private static final int MAX_RAMP_SECONDS = 60;
    private static final int MIN_PLAYERS = 10;
    private static final int MAX_PER_SECOND = 1_000_000;
    private static final int MAX_LISTED = 20;

    /** With less of the rate than this, the load was not the one asked for. */
    private static final double LEAST_SHARE_OF_RATE = 0.95;

    /** The rate and the latencies are those of the last sample. */
    record Figures(
            long perSecond,
            double p50Ms,
            double p99Ms,
            long acknowledged,
            long logins,
            long matches,
            List<Trend> trends,
            List<Sample> samples,
            long violations) {}

    @Option(
            names = "--db",
            paramLabel = "URL",
            description = "PostgreSQL for this workload alone (default: a throwaway one).")
    @Nullable
    String db;

    @Option(names = "--seconds", paramLabel = "N", description = "How long to run (default: ${DEFAULT-VALUE}).")
    int seconds = 1_800;

    @Option(
            names = "--per-second",
            paramLabel = "N",
            description = "Actions of all players together (default: ${DEFAULT-VALUE}).")
    int perSecond = 20_000;

    @Option(names = "--players", paramLabel = "N", description = "How many are online (default: ${DEFAULT-VALUE}).")
    int players = 1_000;

    @Mixin
    Output output = new Output();

    private final String prefix = Bots.newPrefix();
    private final SoakCounts tally = new SoakCounts();

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        output.requireWithin("--seconds", seconds, MIN_SECONDS, MAX_SECONDS);
        output.requireWithin("--per-second", perSecond, 1, MAX_PER_SECOND);
        output.requireWithin("--players", players, MIN_PLAYERS, LoadFlags.MAX_PLAYERS);
        output.require(
                db == null || PostgresUrl.isPostgres(db),
                "This workload reads PostgreSQL's table sizes, so give --db a PostgreSQL URL, or leave it out.");
        int periods = Math.min(SAMPLES, seconds);
        Duration period = Duration.ofSeconds(seconds).dividedBy(periods);
        output.line("The server has its defaults, but for --keep-events %s: seven days would outlast the run.", period);
        String token = UUID.randomUUID().toString();
        try (Database database = LoadFlags.tunedDatabase(db);
                Fleet fleet = new Fleet(
                        database.url(),
                        Town.class,
                        2,
                        "-D" + Town.PLAYERS + "=" + players,
                        "-D" + Town.KEEP_EVENTS + "=" + period,
                        "-D" + Town.API_TOKEN + "=" + token)) {
            fleet.start(0);
            URI server = fleet.urisFrom(0).get(0);
            try (Population population = new Population(server, prefix, players, perSecond, tally);
                    Referee referee = new Referee(server, token, prefix, population.names(), tally.earnings)) {
                population.start(Duration.ofSeconds(Math.min(MAX_RAMP_SECONDS, seconds / 4)));
                referee.start();
                List<Sample> samples = watch(fleet, database.url(), periods, period);
                List<String> violations = finish(population, referee, database.url());
                return conclude(samples, referee.settled(), violations);
            }
        }
    }

    private List<Sample> watch(Fleet fleet, String url, int periods, Duration period)
            throws IOException, InterruptedException, SQLException {
        List<Sample> samples = new ArrayList<>();
        long startNs = System.nanoTime();
        long lastNs = startNs;
        for (int i = 1; i <= periods; i++) {
            tally.timeFromNow();
            TimeUnit.NANOSECONDS.sleep(startNs + period.toNanos() * i - System.nanoTime());
            // Before the collection, whose pause is the measurement's doing and not the server's.
            Histogram latencyUs = tally.takeLatencyUs();
            long nowNs = System.nanoTime();
            Sample sample = new Sample(
                    TimeUnit.NANOSECONDS.toSeconds(nowNs - startNs),
                    Math.round((double) tally.applied.sumThenReset() * 1e9 / (double) (nowNs - lastNs)),
                    Bots.ms(latencyUs, 50),
                    Bots.ms(latencyUs, 99),
                    Json.LENIENT.readValue(fleet.ask(0), Town.Memory.class),
                    TableSize.ofAll(url));
            lastNs = nowNs;
            show(sample);
            samples.add(sample);
        }
        return samples;
    }

    private void show(Sample sample) {
        Town.Memory memory = sample.memory();
        output.line(
                "%,d s: %,d actions/s, p50 %.1f ms, p99 %.1f ms; heap %.1f MB, direct %.1f MB, resident %.0f MB",
                sample.atSeconds(),
                sample.perSecond(),
                sample.p50Ms(),
                sample.p99Ms(),
                (double) memory.heapBytes() / Trend.MB,
                (double) memory.directBytes() / Trend.MB,
                (double) memory.residentBytes() / Trend.MB);
        output.line(sample.tables().stream()
                .map(table ->
                        String.format(Locale.ROOT, "%s %,d/%,d", table.name(), table.rows(), table.bytes() / 1_024))
                .collect(Collectors.joining("  ", "  Rows/KB: ", "")));
    }

    /** Ends the load, and holds what was acknowledged against the store. */
    private List<String> finish(Population population, Referee referee, String url)
            throws InterruptedException, SQLException {
        List<String> violations = new ArrayList<>();
        long unsettled = referee.finish();
        if (!population.finish()) {
            violations.add("Some actions never had an answer.");
        }
        tally.failures.forEach((cause, count) -> violations.add(count + " actions failed: " + cause));
        if (unsettled > 0) {
            violations.add(unsettled + " matches were not settled.");
        }
        violations.addAll(tally.earnings.violations(url, prefix));
        output.line(
                "Held %,d acknowledged grants against the ledger and the wallets, after %,d logins and %,d matches.",
                tally.earnings.grants(), tally.logins.sum(), referee.settled());
        return violations;
    }

    private int conclude(List<Sample> samples, long matches, List<String> stored) {
        List<Trend> trends = Trend.of(samples);
        List<String> violations = new ArrayList<>();
        output.line("Medians of the middle third and of the last:");
        for (Trend trend : trends) {
            if (trend.grew() && !trend.mayGrow()) {
                violations.add("It kept growing: " + trend.change() + ".");
            }
            String verdict = trend.mayGrow() ? "history, which may grow" : trend.grew() ? "grew" : "flat";
            output.line("  " + trend.change() + ": " + verdict);
        }
        double rate = samples.stream()
                .skip(samples.size() / 3)
                .mapToLong(Sample::perSecond)
                .average()
                .orElseThrow();
        if (rate < LEAST_SHARE_OF_RATE * perSecond) {
            violations.add("Only " + Math.round(rate) + " of " + perSecond + " actions a second were answered.");
        }
        violations.addAll(stored);
        int status = output.verdict(violations.stream().limit(MAX_LISTED).toList(), violations.size());
        Sample last = samples.get(samples.size() - 1);
        output.figures(new Figures(
                last.perSecond(),
                last.p50Ms(),
                last.p99Ms(),
                tally.earnings.grants(),
                tally.logins.sum(),
                matches,
                trends,
                samples,
                violations.size()));
        return status;
    }
}
