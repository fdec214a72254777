package dev.seamline.bench;

import dev.seamline.bench.actions.ActionsCommand;
import dev.seamline.bench.actions.AskCommand;
import dev.seamline.bench.character.CharacterCommand;
import dev.seamline.bench.chart.ChartCommand;
import dev.seamline.bench.cluster.ClusterCommand;
import dev.seamline.bench.handoff.HandoffCommand;
import dev.seamline.bench.idle.IdleCommand;
import dev.seamline.bench.mobs.MobsCommand;
import dev.seamline.bench.settlement.SettlementCommand;
import dev.seamline.bench.soak.SoakCommand;
import dev.seamline.bench.wide.WideCommand;
import dev.seamline.bench.world.CombatCommand;
import dev.seamline.bench.world.WorldCommand;
import dev.seamline.commands.terminal.Commands;
import picocli.CommandLine.Command;

/** The exit status is 0 if all is well, 1 if a check or the work failed, and 2 for wrong usage. */
@Command(
        name = "bench/run",
        description = "Runs a workload, and its baseline on the same machine and database.",
        synopsisSubcommandLabel = "WORKLOAD",
        subcommands = {
            ActionsCommand.class,
            AskCommand.class,
            CharacterCommand.class,
            SettlementCommand.class,
            WorldCommand.class,
            CombatCommand.class,
            IdleCommand.class,
            MobsCommand.class,
            HandoffCommand.class,
            ClusterCommand.class,
            SoakCommand.class,
            SimCommand.class,
            StartCommand.class,
            WideCommand.class,
            ChartCommand.class
        })
public final class Main {

    private Main() {}

    public static void main(String[] args) {
        System.exit(Commands.of(new Main()).execute(args));
    }
}
