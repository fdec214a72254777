package dev.seamline.bench.settlement;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.bench.peer.Peers;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.SlowLink;
import dev.seamline.cli.ServeCommand;
import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import dev.seamline.server.Server;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "settlement", description = "Reads wallets, and then settles results of ten players, over HTTP.")
public final class SettlementCommand implements Callable<Integer> {
    /** Few connections are best on a near database and many on a far one. The baseline gets the better of the two. */
    private static final int[] BASELINE_CONNECTIONS = {8, 32};

    private static final int READERS = 16;
    private static final int MAX_READ_WARM_UP_S = 5;
    private static final int MAX_PLAYERS = 10_000_000;
    private static final int MAX_CONNECTIONS = 4_000;
    private static final int MAX_LISTED = 10;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Figures(
            long perSecond,
            double p50Ms,
            double p99Ms,
            Callers.Rate walletReads,
            Callers.Rate historyReads,
            @Nullable Long oneStatementPerSecond,
            long ledgerRowsBefore,
            long matches,
            long violations) {}

    @Mixin
    LoadFlags flags = new LoadFlags();

    @Option(names = "--players", paramLabel = "N", description = "How many there are (default: ${DEFAULT-VALUE}).")
    int players = 100_000;

    @Option(
            names = "--ledger-rows",
            paramLabel = "N",
            description = "The history that a new store starts with (default: ${DEFAULT-VALUE}).")
    int ledgerRows = 100_000;

    @Option(names = "--fill-only", description = "Fills the store for later runs, and measures nothing.")
    boolean fillOnly;

    @Option(
            names = "--connections",
            paramLabel = "N",
            description = "The results in flight (default: ${DEFAULT-VALUE}).")
    int connections = 256;

    @Mixin
    SlowLink slowLink = new SlowLink();

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws InterruptedException, IOException, SQLException {
        output.requireWithin("--players", players, Results.PLAYERS_PER_MATCH, MAX_PLAYERS);
        output.requireWithin("--ledger-rows", ledgerRows, 0, Integer.MAX_VALUE);
        output.requireWithin("--connections", connections, 1, MAX_CONNECTIONS);
        output.require(flags.db != null || !fillOnly, "A throwaway database is gone after --fill-only, so add --db.");
        slowLink.check(output);
        try (Database database = flags.database(output, 1);
                SlowLink link = slowLink) {
            long rowsBefore = Prefill.fill(database, players, ledgerRows);
            output.line("The ledger has %,d rows.", rowsBefore);
            return fillOnly ? 0 : measure(database, link.open(database), rowsBefore);
        }
    }

    private int measure(Database database, String url, long rowsBefore) throws InterruptedException, SQLException {
        String token = UUID.randomUUID().toString();
        Results results = new Results(players);
        Callers.Rate wallets;
        Callers.Rate histories;
        Callers.Rate settled;
        try (Server server =
                ServeCommand.server().db(url).port(0).apiToken(token).start()) {
            wallets = show("Wallet reads", read(server, token, "/wallet"));
            histories = show("History pages", read(server, token, "/ledger?limit=20"));
            settled = show(
                    "Results",
                    new Callers(server.port(), token, connections, results).measure(flags.warmUpS, flags.seconds));
        }
        Long baseline = flags.noPeers || !database.isPostgres() ? null : baseline(url);
        if (baseline != null) {
            output.line(
                    "One statement for each match: %,d/s. Seamline is %.2f times that.",
                    baseline, settled.perSecond() / (double) baseline);
        }
        List<String> violations = results.violations(database.url(), rowsBefore);
        int status = output.verdict(violations.stream().limit(MAX_LISTED).toList(), violations.size());
        output.figures(new Figures(
                settled.perSecond(),
                settled.p50Ms(),
                settled.p99Ms(),
                wallets,
                histories,
                baseline,
                rowsBefore,
                results.matches(),
                violations.size()));
        return status;
    }

    private long baseline(String url) throws SQLException {
        Peers.vacuum(url);
        long best = 0;
        for (int callers : BASELINE_CONNECTIONS) {
            best = Math.max(best, OneStatement.perSecond(url, players, callers, flags.seconds));
        }
        return best;
    }

    private Callers.Rate read(Server server, String token, String what) throws InterruptedException {
        SplittableRandom random = new SplittableRandom(2);
        return new Callers(
                        server.port(),
                        token,
                        READERS,
                        () -> new Callers.Call("/v1/players/p" + random.nextInt(players) + what, "", status -> {}))
                .measure(Math.min(flags.warmUpS / 3, MAX_READ_WARM_UP_S), Math.max(1, flags.seconds / 3));
    }

    private Callers.Rate show(String what, Callers.Rate rate) {
        output.line("%s: %,d/s, p50 %.2f ms, p99 %.2f ms", what, rate.perSecond(), rate.p50Ms(), rate.p99Ms());
        return rate;
    }
}
