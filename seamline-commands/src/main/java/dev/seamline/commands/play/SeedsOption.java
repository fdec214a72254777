package dev.seamline.commands.play;

import dev.seamline.commands.terminal.Output;
import dev.seamline.commands.terminal.Progress;
import dev.seamline.commands.terminal.WrongUsageException;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.SimulationFailure;
import dev.seamline.testkit.campaign.Campaign;
import dev.seamline.testkit.campaign.SeedReport;
import dev.seamline.testkit.plant.Plant;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimObserver;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

/** Runs a simulation once per seed, and reports on the runs. */
public final class SeedsOption {
    private static final int FRAMES_SHOWN = 4;
    private static final Pattern NOT_THE_GAMES =
            Pattern.compile("(java|jdk|tools\\.jackson|dev\\.seamline\\.(api|core|protocol|client))\\..*");

    @Option(names = "--seeds", paramLabel = "N", description = "How many seeds to run (default: ${DEFAULT-VALUE}).")
    long seeds = 100;

    @Option(names = "--first-seed", paramLabel = "S", description = "The first seed (default: ${DEFAULT-VALUE}).")
    long firstSeed = 1;

    @Option(
            names = "--plant",
            paramLabel = "BUG",
            description = "Plants a bug in Seamline, which the checker should then find.")
    @Nullable
    String plant;

    /** What is to be done to each cluster before it starts. */
    public Consumer<Cluster> planter() {
        if (plant == null) {
            return cluster -> {};
        }
        Plant named = Arrays.stream(Plant.values())
                .filter(each -> each.label().equalsIgnoreCase(plant))
                .findFirst()
                .orElseThrow(() -> new WrongUsageException("No bug is named " + String.valueOf(plant)
                        + ". Choose one of " + String.join(", ", Plant.labels()) + "."));
        return named::into;
    }

    /** Runs the seeds, and tells of those that fail. {@code flags} are the others that a replay needs. */
    public Campaign run(LongFunction<SeedReport> trial, String flags, Output output) {
        output.requireWithin("--seeds", seeds, 1, Integer.MAX_VALUE);
        LongAdder done = new LongAdder();
        LongAdder failed = new LongAdder();
        Campaign campaign;
        try (Progress progress = output.progress("Simulating", seeds)) {
            progress.counting(done::sum)
                    .saying(() -> String.format(
                            Locale.ROOT, "%,d of %,d seeds, %,d failed", done.sum(), seeds, failed.sum()));
            campaign = Campaign.run(firstSeed, seeds, seed -> {
                SeedReport report = trial.apply(seed);
                failed.add(report.failed() ? 1 : 0);
                done.increment();
                return report;
            });
        }
        tell(campaign.failures(), flags + (plant == null ? "" : " --plant " + plant), output);
        return campaign;
    }

    /** One bug tends to fail many seeds, so only the first violation gets its story, and each throw is told once. */
    private static void tell(List<SeedReport> failures, String flags, Output output) {
        Set<String> told = new HashSet<>();
        boolean storyTold = false;
        for (SeedReport report : failures) {
            List<SimObserver.Failure> fresh = report.thrown().stream()
                    .filter(thrown -> told.add(kindOf(thrown)))
                    .toList();
            for (SimObserver.Failure thrown : fresh) {
                output.line("Seed " + report.seed() + ": " + thrown.what() + " of " + thrown.entity()
                        + (thrown.limit() == null
                                ? " threw " + thrown.cause()
                                : " met the limit " + thrown.cause().getMessage()));
                framesOf(thrown.cause()).forEach(output::line);
            }
            SimulationFailure failure = report.failure();
            if (failure != null) {
                String.valueOf(failure.getMessage())
                        .lines()
                        .limit(storyTold ? 1 : Long.MAX_VALUE)
                        .forEach(output::line);
                storyTold = true;
            }
            if (failure != null || !fresh.isEmpty()) {
                output.line("Replay: " + output.commandLine("sim --seeds 1 --first-seed " + report.seed() + flags));
            }
        }
    }

    /** The same for all throws that are likely one bug. */
    static String kindOf(SimObserver.Failure thrown) {
        return thrown.what() + ": "
                + (thrown.limit() == null ? thrown.cause().getClass().getName() : thrown.limit());
    }

    /** Where in the game's own code it was thrown. */
    static List<String> framesOf(Throwable cause) {
        return Stream.of(cause.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().matches("dev\\.seamline\\.(testkit|commands\\.play)\\..*"))
                .filter(frame -> !NOT_THE_GAMES.matcher(frame.getClassName()).matches())
                .limit(FRAMES_SHOWN)
                .map(frame -> "    at " + frame)
                .toList();
    }

    /** Ends the output with the sums, and with the command's own figures. Returns the exit status. */
    public static int conclude(Campaign campaign, Map<String, ?> ownFigures, Output output) {
        String traceHash = HexFormat.of().toHexDigits(campaign.traceHash());
        long simulatedSeconds = campaign.simulatedMs() / 1000;
        output.line(
                "%,d seeds, %,d failed, %,d simulated seconds, trace %s.",
                campaign.seeds(), campaign.failed(), simulatedSeconds, traceHash);
        ObjectNode figures = Json.LENIENT
                .createObjectNode()
                .put("seeds", campaign.seeds())
                .put("failed", campaign.failed())
                .put("simulatedSeconds", simulatedSeconds)
                .put("traceHash", traceHash)
                .putPOJO(
                        "failedSeeds",
                        campaign.failures().stream().map(SeedReport::seed).toList());
        ownFigures.forEach(figures::putPOJO);
        output.figures(figures);
        return campaign.failed() == 0 ? CommandLine.ExitCode.OK : CommandLine.ExitCode.SOFTWARE;
    }
}
