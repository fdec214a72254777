package dev.seamline.cli.scaffold;

import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.commands.terminal.WrongUsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "new", description = "Writes a small game with a page, a bot, tests and build files.")
public final class NewCommand implements Runnable {
    record Figures(String name, String folder, List<String> files, String install) {}

    @Parameters(paramLabel = "NAME", description = "A new or empty folder. The game is called after it.")
    String name = "";

    @Mixin
    Output output = new Output();

    @Override
    public void run() {
        Path given = given();
        Path folder = given.toAbsolutePath().normalize();
        GameName game = GameName.of(
                folder.getFileName() == null ? name : folder.getFileName().toString());
        // The first ends an entry of the class path, and the second a jar's name in a URL.
        for (String mark : List.of(File.pathSeparator, "!" + File.separator)) {
            if (folder.toString().contains(mark)) {
                throw new WrongUsageException("Java cannot run a game in a folder with '" + mark
                        + "' in its path, so choose another place than " + folder + ".");
            }
        }
        try {
            requireEmpty(folder);
            Template.write(folder, game);
        } catch (IOException e) {
            throw new CommandFailedException(
                    "The game cannot be written to " + folder + " (" + reason(e) + "), so choose another place.");
        }
        output.line("Wrote " + game.title() + " to " + folder + ".");
        output.line("");
        output.line("Install Seamline's libraries, unless you have done so for this version:");
        output.line("  " + NextSteps.install());
        output.line("Then play:");
        NextSteps.play(given).forEach(step -> output.line("  " + step));
        output.line("");
        output.line(NextSteps.script("mvnw") + " verify runs its tests, and its README.md tells the rest.");
        output.figures(new Figures(game.id(), folder.toString(), Template.FILES, NextSteps.install()));
    }

    private Path given() {
        output.require(!name.isBlank(), "The name is empty. Give the game one, as in: seamline new quarry");
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new WrongUsageException("This system cannot name a folder '" + name
                    + "'. Choose another name, or a UTF-8 locale such as LC_ALL=C.UTF-8.");
        }
    }

    /** A fresh git repository counts as empty. */
    private static void requireEmpty(Path folder) throws IOException {
        if (Files.isDirectory(folder)) {
            try (Stream<Path> entries = Files.list(folder)) {
                if (entries.anyMatch(entry -> !entry.endsWith(".git"))) {
                    throw new CommandFailedException(
                            folder + " is not empty, so nothing was written. Choose another name.");
                }
            }
        }
    }

    private static String reason(IOException failure) {
        if (failure instanceof FileAlreadyExistsException) {
            return "a file is in the way";
        }
        return failure instanceof AccessDeniedException ? "permission denied" : String.valueOf(failure.getMessage());
    }
}
