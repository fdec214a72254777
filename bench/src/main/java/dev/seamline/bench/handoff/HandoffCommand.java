package dev.seamline.bench.handoff;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.bench.peer.Peers;
import dev.seamline.bench.peer.Ratios;
import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.store.JdbcStore;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.HdrHistogram.Histogram;
import org.HdrHistogram.Recorder;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "handoff", description = "Players with 1 KB of state move between two servers while they keep sending.")
public final class HandoffCommand implements Callable<Integer> {
    /** The timed mover gets this share of the warm-up, as Pekko's does. */
    private static final int WARM_UP_SHARE = 2;

    private static final int ROW_WARM_UP_SHARE = 10;

    /** Pekko's coordinator stores the homes of all shards at each move, so more movers would slow it. */
    private static final int PEKKO_MOVERS = 64;

    private static final double MOST_PAUSE_OVER_PEKKO = 1.0 / 3;
    private static final double LEAST_RATE_OVER_PEKKO = 10;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Figures(
            @Nullable Double pauseP50Ms,
            @Nullable Double pauseP99Ms,
            @Nullable Long timedMoves,
            @Nullable Long perSecond,
            @Nullable Long lostInputs,
            @Nullable Long heldInputs,
            List<Wanderers.Row> bufferWidths,
            Peers.@Nullable PekkoHandoff pekko,
            List<Ratios.Ratio> ratios,
            int violations) {}

    private record Moves(Histogram pauseUs, long perSecond, long heldInputs, long lost, long doubled) {}

    @Option(names = "--players", paramLabel = "N", description = "How many move at once (default: ${DEFAULT-VALUE}).")
    int players = 800;

    @Option(
            names = "--buffer-widths",
            paramLabel = "WIDTH",
            split = ",",
            description = "The rows of the table (default: 0,0.5,1,2,4,8).")
    double[] widths = {0, 0.5, 1, 2, 4, 8};

    @Option(names = "--table", negatable = true, description = "Measures only the table of buffer widths, or all else.")
    @Nullable
    Boolean table;

    @Mixin
    LoadFlags flags = new LoadFlags();

    @Mixin
    Output output = new Output();

    public HandoffCommand() {
        // On few cores, the JVMs of both sides compile for about this long.
        flags.warmUpS = 72;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        output.requireWithin("--players", players, 1, LoadFlags.MAX_PLAYERS);
        output.require(
                Arrays.stream(widths).allMatch(width -> width >= 0 && width < Wanderers.HALF_STRIP),
                "The players stay within " + Wanderers.HALF_STRIP
                        + " of the border, so make each of --buffer-widths less than that, and 0 or more.");
        try (Database database = flags.database(output, 2)) {
            Moves moves = Boolean.TRUE.equals(table) ? null : move(database.url());
            List<Wanderers.Row> rows = Boolean.FALSE.equals(table) ? List.of() : tabulate(database.url());
            List<String> violations = check(database, moves);
            Ratios ratios = new Ratios(output);
            Peers.PekkoHandoff pekko = moves == null || flags.noPeers ? null : pekko(database.url(), moves, ratios);
            int status = output.verdict(violations, violations.size());
            output.figures(
                    moves == null
                            ? new Figures(
                                    null, null, null, null, null, null, rows, null, ratios.all(), violations.size())
                            : new Figures(
                                    Bots.ms(moves.pauseUs(), 50),
                                    Bots.ms(moves.pauseUs(), 99),
                                    moves.pauseUs().getTotalCount(),
                                    moves.perSecond(),
                                    moves.lost(),
                                    moves.heldInputs(),
                                    rows,
                                    pekko,
                                    ratios.all(),
                                    violations.size()));
            return status;
        }
    }

    private Moves move(String db) throws IOException, InterruptedException {
        try (Border border = new Border(db)) {
            border.start();
            List<Mover> movers = new ArrayList<>();
            Bots.logIn(players, i -> {
                movers.add(new Mover(border, Frontier.SIDE * (i + 0.5) / players, null));
                return movers.get(i).enter();
            });

            movers.forEach(Mover::start);
            TimeUnit.SECONDS.sleep(flags.warmUpS);

            Crossings crowd = border.watch(flags.seconds);
            long perSecond = crowd.handoffs() / flags.seconds;
            output.line("%,d movers: %,d moves a second, %,d inputs held", players, perSecond, crowd.heldInputs());
            List<Long> missing = new ArrayList<>(finish(border, movers));

            Recorder recorder = new Recorder(3);
            Mover timed = new Mover(border, 0, recorder);
            Bots.logIn(1, i -> timed.enter());
            timed.start();
            Bots.await("cross the border", () -> recorder.getIntervalHistogram().getTotalCount() > 0);
            TimeUnit.SECONDS.sleep(flags.warmUpS / WARM_UP_SHARE);
            recorder.reset();
            TimeUnit.SECONDS.sleep(flags.seconds);
            Histogram pauseUs = recorder.getIntervalHistogram();
            output.line(
                    "One mover: a pause of p50 %.1f ms, p99 %.1f ms, in %,d moves",
                    Bots.ms(pauseUs, 50), Bots.ms(pauseUs, 99), pauseUs.getTotalCount());
            missing.addAll(finish(border, List.of(timed)));
            return new Moves(
                    pauseUs,
                    perSecond,
                    crowd.heldInputs(),
                    missing.stream().mapToLong(n -> Math.max(0, n)).sum(),
                    missing.stream().mapToLong(n -> Math.max(0, -n)).sum());
        }
    }

    private Peers.PekkoHandoff pekko(String db, Moves moves, Ratios ratios) throws InterruptedException, SQLException {
        Peers.vacuum(db);
        Peers.PekkoHandoff pekko =
                Peers.pekkoHandoff(db, Math.min(players, PEKKO_MOVERS), flags.warmUpS, flags.seconds);
        output.line(
                "Pekko: %,d moves a second with %d movers; a pause of p50 %.1f ms, p99 %.1f ms, in %,d moves",
                pekko.perSecond(), pekko.movers(), pekko.pauseP50Ms(), pekko.pauseP99Ms(), pekko.timedMoves());
        output.line(
                "Pekko left %,d of %,d messages unanswered, and %d players lost state. Seamline lost %d inputs.",
                pekko.unanswered(), pekko.sent(), pekko.violations(), moves.lost());
        ratios.atMost(
                "Pause p50 over Pekko's", Bots.ms(moves.pauseUs(), 50), pekko.pauseP50Ms(), MOST_PAUSE_OVER_PEKKO);
        ratios.atMost("Pause p99 over Pekko's p50", Bots.ms(moves.pauseUs(), 99), pekko.pauseP50Ms(), 1);
        ratios.atLeast(
                "Rate over Pekko's", (double) moves.perSecond(), (double) pekko.perSecond(), LEAST_RATE_OVER_PEKKO);
        return pekko;
    }

    /** Stops movers, and returns how much of what each sent was not counted. */
    private static List<Long> finish(Border border, List<Mover> movers) throws InterruptedException {
        movers.forEach(Mover::stop);
        var unused = Bots.settles(() -> movers.stream().allMatch(mover -> mover.missing() == 0));
        border.closeClients();
        return movers.stream().map(Mover::missing).toList();
    }

    private List<Wanderers.Row> tabulate(String db) throws IOException, InterruptedException {
        output.line(
                "Buffer width  Handoffs  Per player and minute  Back within 2 s  Held inputs  Pause p50 ms  p99 ms");
        List<Wanderers.Row> rows = new ArrayList<>();
        for (double width : widths) {
            Wanderers.Row row = Wanderers.measure(db, width, players, flags.warmUpS / ROW_WARM_UP_SHARE, flags.seconds);
            output.line(
                    "%12.1f  %8d  %21.2f  %15d  %11d  %12.1f  %6.1f",
                    width,
                    row.handoffs(),
                    row.perPlayerMinute(),
                    row.repeatedHandoffs(),
                    row.heldInputs(),
                    row.pauseP50Ms(),
                    row.pauseP99Ms());
            rows.add(row);
        }
        return rows;
    }

    private static List<String> check(Database database, @Nullable Moves moves) {
        try (JdbcStore store = JdbcStore.openReadOnly(database.url())) {
            List<String> violations = new ArrayList<>(Audit.of(store).violations());
            if (moves != null && moves.lost() + moves.doubled() > 0) {
                violations.add(moves.lost() + " inputs or actions were lost, and " + moves.doubled() + " ran twice.");
            }
            return violations;
        }
    }
}
