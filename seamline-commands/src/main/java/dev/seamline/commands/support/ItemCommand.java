package dev.seamline.commands.support;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.commands.terminal.CommandFailedException;
import dev.seamline.commands.terminal.Output;
import dev.seamline.store.query.LedgerEntry;
import dev.seamline.store.query.LedgerPage;
import dev.seamline.store.query.LedgerQueries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Answers "my sword vanished". */
@Command(name = "item", description = "Follows goods through the ledger.")
public final class ItemCommand {
    private static final int PAGE_ROWS = 5_000;

    /**
     * The moves of one asset, oldest first.
     *
     * @param holder of a unique item that still exists
     */
    record Journey(String asset, @Nullable EntityId holder, List<LedgerEntry> moves) {}

    @Command(name = "history", description = "Shows each move of an item, its cause, and where the item is now.")
    void history(
            @Parameters(
                            paramLabel = "ITEM",
                            description = "A unique item's ID or, with --player, any part of an asset's name.")
                    String item,
            @Option(
                            names = "--player",
                            paramLabel = "NAME",
                            description = "Looks among all that this player ever held.")
                    @Nullable
                    String player,
            @Mixin PlayerSpellingOption spelling,
            @Mixin StoreOption store,
            @Mixin Output output) {
        output.require(
                player != null || Goods.isItem(item),
                "A unique item's ID starts with 'item:'. To search by a part of a name, add --player NAME.");
        List<Journey> journeys = store.read(
                output,
                open -> player == null
                        ? List.of(follow(open.ledgerQueries(), item))
                        : search(open.ledgerQueries(), spelling.read(player), item));
        if (journeys.stream().allMatch(journey -> journey.moves().isEmpty())) {
            throw new CommandFailedException("The ledger has no such item, so check the spelling and --db.");
        }
        for (Journey journey : journeys) {
            output.line(journey.asset() + verdict(journey));
            journey.moves().forEach(move -> output.line(Words.entry(move)));
        }
        output.figures(Map.of("items", journeys));
    }

    private static String verdict(Journey journey) {
        if (!Goods.isItem(journey.asset())) {
            return ", in and out of the player's account:";
        }
        return journey.holder() == null ? " was destroyed:" : " is now with " + journey.holder() + ":";
    }

    private static List<Journey> search(LedgerQueries ledgerQueries, EntityId player, String part) {
        String wanted = part.toLowerCase(Locale.ROOT);
        Map<String, List<LedgerEntry>> byAsset = oldestFirst(
                        before -> ledgerQueries.history(player, before, PAGE_ROWS),
                        entry -> entry.asset().toLowerCase(Locale.ROOT).contains(wanted))
                .stream()
                .collect(Collectors.groupingBy(LedgerEntry::asset, LinkedHashMap::new, Collectors.toList()));
        return byAsset.entrySet().stream()
                .map(moves -> Goods.isItem(moves.getKey())
                        ? follow(ledgerQueries, moves.getKey())
                        : new Journey(moves.getKey(), null, moves.getValue()))
                .toList();
    }

    private static Journey follow(LedgerQueries ledgerQueries, String item) {
        List<LedgerEntry> moves =
                oldestFirst(before -> ledgerQueries.itemHistory(item, before, PAGE_ROWS), entry -> true);
        return new Journey(
                item, moves.isEmpty() ? null : moves.get(moves.size() - 1).to(), moves);
    }

    private static List<LedgerEntry> oldestFirst(LongFunction<LedgerPage> pages, Predicate<LedgerEntry> wanted) {
        List<LedgerEntry> entries = new ArrayList<>();
        Long before = LedgerPage.NEWEST;
        while (before != null) {
            LedgerPage page = pages.apply(before);
            page.entries().stream().filter(wanted).forEach(entries::add);
            before = page.next();
        }
        Collections.reverse(entries);
        return entries;
    }
}
