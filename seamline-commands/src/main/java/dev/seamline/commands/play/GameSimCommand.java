package dev.seamline.commands.play;

import dev.seamline.client.bot.Bot;
import dev.seamline.commands.terminal.ReportingCommand;
import dev.seamline.core.config.Limit;
import dev.seamline.server.Setup;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.campaign.Campaign;
import dev.seamline.testkit.campaign.SeedReport;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimObserver;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sim",
        description = "Has bots play in a simulated cluster under faults, once per seed, and checks every promise.")
public final class GameSimCommand extends ReportingCommand {
    private static final int MAX_BOTS = 500;
    private static final int MAX_SECONDS = 3_600;
    private static final int MAX_SERVERS = 4;
    private static final int MAX_NODES = 2;

    /** A run starts in peace, so that each gets some way into the game. */
    private static final Duration PEACE = Duration.ofSeconds(2);

    private final Setup setup;
    private final Supplier<? extends Bot> newBot;

    @Mixin
    SeedsOption seeds = new SeedsOption();

    @Option(names = "--bots", paramLabel = "N", description = "How many play in each run (default: ${DEFAULT-VALUE}).")
    int bots = 6;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "For how long faults strike, in virtual time (default: ${DEFAULT-VALUE}).")
    int seconds = 20;

    public GameSimCommand(Setup setup, Supplier<? extends Bot> newBot) {
        this.setup = setup;
        this.newBot = newBot;
    }

    @Override
    public Integer call() {
        output.requireWithin("--bots", bots, 1, MAX_BOTS);
        output.requireWithin("--seconds", seconds, 1, MAX_SECONDS);
        Consumer<Cluster> planter = seeds.planter();
        Answers answers = new Answers();
        Campaign campaign =
                seeds.run(seed -> run(seed, planter, answers), " --bots " + bots + " --seconds " + seconds, output);
        campaign.failures().stream().findFirst().ifPresent(first -> warnUnlessItRepeats(first, planter));
        output.line("%,d actions were answered.", answers.total());
        answers.show(output);
        return SeedsOption.conclude(campaign, Map.of("answers", answers.byAction()), output);
    }

    private void warnUnlessItRepeats(SeedReport first, Consumer<Cluster> planter) {
        if (output.during("Repeating a seed", () -> run(first.seed(), planter, new Answers()))
                        .traceHash()
                != first.traceHash()) {
            output.line("Seed " + first.seed() + " ran differently a second time, so a replay may too."
                    + " Rid the game and its bot of clocks, unseeded randomness and static state.");
        }
    }

    private SeedReport run(long seed, Consumer<Cluster> planter, Answers answers) {
        Simulation simulation = new Simulation(seed);
        for (Limit limit : Limit.values()) {
            simulation.limit(limit, setup.limits().get(limit));
        }
        planter.accept(simulation.cluster());
        // A throw leaves nothing behind, so the run goes on and may find more.
        Map<String, SimObserver.Failure> thrown = new LinkedHashMap<>();
        simulation.expectFailures(failure -> {
            thrown.putIfAbsent(SeedsOption.kindOf(failure), failure);
            return true;
        });
        // Each was named when it failed.
        simulation.expectFailedTimers(timer -> true);
        SeedReport report = SeedReport.of(simulation, () -> play(simulation), thrown.values());
        simulation.cluster().history().answers().forEach(answer -> answers.add(answer.payload(), answer.result()));
        return report;
    }

    private void play(Simulation simulation) {
        RandomGenerator random = simulation.random();
        simulation.start(setup.game(), 1 + random.nextInt(MAX_SERVERS), 1 + random.nextInt(MAX_NODES));
        simulation.bots(bots, newBot);
        simulation.skip(PEACE);
        simulation.storm();
        // In steps, since the simulation keeps each throw until time stops.
        for (int left = seconds; left > 0; left--) {
            simulation.skip(Duration.ofSeconds(1));
        }
        simulation.verify();
    }
}
