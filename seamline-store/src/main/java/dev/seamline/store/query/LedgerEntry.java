package dev.seamline.store.query;

import dev.seamline.api.EntityId;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Transfer;
import dev.seamline.store.sql.RowReaders;
import java.sql.ResultSet;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/**
 * A row of the ledger, with its whole cause.
 *
 * @param from null for new goods
 * @param to null for goods that were destroyed
 * @param ruleVersion of the node that wrote it, as is the build
 * @param contentVersion of the content that its handler read, or null if it read none
 */
public record LedgerEntry(
        long id,
        long atMs,
        @Nullable EntityId from,
        @Nullable EntityId to,
        String asset,
        long amount,
        String operation,
        String rule,
        @Nullable String key,
        String ruleVersion,
        String build,
        @Nullable Long contentVersion) {
    /** The columns that {@link #read} needs, from a ledger named {@code l}. */
    public static final String COLUMNS = """
            l.*, coalesce((SELECT b.rule_version FROM node_build b WHERE b.node = l.node), '') AS rule_version,
            coalesce((SELECT b.build FROM node_build b WHERE b.node = l.node), '') AS build""";

    public static LedgerEntry read(ResultSet row) throws SQLException {
        return of(row.getLong("id"), RowReaders.transfer(row), row.getString("rule_version"), row.getString("build"));
    }

    public static LedgerEntry of(long id, Transfer transfer, String ruleVersion, String build) {
        Cause cause = transfer.cause();
        return new LedgerEntry(
                id,
                transfer.atMs(),
                transfer.from(),
                transfer.to(),
                transfer.asset(),
                transfer.amount(),
                cause.operation(),
                cause.rule(),
                cause.key(),
                ruleVersion,
                build,
                cause.contentVersion() == 0 ? null : cause.contentVersion());
    }
}
