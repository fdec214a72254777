package dev.seamline.bench.actions;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.bench.peer.Ratios;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.SlowLink;
import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "ask", description = "Each player buys from one of 100 shops on two servers, with one ask in flight.")
public final class AskCommand implements Callable<Integer> {
    private static final double LEAST_RATE_OVER_ACTIONS = 1.0 / 3;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Figures(
            long perSecond,
            double p50Ms,
            double p99Ms,
            @Nullable Long actionsPerSecond,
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

    @Option(names = "--nodes", paramLabel = "N", description = "The nodes of each server (default: a server's own).")
    @Nullable
    Integer nodes;

    @Mixin
    Output output = new Output();

    @Override
    public Integer call() throws InterruptedException, IOException {
        output.requireWithin("--players", players, 1, LoadFlags.MAX_PLAYERS);
        slowLink.check(output);
        SeamlineRun run;
        List<String> violations;
        try (Database database = flags.database(output, 2);
                SlowLink link = slowLink) {
            run = SeamlineRun.measure(SeamlineRun.asks(nodes), link.open(database), players, flags);
            output.line("Asks:    %,.0f a second, p50 %.2f ms, p99 %.2f ms", run.perSecond(), run.p50Ms(), run.p99Ms());
            violations = run.acknowledged().check(database.url(), output);
        }
        Ratios ratios = new Ratios(output);
        Long actions = flags.noPeers || flags.db != null ? null : plainActionsPerSecond();
        if (actions != null) {
            output.line("Actions: %,d a second", actions);
            ratios.atLeast(
                    "Rate over that of actions", run.perSecond(), actions.doubleValue(), LEAST_RATE_OVER_ACTIONS);
        }
        int status = output.verdict(violations, violations.size());
        output.figures(new Figures(
                Math.round(run.perSecond()),
                run.p50Ms(),
                run.p99Ms(),
                actions,
                ratios.all(),
                run.acknowledged().count(),
                run.refused(),
                violations.size()));
        return status;
    }

    /** A store holds one game, so this takes another throwaway one. */
    private long plainActionsPerSecond() throws InterruptedException, IOException {
        try (Database database = flags.database(output, 1);
                SlowLink link = slowLink) {
            return Math.round(SeamlineRun.measure(SeamlineRun.ACTIONS, link.open(database), players, flags)
                    .perSecond());
        }
    }
}
