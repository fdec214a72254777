package dev.seamline.cli;

import dev.seamline.api.Game;
import dev.seamline.commands.terminal.WrongUsageException;
import dev.seamline.core.config.Limit;
import dev.seamline.server.Seamline;
import dev.seamline.server.ServerBuilder;
import dev.seamline.server.edge.http.ApiTokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Stack;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** A server whose game has players with wallets, and nothing else. */
@Command(
        name = "serve",
        description = "Serves the HTTP API with no game world. 'serve --help' lists the flags.",
        preprocessor = ServeCommand.PassFlagsOn.class)
public final class ServeCommand implements Runnable {
    record Account() {}

    public static final Game GAME = Game.define("backend", rules -> rules.player(Account.class, id -> new Account()));

    static final class PassFlagsOn implements CommandLine.IParameterPreprocessor {
        @Override
        public boolean preprocess(
                Stack<String> args,
                CommandLine.Model.CommandSpec command,
                CommandLine.Model.ArgSpec unused,
                Map<String, Object> info) {
            while (!args.isEmpty()) {
                ((ServeCommand) command.userObject()).flags.add(args.pop());
            }
            return true;
        }
    }

    private final List<String> flags = new ArrayList<>();

    @Override
    public void run() {
        if (Stream.of(ApiTokens.WRITE_VARIABLE, ApiTokens.READ_VARIABLE)
                        .allMatch(name -> System.getenv().getOrDefault(name, "").isEmpty())
                && Stream.of("--help", "-h").noneMatch(flags::contains)) {
            throw new WrongUsageException("The API has no token, so set " + ApiTokens.WRITE_VARIABLE
                    + " to a secret, such as the output of 'openssl rand -hex 32'.");
        }

        server().run(flags.toArray(String[]::new));
    }

    /** Nobody plays here, so no game client may log in, and no events are kept for one but the last. */
    public static ServerBuilder server() {
        return Seamline.server(GAME).authenticator(token -> Optional.empty()).limit(Limit.EVENT_BYTES, 1);
    }
}
