package dev.seamline.commands.support;

import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.outbox.Deliveries;
import dev.seamline.store.outbox.Undelivered;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "outbox",
        description = "Shows the events and calls that are not delivered, and sends events again.",
        synopsisSubcommandLabel = "COMMAND")
public final class OutboxCommand {
    private static final int MAX_LISTED = 100_000;

    record Listing(
            long unrouted,
            long waiting,
            long dead,
            List<Undelivered.Backlog> targets,
            List<Undelivered.Entry> deliveries) {}

    @Command(name = "list", description = "Shows each target's backlog, and the first deliveries of it.")
    void list(
            @Option(names = "--to", paramLabel = "NAME", description = "Only this webhook, broker or service.")
                    @Nullable
                    String to,
            @Option(names = "--dead", description = "Only dead letters.") boolean dead,
            @Option(
                            names = "--limit",
                            paramLabel = "N",
                            defaultValue = "50",
                            description = "The most to show (default: 50).")
                    int limit,
            @Mixin StoreOption db,
            @Mixin Output output) {
        output.requireWithin("--limit", limit, 0, MAX_LISTED);
        try (JdbcStore store = JdbcStore.openReadOnly(db.url())) {
            Undelivered undelivered = store.undelivered();
            String target = targetNamed(to, undelivered);
            List<Undelivered.Backlog> backlogs = undelivered.backlogs().stream()
                    .filter(backlog -> to == null || backlog.target().equals(target))
                    .toList();
            Listing listing = new Listing(
                    undelivered.unrouted(),
                    backlogs.stream().mapToLong(Undelivered.Backlog::waiting).sum(),
                    backlogs.stream().mapToLong(Undelivered.Backlog::dead).sum(),
                    backlogs,
                    undelivered.list(target, dead, limit));
            backlogs.forEach(backlog -> output.line(
                    "%s: %,d waiting, %,d dead; a server had it %,d s ago.%s",
                    backlog.target(), backlog.waiting(), backlog.dead(), backlog.silentMs() / 1_000, pauseOf(backlog)));
            listing.deliveries().forEach(entry -> output.line(describe(entry)));
            output.line(
                    "%,d waiting, %,d dead, and %,d events that no server has looked at yet.",
                    listing.waiting(), listing.dead(), listing.unrouted());
            output.figures(listing);
        }
    }

    private static String pauseOf(Undelivered.Backlog backlog) {
        if (backlog.disabled()) {
            return " It answered 410, and is disabled until you redeliver to it.";
        }
        return backlog.pausedMs() == 0
                ? ""
                : " It has asked for a pause, with " + backlog.pausedMs() / 1_000 + " s left.";
    }

    private static String describe(Undelivered.Entry entry) {

        return "  " + entry.event() + " to " + entry.target() + ": "
                + (entry.dueInMs() == null ? "dead" : "due in " + entry.dueInMs() / 1_000 + " s") + ", tries "
                + entry.tries()
                + (entry.problem() == null ? "" : ", last problem: " + entry.problem());
    }

    @Command(name = "redeliver", description = "Makes every undelivered event due now, or sends one event again.")
    void redeliver(
            @Parameters(
                            paramLabel = "EVENT",
                            arity = "0..1",
                            description = "One event's ID. It may have been delivered.")
                    @Nullable
                    String event,
            @Option(names = "--to", paramLabel = "NAME", description = "Only to this webhook or broker.") @Nullable
                    String to,
            @Option(names = "--dead", description = "Only dead letters.") boolean dead,
            @Mixin StoreOption db,
            @Mixin Output output) {
        output.require(event == null || !dead, "An event is sent again in any state, so leave out --dead.");
        try (JdbcStore store = JdbcStore.openBeside(db.url())) {
            Undelivered undelivered = store.undelivered();
            String target = targetNamed(to, undelivered);
            long count = output.during(
                    "Redelivering",
                    () -> event == null
                            ? undelivered.redeliverAll(target, dead)
                            : undelivered.redeliver(event, target));
            if (event != null && count == 0) {
                throw new CommandFailedException(
                        "Nothing was sent: the store has no event of that ID, or no webhook or broker for it. A call cannot be sent again.");
            }
            output.line("Deliveries that are due now: %,d.", count);
            output.figures(Map.of("deliveries", count));
        }
    }

    @Command(
            name = "forget",
            description = "Drops a webhook or broker that the servers no longer have, and all that waits for it.")
    void forget(
            @Parameters(paramLabel = "NAME", description = "The webhook or broker.") String name,
            @Mixin StoreOption db,
            @Mixin Output output) {
        try (JdbcStore store = JdbcStore.openBeside(db.url())) {
            Undelivered undelivered = store.undelivered();
            String target = targetNamed(name, undelivered);
            output.require(
                    target.startsWith(Deliveries.SINK),
                    name + " is no webhook or broker. Calls of a service that is gone fail by themselves.");
            long count = output.during("Dropping deliveries", () -> undelivered.forget(target));
            output.line("Forgot %s. Deliveries dropped: %,d.", target, count);
            output.figures(Map.of("deliveries", count));
        }
    }

    /** Takes a name as the settings have it, or as the list shows it. */
    private static String targetNamed(@Nullable String name, Undelivered undelivered) {
        if (name == null) {
            return Undelivered.ANY;
        }
        List<String> known =
                undelivered.backlogs().stream().map(Undelivered.Backlog::target).toList();
        return Stream.of(name, Deliveries.SINK + name, Deliveries.SERVICE + name)
                .filter(known::contains)
                .findFirst()
                .orElseThrow(() ->
                        new CommandFailedException("The store knows no target " + name + ". It knows " + known + "."));
    }
}
