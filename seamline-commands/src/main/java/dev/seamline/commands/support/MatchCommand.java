package dev.seamline.commands.support;

import dev.seamline.api.EntityId;
import dev.seamline.api.MatchResult;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.core.backend.Order;
import dev.seamline.store.query.MatchState;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** An operator's hand on one match. */
@Command(name = "match", description = "Shows, retries or voids a match.")
public final class MatchCommand {
    private static final String ID = "Kind/name for one of the game's, or the ID of one played elsewhere.";

    record Shown(String state, MatchState match) {}

    @Command(name = "show", description = "Shows a match's state, what last went wrong, and its result.")
    void show(
            @Parameters(paramLabel = "ID", description = ID) String text,
            @Mixin StoreOption store,
            @Mixin Output output) {
        EntityId id = idOf(text);
        MatchState match = store.read(output, open -> open.ledgerQueries().match(id))
                .orElseThrow(() -> new CommandFailedException("The store has no match " + id.text()
                        + ", so check --db. An outside ID that holds a slash is written match/ID."));
        output.line(id + " is " + match.state() + ".");
        if (match.reason() != null) {
            output.line("Reason: " + match.reason());
        }
        if (match.deadlineMs() != null) {
            output.line("It is voided at " + Words.time(match.deadlineMs()) + " unless it moves on.");
        }
        match.entrants()
                .forEach(entrant -> output.line("  " + entrant.player() + " paid "
                        + Words.goods(entrant.fee().amounts()) + (entrant.present() ? ", and is present" : "")));
        MatchResult result = match.result();
        if (result != null && !result.isVoid()) {
            output.line("Result (rules " + result.ruleVersion() + ", build " + result.serverBuild() + ", ticks "
                    + result.firstTick() + " to " + result.lastTick() + "):");
            result.players()
                    .forEach(standing -> output.line(
                            "  " + standing.player() + ": " + standing.outcome() + ", score " + standing.score() + ", "
                                    + Words.goods(standing.rewards().amounts())));
        }
        output.figures(new Shown(match.state(), match));
    }

    @Command(name = "retry", description = "Runs the review of one of the game's matches again now.")
    void retry(
            @Parameters(paramLabel = "ID", description = "Kind/name.") String text,
            @Mixin ServerOption server,
            @Mixin Output output)
            throws InterruptedException {
        EntityId id = idOf(text);
        output.require(
                !isOutside(id), "A match that is played elsewhere has no review, so send its result again instead.");
        report(id, server.call(output, "POST", pathOf(id) + "/retry", Map.of()), output);
    }

    @Command(name = "void", description = "Ends a match without rewards, and refunds its entry fees.")
    void voidMatch(
            @Parameters(paramLabel = "ID", description = ID) String text,
            @Option(
                            names = "--reason",
                            paramLabel = "TEXT",
                            defaultValue = "An operator voided it.",
                            description = "Kept with the result.")
                    String reason,
            @Mixin ServerOption server,
            @Mixin Output output)
            throws InterruptedException {
        EntityId id = idOf(text);
        report(id, server.call(output, "PUT", pathOf(id) + "/void", Map.of("reason", reason)), output);
    }

    private static void report(EntityId id, JsonNode match, Output output) {
        output.line(id + " is " + match.path("state").asString() + ".");
        if (match.has("reason")) {
            output.line("Reason: " + match.path("reason").asString());
        }
        output.figures(match);
    }

    private static EntityId idOf(String text) {
        return Words.id(text.contains("/") ? text : Order.OUTSIDE_MATCH + '/' + text);
    }

    private static boolean isOutside(EntityId id) {
        return id.kind().equals(Order.OUTSIDE_MATCH);
    }

    private static String pathOf(EntityId id) {
        return (isOutside(id) ? "/v1/matches/" : "/v1/game-matches/" + ServerOption.encode(id.kind()) + '/')
                + ServerOption.encode(id.name());
    }
}
