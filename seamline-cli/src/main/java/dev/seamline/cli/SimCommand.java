package dev.seamline.cli;

import dev.seamline.commands.play.SeedsOption;
import dev.seamline.commands.terminal.ReportingCommand;
import dev.seamline.core.port.Branch;
import dev.seamline.testkit.campaign.Campaign;
import dev.seamline.testkit.plant.Plant;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.verify.trial.Trial;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sim",
        description = "Runs a simulated cluster through faults, once per seed, and checks every promise.")
final class SimCommand extends ReportingCommand {

    @Mixin
    SeedsOption seeds = new SeedsOption();

    @Option(names = "--list-plants", description = "Lists the bugs that can be planted.")
    boolean listPlants;

    @Override
    public Integer call() {
        if (listPlants) {
            Plant.labels().forEach(output::line);
            output.figures(Map.of("plants", Plant.labels()));
            return CommandLine.ExitCode.OK;
        }
        Consumer<Cluster> planter = seeds.planter();
        Campaign campaign = seeds.run(
                seed -> {
                    Trial trial = new Trial(seed);
                    planter.accept(trial.cluster());
                    return trial.run();
                },
                "",
                output);
        List<Branch> unreached = campaign.unreached();
        output.line(
                "Reached %d of %d rare branches.%s",
                campaign.reached().size() - unreached.size(),
                campaign.reached().size(),
                unreached.isEmpty() ? "" : " Not reached: " + unreached);
        return SeedsOption.conclude(campaign, Map.of("reached", campaign.reached()), output);
    }
}
