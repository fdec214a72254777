package dev.seamline.commands.terminal;

import dev.seamline.core.store.StoreException;
import dev.seamline.server.StartException;
import dev.seamline.server.log.Redaction;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/** What the commands of a game, of {@code seamline} and of {@code bench/run} have in common. */
public final class Commands {
    private Commands() {}

    /** A command line that explains a failure in a sentence. Only a bug in Seamline gets a stack trace. */
    public static CommandLine of(Object root, Object... moreCommands) {
        CommandLine line = new CommandLine(root);
        Stream.of(moreCommands).forEach(line::addSubcommand);
        OptionSpec.Builder help =
                OptionSpec.builder("-h", "--help").usageHelp(true).description("Shows this help.");
        line.getCommandSpec()
                .addOption(help.scopeType(CommandLine.ScopeType.INHERIT).build());
        return line.setExpandAtFiles(false)
                .setParameterExceptionHandler(Commands::explainUsage)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, command));
    }

    /** Picocli quotes the arguments that it cannot use, and a store's URL may be among them. */
    private static int explainUsage(CommandLine.ParameterException wrong, String[] args) {
        CommandLine command = wrong.getCommandLine();
        command.getErr().println(Redaction.withoutSecrets(String.valueOf(wrong.getMessage())));
        if (!CommandLine.UnmatchedArgumentException.printSuggestions(wrong, command.getErr())) {
            command.usage(command.getErr());
        }
        return CommandLine.ExitCode.USAGE;
    }

    private static int explain(Exception failure, CommandLine command) throws Exception {
        if (!(failure instanceof StoreException
                || failure instanceof StartException
                || failure instanceof WrongUsageException
                || failure instanceof CommandFailedException)) {
            throw failure;
        }
        command.getErr().println(Output.plain(String.valueOf(failure.getMessage())));
        return failure instanceof WrongUsageException || (failure instanceof StartException start && start.isUsage())
                ? CommandLine.ExitCode.USAGE
                : CommandLine.ExitCode.SOFTWARE;
    }
}
