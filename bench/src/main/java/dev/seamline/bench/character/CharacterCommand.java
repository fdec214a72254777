package dev.seamline.bench.character;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.bench.peer.Peers;
import dev.seamline.bench.peer.Ratios;
import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.Fleet;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.PostgresMeter;
import dev.seamline.bench.rig.SlowLink;
import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import dev.seamline.store.sql.PostgresUrl;
import java.io.IOException;
import java.net.URI;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "character", description = "Players with many items and a large state make small changes.")
public final class CharacterCommand implements Callable<Integer> {
    private static final int MAX_ITEMS = 10_000;
    private static final int MAX_STATE_BYTES = 1_000_000;
    private static final int NODES = 2;
    private static final double LEAST_RATE_OVER_EMPTY = 2.0 / 3;
    private static final double MOST_COST_OVER_EMPTY = 1.5;

    enum Peer {
        EMPTY,
        PEKKO
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Sides(Cost real, @Nullable Cost empty) {}

    /** The first three are those of the real characters in the run {@code number}. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Figures(
            @Nullable Long perSecond,
            @Nullable Double p50Ms,
            @Nullable Double p99Ms,
            Map<String, Sides> runs,
            Peers.@Nullable PekkoCharacter pekko,
            List<Ratios.Ratio> ratios,
            long violations) {}

    @Mixin
    LoadFlags flags = new LoadFlags();

    @Mixin
    SlowLink slowLink = new SlowLink();

    @Option(names = "--players", paramLabel = "N", description = "How many play (default: ${DEFAULT-VALUE}).")
    int players = 300;

    @Option(names = "--items", paramLabel = "N", description = "Each one's unique items (default: ${DEFAULT-VALUE}).")
    int items = 200;

    @Option(names = "--state-bytes", paramLabel = "N", description = "Each one's state (default: ${DEFAULT-VALUE}).")
    int stateBytes = 4_096;

    @Option(
            names = "--runs",
            paramLabel = "NAME",
            split = ",",
            description = "What they do (default: number,entry,copy,item,rest).")
    List<Run> runs = List.of(Run.values());

    @Option(names = "--peers", paramLabel = "NAME", split = ",", description = "Which to run (default: empty,pekko).")
    List<Peer> peers = List.of(Peer.values());

    @Option(
            names = "--server-jvm-option",
            paramLabel = "OPTION",
            description = "For the server's JVM, such as a profiler's. It may be repeated.")
    List<String> serverJvmOptions = List.of();

    @Mixin
    Output output = new Output();

    private final String prefix = Bots.newPrefix();
    private final Map<String, Sides> measured = new LinkedHashMap<>();
    private @Nullable Roster real;

    @Override
    public Integer call() throws InterruptedException, IOException, SQLException {
        output.requireWithin("--players", players, 1, LoadFlags.MAX_PLAYERS);
        output.requireWithin("--items", items, 1, MAX_ITEMS);
        output.requireWithin("--state-bytes", stateBytes, Realm.QUEST_BYTES, MAX_STATE_BYTES);
        output.require(
                flags.db == null || PostgresUrl.isPostgres(flags.db),
                "This workload measures PostgreSQL's WAL, so give --db a PostgreSQL URL, or leave it out.");
        slowLink.check(output);
        try (Database database = flags.database(output, 1);
                SlowLink link = slowLink;
                PostgresMeter meter = new PostgresMeter(database.url())) {
            if (!meter.seesCpu()) {
                output.line("PostgreSQL's CPU counts as 0, since its processes cannot be seen from here.");
            }
            String url = link.open(database);
            Turns turns = new Turns(flags, meter);
            Ratios ratios = new Ratios(output);
            List<Run> acting = runs.stream()
                    .filter(run -> run != Run.REST)
                    .distinct()
                    .sorted()
                    .toList();
            serve(url, acting, turns, ratios);
            serve(url, runs.contains(Run.REST) ? List.of(Run.REST) : List.of(), turns, ratios);
            List<String> violations = new ArrayList<>(turns.violations);
            violations.addAll(turns.coins.check(database.url(), output));
            Peers.PekkoCharacter pekko = wants(Peer.PEKKO) && !acting.isEmpty() ? pekko(url, acting) : null;
            int status = output.verdict(violations, violations.size());
            Sides number = measured.get(Run.NUMBER.label());
            output.figures(new Figures(
                    number == null ? null : number.real().perSecond(),
                    number == null ? null : number.real().p50Ms(),
                    number == null ? null : number.real().p99Ms(),
                    measured,
                    pekko,
                    ratios.all(),
                    violations.size()));
            return status;
        }
    }

    private boolean wants(Peer peer) {
        return !flags.noPeers && peers.contains(peer);
    }

    private int quests() {
        return stateBytes / Realm.QUEST_BYTES;
    }

    /** Does these runs on a server of their own, which has the tick handler only if the players are to rest. */
    private void serve(String db, List<Run> some, Turns turns, Ratios ratios)
            throws InterruptedException, IOException, SQLException {
        if (some.isEmpty()) {
            return;
        }
        List<String> options = new ArrayList<>(serverJvmOptions);
        options.add("-D" + Realm.MANA_RISES + "=" + some.contains(Run.REST));
        try (Fleet server = new Fleet(db, Realm.class, NODES, options.toArray(String[]::new))) {
            server.start(0);
            for (Run run : some) {
                List<Roster> rosters = rosters(server.urisFrom(0).get(0), run);
                Peers.vacuum(db);
                output.line("The run %s starts, and its server is process %d.", run.label(), server.pid(0));
                List<Cost> costs = turns.measure(server, run, rosters);
                report(run, new Sides(costs.get(0), wants(Peer.EMPTY) ? costs.get(1) : null), ratios);
            }
            server.drain();
        }
    }

    /** The real characters last through all runs. The empty ones are new, since each run needs its own least. */
    private List<Roster> rosters(URI server, Run run) throws InterruptedException {
        Roster large =
                real == null ? Roster.create(server, prefix + "-r", players, new Realm.Outfit(quests(), items)) : real;
        real = large;
        // Names of one length, since they are in every row.
        return wants(Peer.EMPTY)
                ? List.of(large, Roster.create(server, prefix + "-" + run.name().charAt(0), players, run.emptiest()))
                : List.of(large);
    }

    private void report(Run run, Sides sides, Ratios ratios) {
        measured.put(run.label(), sides);
        Cost ours = sides.real();
        Cost empty = sides.empty();
        output.line("%s, real:  %s", run.label(), ours.summary(run));
        if (empty != null) {
            output.line("%s, empty: %s", run.label(), empty.summary(run));
            String name = run.label() + ": ";
            ratios.atLeast(
                    name + "rate over empty",
                    (double) ours.perSecond(),
                    (double) empty.perSecond(),
                    LEAST_RATE_OVER_EMPTY);
            ratios.atMost(name + "CPU over empty", ours.cpuMicros(), empty.cpuMicros(), MOST_COST_OVER_EMPTY);
            ratios.atMost(name + "WAL over empty", ours.walBytes(), empty.walBytes(), MOST_COST_OVER_EMPTY);
            ratios.atMost(
                    name + "client bytes over empty", ours.clientBytes(), empty.clientBytes(), MOST_COST_OVER_EMPTY);
        }
    }

    private Peers.PekkoCharacter pekko(String db, List<Run> acting) throws InterruptedException, SQLException {
        Peers.vacuum(db);
        List<String> names = acting.stream().map(Run::label).toList();
        Peers.PekkoCharacter pekko =
                Peers.pekkoCharacter(db, players, flags.warmUpS, flags.seconds, quests(), items, names);
        pekko.overSockets()
                .forEach((run, rate) -> output.line(
                        "%s, Pekko over sockets: %,d actions/s, p50 %.2f ms, p99 %.2f ms. The real characters' rate over that: %.2f.",
                        run,
                        rate.perSecond(),
                        rate.p50Ms(),
                        rate.p99Ms(),
                        (double) requireNonNull(measured.get(run)).real().perSecond() / (double) rate.perSecond()));
        output.line("Pekko's journal differs from the answers of %d players.", pekko.violations());
        return pekko;
    }
}
