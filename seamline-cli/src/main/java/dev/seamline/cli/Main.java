package dev.seamline.cli;

import dev.seamline.api.Game;
import dev.seamline.cli.chaos.ChaosCommand;
import dev.seamline.cli.demo.DemoCommand;
import dev.seamline.cli.scaffold.NewCommand;
import dev.seamline.commands.support.AuditCommand;
import dev.seamline.commands.support.CheckCommand;
import dev.seamline.commands.support.HandlerCommand;
import dev.seamline.commands.support.ItemCommand;
import dev.seamline.commands.support.LossCommand;
import dev.seamline.commands.support.MatchCommand;
import dev.seamline.commands.support.OutboxCommand;
import dev.seamline.commands.support.PlayerCommand;
import dev.seamline.commands.support.ReplayCommand;
import dev.seamline.commands.support.Root;
import dev.seamline.commands.support.SendCommand;
import dev.seamline.commands.support.TimerCommand;
import dev.seamline.commands.terminal.Commands;
import dev.seamline.examples.Meadow;
import dev.seamline.examples.arena.Arena;
import dev.seamline.server.ServerBuilder;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The root command. The exit status is 0 if all is well, 1 if a check or the work failed, and 2 for wrong usage. */
@Command(
        name = "seamline",
        description = "One world over many servers, with every action and reward exactly once.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DemoCommand.class,
            NewCommand.class,
            HostCommand.class,
            ServeCommand.class,
            MatchCommand.class,
            SendCommand.class,
            TimerCommand.class,
            HandlerCommand.class,
            PlayerCommand.class,
            ItemCommand.class,
            AuditCommand.class,
            CheckCommand.class,
            OutboxCommand.class,
            LossCommand.class,
            ReplayCommand.class,
            ChaosCommand.class,
            SimCommand.class,
        })
public final class Main implements Root {

    @Option(names = "--version", versionHelp = true, description = "Shows Seamline's version.")
    boolean versionAsked;

    private Main() {}

    public static void main(String[] args) {
        System.exit(commandLine().execute(args));
    }

    @Override
    public ServerBuilder server() {
        return ServeCommand.server();
    }

    @Override
    public List<Game> games() {
        return List.of(Meadow.GAME, Arena.GAME);
    }

    static CommandLine commandLine() {
        CommandLine line = Commands.of(new Main());
        // What follows the game's name is for the game's own program.
        Objects.requireNonNull(line.getSubcommands().get("host")).setStopAtPositional(true);
        String version = Main.class.getPackage().getImplementationVersion();
        line.getCommandSpec().version("Seamline " + Objects.requireNonNullElse(version, "(not built as a jar)"));
        return line;
    }
}
