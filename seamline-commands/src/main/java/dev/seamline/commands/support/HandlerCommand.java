package dev.seamline.commands.support;

import dev.seamline.api.EntityId;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.query.SetAsideEntry;
import dev.seamline.store.query.SetAsideWork;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** An operator's hand on the handlers that are set aside. It needs no server, since they may all be down. */
@Command(name = "handler", description = "Lists or releases handlers that are set aside.")
public final class HandlerCommand {
    @Command(name = "list", description = "Lists the handlers that are set aside, for one entity or for any.")
    void list(
            @Parameters(paramLabel = "ENTITY", arity = "0..1", description = "Kind/name.") @Nullable String text,
            @Option(names = "--stack", description = "Shows where each one was.") boolean withStack,
            @Mixin StoreOption store,
            @Mixin Output output) {
        EntityId entity = text == null ? null : Words.id(text);
        List<SetAsideEntry> entries = store.read(
                output,
                open -> entity == null
                        ? open.setAsideWork().list()
                        : open.setAsideWork().list(entity));
        if (entries.isEmpty()) {
            output.line("No handler is set aside.");
        }
        for (SetAsideEntry entry : entries) {
            output.line(entry.id() + "  " + entry.described());
            output.line("  Since " + Words.time(entry.atMs()) + " [node " + entry.node() + ", rules "
                    + entry.ruleVersion() + ", build " + entry.build() + "]. " + scopeOf(entry));
            if (withStack) {
                String stack = entry.stack().isBlank() ? "No stack was taken." : entry.stack();
                stack.lines().forEach(frame -> output.line("    " + frame.strip()));
            }
        }
        output.figures(Map.of("handlers", entries));
    }

    private static String scopeOf(SetAsideEntry entry) {
        if (!entry.inForce()) {
            return "It is not in force, unless that build runs again.";
        }
        return "It is in force for " + (entry.wholeKind() ? "every " + entry.kind() : "this entity") + ".";
    }

    @Command(name = "release", description = "Lets handlers run again. One that is not mended holds up its node again.")
    void release(
            @Parameters(
                            paramLabel = "ID|ENTITY",
                            arity = "0..1",
                            description = "One entry's ID, as list shows it, or Kind/name for all that name an entity.")
                    @Nullable
                    String which,
            @Option(names = "--all", description = "Releases every one.") boolean all,
            @Mixin StoreOption db,
            @Mixin Output output) {
        output.require(all == (which == null), "Say what to release: one ID, one entity, or --all.");
        Predicate<SetAsideEntry> wanted = which == null ? entry -> true : named(which);
        try (JdbcStore store = JdbcStore.openBeside(db.url())) {
            SetAsideWork.Release release =
                    output.during("Releasing", () -> store.setAsideWork().release(wanted));
            if (release.released().isEmpty() && !all) {
                throw new CommandFailedException("No entry has that ID or names that entity, so take an ID from "
                        + output.commandLine("handler list") + ".");
            }
            if (release.released().isEmpty()) {
                output.line("No handler is set aside.");
            }
            release.released()
                    .forEach(entry -> output.line("Released " + entry.handler().described() + "."));
            release.stillSetAside().stream()
                    .map(entry -> entry.handler().ofWholeKind().described())
                    .distinct()
                    .forEach(kind -> output.line("Other entries still keep " + kind + " set aside."));
            output.figures(release);
        }
    }

    private static Predicate<SetAsideEntry> named(String which) {
        if (!which.contains("/")) {
            return entry -> entry.id().equals(which);
        }
        EntityId entity = Words.id(which);
        return entry -> entity.equals(entry.entity());
    }
}
