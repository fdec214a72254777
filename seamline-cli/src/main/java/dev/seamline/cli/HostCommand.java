package dev.seamline.cli;

import dev.seamline.commands.GameCommands;
import dev.seamline.examples.Meadow;
import dev.seamline.examples.MeadowBot;
import dev.seamline.examples.arena.Arena;
import dev.seamline.examples.arena.ArenaBot;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Runs a sample game as any game's own {@code main} would. */
@Command(
        name = "host",
        description = "Runs a sample game's own program: its server, or one of its commands, such as load.")
@SuppressWarnings("NullAway.Init") // Picocli sets the fields.
final class HostCommand implements Runnable {
    enum Sample {
        MEADOW,
        ARENA
    }

    @Parameters(index = "0", paramLabel = "GAME", description = "meadow or arena.")
    Sample sample;

    @Parameters(
            index = "1..*",
            paramLabel = "ARG",
            description = "The server's flags, or a command. See 'host GAME --help'.")
    List<String> flags = new ArrayList<>();

    @Override
    public void run() {
        GameCommands program = sample == Sample.MEADOW
                ? GameCommands.of(Meadow.GAME).bots(MeadowBot::new)
                : GameCommands.of(Arena.GAME).bots(ArenaBot::new);
        program.run(flags.toArray(String[]::new));
    }
}
