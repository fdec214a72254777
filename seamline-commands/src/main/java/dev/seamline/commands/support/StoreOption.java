package dev.seamline.commands.support;

import dev.seamline.api.Game;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.store.JdbcStore;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The store of a command that needs no server. */
final class StoreOption extends ConfigOption {
    @Option(names = "--db", paramLabel = "URL", description = "The store (default: the server's, as in SEAMLINE_DB).")
    @Nullable
    String db;

    String url() {
        return db != null ? db : setup().db();
    }

    /** The game that the store belongs to, if this program has its rules. */
    Optional<Game> gameOf(JdbcStore store) {
        return store.game()
                .flatMap(name -> root().games().stream()
                        .filter(game -> game.name().equals(name))
                        .findFirst());
    }

    Game requireGameOf(JdbcStore open, String command) {
        String name = open.game()
                .orElseThrow(() -> new CommandFailedException("No game has used this store, so check --db."));
        return gameOf(open)
                .orElseThrow(() -> new CommandFailedException("The store belongs to " + name
                        + ", whose rules this program lacks, so run " + command + " from that game's own program."));
    }

    <T> T read(Output output, Function<JdbcStore, T> reading) {
        return output.during("Reading the store", () -> {
            try (JdbcStore store = JdbcStore.openReadOnly(url())) {
                return reading.apply(store);
            }
        });
    }
}
