package dev.seamline.store.query;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Ledger rows, newest first.
 *
 * @param next the {@code before} of the next page, or null on the last
 */
public record LedgerPage(
        List<LedgerEntry> entries, @Nullable Long next) {
    /** The {@code before} of the first page. */
    public static final long NEWEST = Long.MAX_VALUE;
}
