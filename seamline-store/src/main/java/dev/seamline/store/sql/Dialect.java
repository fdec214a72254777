package dev.seamline.store.sql;

import dev.seamline.core.store.StoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What differs between the databases: connections, and how a script reaches them. It makes no decisions. */
public interface Dialect extends AutoCloseable {
    /**
     * Runs a script as one transaction.
     *
     * @throws Script.FenceMissed if a fence did not hold
     */
    void run(Script script) throws SQLException;

    /** As {@link #run}, for a caller that can only report a failure. */
    default void call(Script script) {
        try {
            run(script);
        } catch (SQLException e) {
            throw failed(e);
        }
    }

    /** As {@link #call}, with a query as the script's last step. Returns the query's rows. */
    default <T> List<T> list(Script script, Sql<Script.Once> query, RowReaders.Reader<T> reader) {
        List<T> rows = new ArrayList<>();
        call(script.read(query, row -> rows.add(reader.read(row))));
        return rows;
    }

    /** Adds a step by which {@link #interruptVictim} can find this transaction of {@code :node} in {@code :server}. */
    default void tag(Script script) {}

    /** Adds a step that ends the open transactions of {@code :victim}, if it is {@link NodeSql#EVICTABLE}. */
    default void interruptVictim(Script script) {}

    /** A new connection, in a transaction that sees one snapshot and blocks no writer. */
    Connection snapshot() throws SQLException;

    /** Makes a snapshot read in the order of an index. Without statistics, a planner would sort the whole ledger. */
    default void avoidSorting(Statement inSnapshot) throws SQLException {}

    /** The table whose unique constraint was violated, if that is what went wrong. */
    @Nullable
    String duplicateIn(SQLException failure);

    @Override
    void close();

    static StoreException failed(SQLException cause) {
        return new StoreException("The store did not complete the call (" + firstLine(cause) + ").", cause);
    }

    static String firstLine(Exception failure) {
        return String.valueOf(failure.getMessage())
                .lines()
                .findFirst()
                .orElse("")
                .replaceFirst("\\.$", "");
    }
}
