package dev.seamline.cli.chaos;

import dev.seamline.commands.terminal.Progress;
import dev.seamline.commands.terminal.ReportingCommand;
import dev.seamline.protocol.Json;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.sql.PostgresUrl;
import dev.seamline.testkit.check.History;
import dev.seamline.verify.trial.EconomyCheck;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "chaos", description = "Runs three server processes under real faults, and checks every promise.")
public final class ChaosCommand extends ReportingCommand {
    private static final int MAX_CLIENTS = 2_000;

    /** The checker keeps every answer in memory. */
    private static final int MAX_SECONDS = 3_600;

    private static final int MAX_FAULTS = 1_000;

    @Option(
            names = "--db",
            paramLabel = "URL",
            description =
                    "A PostgreSQL store for chaos runs alone. It is never stopped (default: a throwaway one, which is).")
    @Nullable
    String db;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "For how long faults strike (default: ${DEFAULT-VALUE}).")
    int seconds = 60;

    @Option(
            names = "--seed",
            paramLabel = "S",
            description = "Picks the faults and the moves, but not their timing (default: at random).")
    long seed = new SplittableRandom().nextInt(1_000_000);

    @Option(names = "--clients", paramLabel = "N", description = "How many play (default: ${DEFAULT-VALUE}).")
    int clients = 50;

    @Option(
            names = "--faults",
            paramLabel = "KIND",
            split = ",",
            description = "Only these of ${COMPLETION-CANDIDATES}.")
    @Nullable
    List<Fault> faults;

    @Option(
            names = "--min-faults",
            paramLabel = "N",
            description = "Goes on past --seconds until this many have struck.")
    int minFaults;

    @Option(names = "--no-faults", description = "Only the load, to see that it evicts nobody.")
    boolean noFaults;

    @Option(
            names = "--log",
            paramLabel = "FILE",
            description = "For the faults and the servers' output (default: ${DEFAULT-VALUE}).")
    Path log = Path.of(".seamline", "chaos.log");

    @Override
    public Integer call() {
        output.requireWithin("--seconds", seconds, 1, MAX_SECONDS);
        output.requireWithin("--min-faults", minFaults, 0, MAX_FAULTS);
        output.requireWithin("--clients", clients, 1, MAX_CLIENTS);
        output.require(
                db == null || PostgresUrl.isPostgres(db),
                "Only PostgreSQL can be shared by several servers, so give --db a PostgreSQL URL or leave it out.");
        output.require(
                db == null || kinds().stream().noneMatch(fault -> fault.target == Fault.Target.STORE),
                "A database that was given is never stopped, so leave out --db, or CRASH_STORE and the promotions.");
        output.require(faults == null || !noFaults, "--faults and --no-faults exclude each other, so keep one.");
        try (Database database = new Database(db);
                RunLog runLog = new RunLog(log)) {
            // A wrong URL is explained here, and not by twenty servers that fail to start.
            JdbcStore.open(database.url(), 0).close();
            try (Stores stores =
                    new Stores(database, !noFaults && kinds().stream().anyMatch(Fault::promotes))) {
                return run(stores, runLog);
            }
        }
    }

    private int run(Stores stores, RunLog runLog) {
        SplittableRandom random = new SplittableRandom(seed);
        Schedule schedule = new Schedule(kinds(), TestCluster.HOSTS, random.split());
        History history = new History(runLog::violation);

        output.line(
                "Seed %d: %d servers and %d clients for %d s. The log is %s.",
                seed, TestCluster.HOSTS, clients, seconds, log);
        try (TestCluster cluster = new TestCluster(stores, clients, history, runLog, random)) {
            cluster.awaitService();
            try (Progress progress = output.progress(noFaults ? "Playing" : "Striking", seconds)) {
                progress.countingSeconds();
                strike(cluster, schedule, runLog);
            }
            cluster.hostiles.awaitContained(any -> true);
            cluster.players.stop();
            long httpCalls = cluster.backend.stop();
            output.line("Waiting for everything to resolve, and checking.");
            try (JdbcStore store = JdbcStore.openReadOnly(stores.url())) {
                RunChecker checker = new RunChecker(store, history, cluster.players, cluster.hostiles);
                int unresolved = output.during("Checking", () -> checker.judge(runLog::violation));
                EconomyCheck.of(store, history, cluster.backend.bot).forEach(runLog::violation);
                return report(cluster, history.answers().size(), httpCalls, unresolved, runLog);
            }
        }
    }

    private List<Fault> kinds() {
        return faults != null
                ? faults
                : Stream.of(Fault.values())
                        .filter(fault -> db == null || fault.target != Fault.Target.STORE)
                        .toList();
    }

    private void strike(TestCluster cluster, Schedule schedule, RunLog runLog) {
        if (noFaults) {
            FaultInjector.sleep(Duration.ofSeconds(seconds));
            return;
        }
        long startNanos = System.nanoTime();
        LongSupplier nowS = () -> TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - startNanos);
        BooleanSupplier goOn = () -> nowS.getAsLong() < seconds || cluster.injector.count(Fault.values()) < minFaults;
        int shown = 0;
        while (goOn.getAsBoolean()) {
            Schedule.Round round = schedule.next();
            output.line(
                    "%4d s  %4d faults and %d violations so far. Next: %s",
                    nowS.getAsLong(),
                    cluster.injector.count(Fault.values()),
                    runLog.violations(),
                    round.isTimed() ? round.strikes().get(0).fault() : "a storm");
            cluster.play(round, goOn);
            List<String> listed = runLog.listed();
            listed.stream().skip(shown).forEach(violation -> output.line("Violation: " + violation));
            shown = listed.size();
        }
    }

    private int report(TestCluster cluster, long actions, long httpCalls, int unresolved, RunLog runLog) {
        FaultInjector injector = cluster.injector;
        long nodesReplaced = cluster.nodesReplaced();
        Timings kills = injector.timings(fault -> fault == Fault.KILL);
        Timings freezes = injector.timings(fault -> fault == Fault.FREEZE || fault == Fault.FREEZE_IN_TRANSACTION);
        Timings promotions = injector.timings(Fault::promotes);
        Timings bystanders = injector.timings(fault -> fault.target == Fault.Target.ENTITY);
        long struck = injector.count(Fault.values());
        long hostile = cluster.hostiles.count(any -> true);
        long setAside = cluster.hostiles.count(Provocation::wasSetAside);
        output.line(
                "Actions answered: %,d. HTTP calls: %,d. Faults: %d. Nodes replaced: %d.",
                actions, httpCalls, struck, nodesReplaced);
        output.line(
                "Hostile handlers that ran: %d. Set aside: %d. Processes that they ended: %d.",
                hostile, setAside, cluster.exits());
        output.line("%-22s %6s  %s", "Fault", "Struck", "The players' longest wait, when it struck alone");
        injector.struck.forEach(
                (fault, count) -> output.line("%-22s %6d  %s", fault, count, injector.timings(fault::equals)));
        int status = output.verdict(runLog.listed(), runLog.violations());
        Map<Fault, Long> waitsMs = new EnumMap<>(Fault.class);
        injector.timings.forEach((fault, timings) -> waitsMs.put(fault, timings.medianMs()));
        output.figures(Json.LENIENT
                .createObjectNode()
                .put("seed", seed)
                .put("actions", actions)
                .put("httpCalls", httpCalls)
                .put("faults", struck)
                .put("kills", injector.count(Fault.KILL, Fault.KILL_IN_COMMIT))
                .put("freezes", injector.count(Fault.FREEZE, Fault.FREEZE_IN_TRANSACTION, Fault.PAUSE))
                .put("freezesInTransaction", injector.inTransaction.sum())
                .put("nodesReplaced", nodesReplaced)
                .put("violations", runLog.violations())
                .put("unresolved", unresolved)
                .put("killFailoverMs", kills.medianMs())
                .put("killFailoverMaxMs", kills.maxMs())
                .put("freezeFailoverMs", freezes.medianMs())
                .put("freezeFailoverMaxMs", freezes.maxMs())
                .put("promotions", injector.count(Fault.PROMOTE_AFTER_CRASH, Fault.PROMOTE_AFTER_FREEZE))
                .put("promotionPauseMs", promotions.medianMs())
                .put("promotionPauseMaxMs", promotions.maxMs())
                .put("hostileHandlers", hostile)
                .put("setAside", setAside)
                .put("serverExits", cluster.exits())
                .put("bystanderWaitMs", bystanders.medianMs())
                .put("bystanderWaitMaxMs", bystanders.maxMs())
                .putPOJO("waitMsByKind", waitsMs)
                .putPOJO("faultsByKind", injector.struck));
        return status;
    }
}
