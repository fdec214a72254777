package dev.seamline.commands.support;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.store.privacy.PlayerExport;
import dev.seamline.store.query.Holdings;
import dev.seamline.store.query.LedgerPage;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** Support and privacy for one player. */
@Command(name = "player", description = "Shows, exports or erases a player.")
public final class PlayerCommand {
    private static final String NAME = "The player's name, without 'player/'.";
    private static final int MAX_ROWS = 10_000;

    record Shown(EntityId player, Holdings wallet, LedgerPage ledger) {}

    @Command(name = "show", description = "Shows a player's goods, and their latest moves with the cause of each.")
    void show(
            @Parameters(paramLabel = "NAME", description = NAME) String name,
            @Mixin PlayerSpellingOption spelling,
            @Option(
                            names = "--rows",
                            paramLabel = "N",
                            defaultValue = "20",
                            description = "How many moves (default: ${DEFAULT-VALUE}).")
                    int rows,
            @Mixin StoreOption store,
            @Mixin Output output) {
        output.requireWithin("--rows", rows, 1, MAX_ROWS);
        EntityId player = spelling.read(name);
        Shown shown = store.read(output, open -> {
            LedgerPage ledger = open.ledgerQueries().history(player, LedgerPage.NEWEST, rows);
            if (ledger.entries().isEmpty() && !open.privacy().isHeld(player)) {
                throw unknown(player);
            }
            KindSpec kind = store.gameOf(open).stream()
                    .flatMap(game -> game.kinds().stream())
                    .filter(each -> each.name().equals(player.kind()))
                    .findAny()
                    .orElse(null);
            return new Shown(
                    player,
                    open.ledgerQueries().holdings(player, store.setup().limits().walletAssets(kind)),
                    ledger);
        });
        output.line(player + " holds " + Words.goods(shown.wallet().balances()) + ".");
        if (!shown.wallet().pending().isEmpty()) {
            output.line("Waiting for room: " + Words.goods(shown.wallet().pending()) + ".");
        }
        shown.wallet()
                .items()
                .forEach((id, item) -> output.line("  " + id + " " + item.data() + (item.locked() ? " locked" : "")));
        output.line(
                shown.ledger().next() == null ? "All moves, newest first:" : "The latest moves; --rows shows more:");
        shown.ledger().entries().forEach(entry -> output.line(Words.entry(entry)));
        output.figures(shown);
    }

    @Command(name = "export", description = "Prints all that the store holds for a player, as one JSON object.")
    void export(
            @Parameters(paramLabel = "NAME", description = NAME) String name,
            @Mixin PlayerSpellingOption spelling,
            @Mixin StoreOption store,
            @Mixin Output output) {
        EntityId player = spelling.read(name);
        PlayerExport export = store.read(output, open -> open.privacy().export(player));
        if (Stream.of(
                        export.entities(),
                        export.inbox(),
                        export.ledger(),
                        export.matches(),
                        export.keys(),
                        export.setAside(),
                        export.suspects())
                .allMatch(List::isEmpty)) {
            throw unknown(player);
        }
        output.json(export);
    }

    @Command(
            name = "erase",
            description = "Deletes a player and its goods for good, and leaves a pseudonym in history.")
    int erase(
            @Parameters(paramLabel = "NAME", description = NAME) String name,
            @Mixin PlayerSpellingOption spelling,
            @Option(names = "--yes", description = "Confirms it.") boolean confirmed,
            @Mixin ServerOption server,
            @Mixin Output output)
            throws InterruptedException {
        EntityId player = spelling.read(name);
        output.require(confirmed, "An erasure cannot be undone, so confirm it with --yes.");
        JsonNode report = server.call(
                output, "DELETE", "/v1/players/" + ServerOption.encode(player.text()) + "?ids=whole", Map.of());
        output.line(player + " is erased. A pseudonym took its place in " + report.path("rowsRenamed")
                + " rows of history and " + report.path("entitiesRenamed") + " other entities.");
        report.path("unreached")
                .forEachEntry((id, reason) -> output.line(id + " still holds the ID. " + reason.asString()));
        output.figures(report);
        return report.path("unreached").isEmpty() ? 0 : 1;
    }

    private static CommandFailedException unknown(EntityId player) {
        return new CommandFailedException(
                "The store holds nothing of " + player.text() + ", so check the name and --db.");
    }
}
