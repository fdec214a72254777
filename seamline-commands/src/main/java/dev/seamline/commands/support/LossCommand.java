package dev.seamline.commands.support;

import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.query.Losses.Gap;
import dev.seamline.store.query.Losses.Loss;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** An operator's hand on the record of commits that the database has lost. It needs no server, since none starts. */
@Command(name = "loss", description = "Lists the times that the database lost commits, or accepts one.")
public final class LossCommand {
    @Command(name = "list", description = "Lists each loss of commits that a server has noticed.")
    void list(@Mixin StoreOption store, @Mixin Output output) {
        List<Loss> losses = store.read(output, open -> open.losses().all());
        if (losses.isEmpty()) {
            output.line("No loss of commits is on record.");
        }
        losses.forEach(loss -> show(loss, output));
        output.figures(Map.of("losses", losses));
    }

    @Command(name = "accept", description = "Lets servers start again, without the commits that were lost.")
    void accept(
            @Parameters(paramLabel = "NUMBER", description = "The loss's number, as list shows it.") long number,
            @Mixin StoreOption store,
            @Mixin Output output) {
        List<Loss> losses;
        try (JdbcStore open = JdbcStore.openBeside(store.url())) {
            if (open.losses().all().stream().noneMatch(loss -> loss.number() == number)) {
                throw new CommandFailedException(
                        "The store has no loss " + number + " on record, so check --db, and see 'loss list'.");
            }
            losses = open.losses().accept(number);
        }
        losses.stream().filter(loss -> loss.number() >= number).forEach(loss -> show(loss, output));
        if (losses.get(losses.size() - 1).acceptedAtMs() != null) {
            output.line("Servers may start again.");
        }
        output.figures(Map.of("losses", losses));
    }

    static void show(Loss loss, Output output) {
        Long acceptedAtMs = loss.acceptedAtMs();
        output.line("Loss " + loss.number() + ": the database was found to have lost commits at "
                + Words.time(loss.foundAtMs()) + ". "
                + (acceptedAtMs == null
                        ? "No server starts until you run 'loss accept " + loss.number() + "'."
                        : "It was accepted at " + Words.time(acceptedAtMs) + "."));
        loss.nodes().forEach(gap -> output.line("  " + described(gap)));
    }

    private static String described(Gap gap) {
        Long storedBatch = gap.storedBatch();
        Long storedAtMs = gap.storedAtMs();
        return "Node " + gap.node() + " had committed " + gap.acknowledgedBatch() + " batches. The store had kept "
                + (storedBatch == null || storedAtMs == null
                        ? "none, nor the node's join."
                        : storedBatch + ", up to " + Words.time(storedAtMs) + ".");
    }
}
