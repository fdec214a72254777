package dev.seamline.commands;

import dev.seamline.api.Game;
import dev.seamline.commands.support.AuditCommand;
import dev.seamline.commands.support.CheckCommand;
import dev.seamline.commands.support.ContentCommand;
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
import dev.seamline.server.ServerBuilder;
import java.util.List;
import picocli.CommandLine.Command;

/** The root command of one game's program. */
@Command(
        description = "With no command, or with 'serve', it serves the game. 'serve --help' lists the server's flags.",
        synopsisSubcommandLabel = "[COMMAND]",
        subcommands = {
            AuditCommand.class,
            CheckCommand.class,
            ContentCommand.class,
            MatchCommand.class,
            SendCommand.class,
            TimerCommand.class,
            HandlerCommand.class,
            PlayerCommand.class,
            ItemCommand.class,
            OutboxCommand.class,
            LossCommand.class,
            ReplayCommand.class,
        })
record GameRoot(ServerBuilder server) implements Root {

    @Override
    public List<Game> games() {
        return List.of(server.setup().game());
    }
}
