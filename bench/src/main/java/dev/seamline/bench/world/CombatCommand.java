package dev.seamline.bench.world;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.cli.chaos.Database;
import dev.seamline.commands.terminal.Output;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.store.JdbcStore;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "combat", description = "The world on two servers, where each player attacks twice a second.")
public final class CombatCommand implements Callable<Integer> {
    /** {@code perSecond} counts all confirmed hits. {@code p50Ms} and {@code p99Ms} are of those across the border. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Figures(
            double perSecond,
            double p50Ms,
            double p99Ms,
            double localP50Ms,
            double localP99Ms,
            double borderShare,
            long unconfirmedHits,
            double cpuMicrosPerPlayerSecond,
            double bytesPerClientSecond,
            double frameGapP99Ms,
            double framesPerClientSecond,
            @Nullable Double worldCpuMicrosPerPlayerSecond,
            int violations) {}

    @Option(names = "--players", paramLabel = "N", description = "How many play (default: ${DEFAULT-VALUE}).")
    int players = 1_000;

    @Mixin
    LoadFlags flags = new LoadFlags();

    @Mixin
    Output output = new Output();

    public CombatCommand() {
        // On few cores, the JVMs compile for about this long.
        flags.warmUpS = 72;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        output.requireWithin("--players", players, 2, LoadFlags.MAX_PLAYERS);
        try (Database database = flags.database(output, 2)) {
            WorldRun run =
                    WorldRun.measure(database.url(), new Venue(players, Venue.Play.COMBAT, Venue.Transport.WS), flags);
            long timed = run.borderHitUs().getTotalCount() + run.localHitUs().getTotalCount();
            double borderShare = Bots.rounded((double) run.borderHitUs().getTotalCount() / (double) Math.max(1, timed));
            output.line("Combat: " + run.summary());
            output.line(
                    "%,.0f hits a second, %.0f%% of them across the border; %,d were never confirmed",
                    run.hitsPerSecond(), 100 * borderShare, run.unconfirmedHits());
            output.line(
                    "Confirmed across the border in p50 %.1f ms, p99 %.1f ms; on one side in p50 %.1f ms, p99 %.1f ms",
                    Bots.ms(run.borderHitUs(), 50),
                    Bots.ms(run.borderHitUs(), 99),
                    Bots.ms(run.localHitUs(), 50),
                    Bots.ms(run.localHitUs(), 99));
            output.line("Memory: " + run.memory().summary());
            List<String> violations = check(database, run);
            Double worldCpu = flags.noPeers ? null : world(database, run);
            int status = output.verdict(violations, violations.size());
            output.figures(new Figures(
                    run.hitsPerSecond(),
                    Bots.ms(run.borderHitUs(), 50),
                    Bots.ms(run.borderHitUs(), 99),
                    Bots.ms(run.localHitUs(), 50),
                    Bots.ms(run.localHitUs(), 99),
                    borderShare,
                    run.unconfirmedHits(),
                    run.cpuMicrosPerPlayerSecond(),
                    run.bytesPerClientSecond(),
                    run.frameGapP99Ms(),
                    run.framesPerClientSecond(),
                    worldCpu,
                    violations.size()));
            return status;
        }
    }

    private static List<String> check(Database database, WorldRun run) {
        try (JdbcStore store = JdbcStore.openReadOnly(database.url())) {
            List<String> violations = new ArrayList<>(Audit.of(store).violations());
            if (run.unconfirmedHits() < 0) {
                violations.add("More hits landed than were made: " + -run.unconfirmedHits() + ".");
            }
            return violations;
        }
    }

    private double world(Database database, WorldRun combat) throws IOException, InterruptedException {
        WorldRun world =
                WorldRun.measure(database.url(), new Venue(players, Venue.Play.WALK, Venue.Transport.WS), flags);
        output.line("World:  " + world.summary());
        output.line(
                "Combat takes %.2f times that CPU.",
                combat.cpuMicrosPerPlayerSecond() / world.cpuMicrosPerPlayerSecond());
        return world.cpuMicrosPerPlayerSecond();
    }
}
