package dev.seamline.bench.cluster;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import dev.seamline.bench.rig.Fleet;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.store.JdbcStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Three server processes on a throwaway PostgreSQL, and players on real sockets. */
@Command(name = "cluster", description = "Restarts, kills, freezes or loads three server processes while players play.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
public final class ClusterCommand implements Callable<Integer> {
    enum Scenario {
        RESTART,
        KILL,
        FREEZE,
        CROWD,
        STEADY
    }

    record Figures(@JsonAnyGetter Map<String, Object> all) {}

    @Parameters(paramLabel = "SCENARIO", description = "restart, kill, freeze, crowd or steady.")
    Scenario scenario;

    @Option(names = "--players", paramLabel = "N", description = "How many play (default: ${DEFAULT-VALUE}).")
    int players = 200;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "How long crowd and steady watch (default: ${DEFAULT-VALUE}).")
    int seconds = 30;

    @Option(names = "--rounds", paramLabel = "N", description = "The kills or freezes (default: ${DEFAULT-VALUE}).")
    int rounds = 5;

    @Option(
            names = "--warm-up-seconds",
            paramLabel = "N",
            description = "The play before that (default: ${DEFAULT-VALUE}).")
    int warmUpS = 40;

    @Option(
            names = "--settle-seconds",
            paramLabel = "N",
            description = "The play after each server's return (default: ${DEFAULT-VALUE}).")
    int settleS = 15;

    @Mixin
    Output output;

    @Override
    public Integer call() throws IOException, InterruptedException {
        output.requireWithin("--players", players, Fleet.SERVERS, LoadFlags.MAX_PLAYERS);
        output.requireWithin("--seconds", seconds, 1, LoadFlags.MAX_SECONDS);
        output.requireWithin("--settle-seconds", settleS, 1, LoadFlags.MAX_SECONDS);
        output.requireWithin("--rounds", rounds, 1, 100);
        output.requireWithin("--warm-up-seconds", warmUpS, 0, LoadFlags.MAX_SECONDS);
        List<Walker> walkers = new ArrayList<>();
        try (Database database = LoadFlags.tunedDatabase(null);
                Fleet fleet = new Fleet(database.url(), Plains.class, 1, "-Xmx512m")) {
            for (int server = 0; server < Fleet.SERVERS; server++) {
                fleet.start(server);
            }
            for (int i = 0; i < players; i++) {
                walkers.add(new Walker("walker" + i, i, fleet.urisFrom(i % Fleet.SERVERS)));
            }
            walkers.stream().map(walker -> walker.gather(Plains.SIDE)).toList().forEach(CompletableFuture::join);
            IntStream.range(0, players).forEach(i -> walkers.get(i).start((double) i / players));
            Thread.sleep(warmUpS * 1_000L);
            Scenarios scenarios = new Scenarios(fleet, walkers, settleS * 1_000L);
            Map<String, Object> figures = new TreeMap<>(
                    switch (scenario) {
                        case RESTART -> scenarios.restart();
                        case KILL, FREEZE -> scenarios.failover(scenario == Scenario.FREEZE, rounds);
                        case CROWD -> scenarios.crowd(seconds);
                        case STEADY -> scenarios.steady(seconds);
                    });
            return judge(database, walkers, figures);
        } finally {
            walkers.forEach(Walker::close);
        }
    }

    private int judge(Database database, List<Walker> walkers, Map<String, Object> figures)
            throws InterruptedException {
        walkers.forEach(Walker::stop);
        Scenarios.until(() -> walkers.stream().allMatch(Walker::addsUp));
        List<String> violations = new ArrayList<>();
        walkers.stream()
                .filter(walker -> !walker.addsUp())
                .forEach(walker -> violations.add("A wallet does not match its client's answers."));
        try (JdbcStore store = JdbcStore.openReadOnly(database.url())) {
            violations.addAll(Audit.of(store).violations());
        }
        figures.put("actions", walkers.stream().mapToLong(Walker::applied).sum());
        figures.put(
                "failedActions", walkers.stream().mapToLong(Walker::notApplied).sum());
        figures.put("violations", violations.size());
        figures.forEach((name, value) -> output.line("%-18s %s", name, value));
        int status = output.verdict(violations, violations.size());
        output.figures(new Figures(figures));
        return status;
    }
}
