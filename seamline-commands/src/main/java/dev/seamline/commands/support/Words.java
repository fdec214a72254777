package dev.seamline.commands.support;

import dev.seamline.api.EntityId;
import dev.seamline.commands.terminal.WrongUsageException;
import dev.seamline.store.query.LedgerEntry;
import java.time.Instant;
import java.util.Map;
import java.util.stream.Collectors;

/** How IDs are read from a command line, and how stored things are put for a person. */
final class Words {
    private Words() {}

    static EntityId id(String text) {
        try {
            return new EntityId(text);
        } catch (IllegalArgumentException e) {
            throw new WrongUsageException(String.valueOf(e.getMessage()));
        }
    }

    static String time(long atMs) {
        return Instant.ofEpochMilli(atMs).toString();
    }

    static String goods(Map<String, ? extends Number> amounts) {
        return amounts.isEmpty()
                ? "nothing"
                : amounts.entrySet().stream()
                        .map(good -> good.getValue() + " " + good.getKey())
                        .collect(Collectors.joining(", "));
    }

    static String entry(LedgerEntry entry) {
        String move;
        if (entry.from() == null) {
            move = "made for " + entry.to();
        } else if (entry.to() == null) {
            move = "destroyed by " + entry.from();
        } else {
            move = "from " + entry.from() + " to " + entry.to();
        }
        return "  " + time(entry.atMs()) + "  " + entry.amount() + " " + entry.asset() + " " + move + "  ["
                + entry.rule() + ", " + entry.operation() + ", rules " + entry.ruleVersion() + ", build "
                + entry.build() + (entry.contentVersion() == null ? "" : ", content " + entry.contentVersion()) + "]";
    }
}
