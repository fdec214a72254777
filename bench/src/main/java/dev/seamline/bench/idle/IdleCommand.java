package dev.seamline.bench.idle;

import dev.seamline.api.EntityId;
import dev.seamline.bench.peer.Ratios;
import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.Fleet;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.PostgresMeter;
import dev.seamline.cli.chaos.Database;
import dev.seamline.client.SeamlineClient;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.store.sql.PostgresUrl;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "idle", description = "Bodies with no handler due stand in a world with no player.")
public final class IdleCommand implements Callable<Integer> {
    private static final int MAX_BODIES = 300_000;
    private static final double MOST_PERCENT = 2;
    private static final int POLL_MS = 1_000;
    private static final int MOST_POLLS = 300;

    /** CPU is in percent of one core. {@code bodiesSeen} is by a player who logs in afterwards. */
    record Figures(
            int bodies,
            double cpuPercent,
            double serverCpuPercent,
            double databaseCpuPercent,
            int bodiesSeen,
            List<Ratios.Ratio> ratios) {}

    @Option(names = "--bodies", paramLabel = "N", description = "At least this many (default: ${DEFAULT-VALUE}).")
    int bodies = 100_000;

    @Option(names = "--servers", paramLabel = "N", description = "They share the world (default: ${DEFAULT-VALUE}).")
    int servers = 1;

    @Mixin
    LoadFlags flags = new LoadFlags();

    @Mixin
    Output output = new Output();

    public IdleCommand() {
        // PostgreSQL vacuums the new rows within a minute, and CPU time is counted in hundredths of a second.
        flags.warmUpS = 90;
        flags.seconds = 60;
    }

    @Override
    public Integer call() throws IOException, InterruptedException, SQLException {
        output.requireWithin("--bodies", bodies, 1, MAX_BODIES);
        output.requireWithin("--servers", servers, 1, Fleet.SERVERS);
        output.require(
                flags.db == null || PostgresUrl.isPostgres(flags.db),
                "This workload measures PostgreSQL, so give --db a PostgreSQL URL, or leave it out.");
        int plantings = (bodies - 1) / (Forest.CELLS * Forest.KINDS) + 1;
        try (Database database = flags.database(output, servers);
                PostgresMeter meter = new PostgresMeter(database.url());
                Fleet fleet = new Fleet(database.url(), Forest.class, 1, "-D" + Forest.PLANTINGS + "=" + plantings)) {
            if (!meter.seesCpu()) {
                output.line("PostgreSQL's CPU counts as 0, since its processes cannot be seen from here.");
            }
            for (int server = 0; server < servers; server++) {
                fleet.start(server);
            }
            awaitTrees(fleet, plantings * Forest.CELLS);
            TimeUnit.SECONDS.sleep(flags.warmUpS);
            measure(fleet, meter, plantings * Forest.CELLS * Forest.KINDS);
        }
        return 0;
    }

    /** Each tree is planted in one transaction with a body of each other kind. */
    private static void awaitTrees(Fleet fleet, int trees) throws InterruptedException {
        for (int polls = 0; fleet.count("SELECT count(*) FROM entity WHERE id LIKE 'Tree/%'") < trees; polls++) {
            if (polls == MOST_POLLS) {
                throw new CommandFailedException(
                        "The world did not fill, so see the log above, or try fewer --bodies.");
            }
            Thread.sleep(POLL_MS);
        }
    }

    private void measure(Fleet fleet, PostgresMeter meter, int planted) throws InterruptedException {
        long startNs = System.nanoTime();
        long serverNs = fleet.cpu().toNanos();
        long databaseUs = meter.cpuMicros();
        TimeUnit.SECONDS.sleep(flags.seconds);
        double percentPerNs = 100.0 / (double) (System.nanoTime() - startNs);
        double server = percentPerNs * (double) (fleet.cpu().toNanos() - serverNs);
        double database = percentPerNs * 1_000 * (double) (meter.cpuMicros() - databaseUs);
        int seen = bodiesSeen(fleet);
        output.line(
                "%,d bodies take %.2f%% of a core (server %.2f%%, database %.2f%%). A newcomer sees %d of them.",
                planted, server + database, server, database, seen);
        Ratios ratios = new Ratios(output);
        ratios.atMost("CPU over " + MOST_PERCENT + "% of a core", server + database, MOST_PERCENT, 1);
        output.figures(new Figures(
                planted,
                Bots.rounded(server + database),
                Bots.rounded(server),
                Bots.rounded(database),
                seen,
                ratios.all()));
    }

    private static int bodiesSeen(Fleet fleet) throws InterruptedException {
        try (SeamlineClient client = SeamlineClient.connect(fleet.urisFrom(0).get(0), Bots.newPrefix())) {
            Bots.await(
                    "see every kind of body",
                    () -> client.snapshot().stream()
                                    .flatMap(snapshot -> snapshot.others().stream())
                                    .map(body -> new EntityId(body.id()).kind())
                                    .distinct()
                                    .count()
                            == Forest.KINDS);
            return client.snapshot().orElseThrow().others().size();
        }
    }
}
