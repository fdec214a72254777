package dev.seamline.bench.actions;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.bench.peer.Peers;
import dev.seamline.bench.peer.Ratios;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.SlowLink;
import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.io.IOException;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "actions", description = "Each player has one action in flight, which is answered after its commit.")
public final class ActionsCommand implements Callable<Integer> {
    /** Few connections are best on a near database and many on a far one. The baseline gets the better of the two. */
    private static final int[] PGBENCH_CONNECTIONS = {8, 64};

    private static final double LEAST_RATE_OVER_PEERS = 4;
    private static final double MOST_LONE_P50_OVER_PEKKO = 1.5;

    enum Peer {
        PGBENCH,
        PEKKO
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Figures(
            long perSecond,
            double p50Ms,
            double p99Ms,
            @Nullable Long pgbenchPerSecond,
            Peers.@Nullable PekkoActions pekko,
            List<Ratios.Ratio> ratios,
            long acknowledged,
            long refused,
            long violations) {}

    @Mixin
    LoadFlags flags = new LoadFlags();

    @Mixin
    SlowLink slowLink = new SlowLink();

    @Option(names = "--players", paramLabel = "N", description = "How many play (default: ${DEFAULT-VALUE}).")
    int players = 1_000;

    @Option(names = "--peers", paramLabel = "NAME", split = ",", description = "Which to run (default: pgbench,pekko).")
    List<Peer> peers = List.of(Peer.values());

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws InterruptedException, IOException, SQLException {
        output.requireWithin("--players", players, 1, LoadFlags.MAX_PLAYERS);
        slowLink.check(output);
        try (Database database = flags.database(output, 1);
                SlowLink link = slowLink) {
            String url = link.open(database);
            SeamlineRun run = SeamlineRun.measure(SeamlineRun.ACTIONS, url, players, flags);
            output.line(
                    "Seamline: %,.0f actions/s, p50 %.2f ms, p99 %.2f ms", run.perSecond(), run.p50Ms(), run.p99Ms());
            List<String> violations = run.acknowledged().check(database.url(), output);
            Long pgbench = prepare(Peer.PGBENCH, database) ? pgbench(url) : null;
            Peers.PekkoActions pekko = prepare(Peer.PEKKO, database) ? pekko(url) : null;
            List<Ratios.Ratio> ratios = compare(run, pgbench, pekko);
            int status = output.verdict(violations, violations.size());
            output.figures(new Figures(
                    Math.round(run.perSecond()),
                    run.p50Ms(),
                    run.p99Ms(),
                    pgbench,
                    pekko,
                    ratios,
                    run.acknowledged().count(),
                    run.refused(),
                    violations.size()));
            return status;
        }
    }

    /** Gets the database ready for a peer, and says whether that peer is to run. */
    private boolean prepare(Peer peer, Database database) throws SQLException {
        if (flags.noPeers || !peers.contains(peer)) {
            return false;
        }
        if (!database.isPostgres() || (peer == Peer.PGBENCH && !ThrowawayPostgres.available())) {
            output.line(
                    "The peer %s is left out, since it needs PostgreSQL.",
                    peer.name().toLowerCase(Locale.ROOT));
            return false;
        }
        Peers.vacuum(database.url());
        return true;
    }

    private long pgbench(String url) throws IOException, SQLException {
        double best = 0;
        for (int connections : Arrays.stream(PGBENCH_CONNECTIONS)
                .map(n -> Math.min(n, players))
                .distinct()
                .toArray()) {
            double perSecond = Pgbench.perSecond(url, players, connections, flags.seconds);
            output.line("pgbench:  %,.0f actions/s on %d connections", perSecond, connections);
            best = Math.max(best, perSecond);
        }
        return Math.round(best);
    }

    private Peers.PekkoActions pekko(String url) throws InterruptedException {
        Peers.PekkoActions pekko = Peers.pekkoActions(url, players, flags.warmUpS, flags.seconds);
        show("in process", pekko.inProcess());
        show("over sockets", pekko.overSockets());
        output.line("Pekko's journal differs from the answers of %d players.", pekko.violations());
        return pekko;
    }

    private void show(String how, Peers.Rate rate) {
        output.line(
                "Pekko %s: %,d actions/s, p50 %.2f ms, p99 %.2f ms", how, rate.perSecond(), rate.p50Ms(), rate.p99Ms());
    }

    private List<Ratios.Ratio> compare(SeamlineRun run, @Nullable Long pgbench, Peers.@Nullable PekkoActions pekko) {
        Ratios ratios = new Ratios(output);
        if (pgbench != null && players > 1) {
            ratios.atLeast("Rate over pgbench's best", run.perSecond(), pgbench.doubleValue(), LEAST_RATE_OVER_PEERS);
        }
        if (pekko != null) {
            compare(run, "in process", pekko.inProcess(), ratios);
            compare(run, "over sockets", pekko.overSockets(), ratios);
        }
        return ratios.all();
    }

    /** A lone player has a target only for its wait. */
    private void compare(SeamlineRun run, String how, Peers.Rate pekko, Ratios ratios) {
        if (players == 1) {
            ratios.atMost("p50 over Pekko's " + how, run.p50Ms(), pekko.p50Ms(), MOST_LONE_P50_OVER_PEKKO);
        } else {
            ratios.atLeast(
                    "Rate over Pekko's " + how, run.perSecond(), (double) pekko.perSecond(), LEAST_RATE_OVER_PEERS);
            ratios.atMost("p99 over Pekko's p50 " + how, run.p99Ms(), pekko.p50Ms(), 1);
        }
    }
}
