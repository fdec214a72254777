package dev.seamline.store.query;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Renaming;
import dev.seamline.store.sql.Dialect;
import dev.seamline.store.sql.RowReaders;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Queries that may pass over whole tables, all on one snapshot. It blocks no writer. */
public record Search(Connection connection) {
    /** What is done with one snapshot. */
    public interface Work<T> {
        T run(Search search) throws SQLException;
    }

    private static final int FETCH_ROWS = 2_000;

    static <T> T run(Dialect dialect, Work<T> work) {
        try (Connection connection = dialect.snapshot()) {
            return work.run(new Search(connection));
        } catch (SQLException e) {
            throw Dialect.failed(e);
        }
    }

    /** Waits for the database without a limit, since the first row of a large table may be minutes away. */
    public static <T> T runWithoutTimeout(Dialect dialect, Work<T> work) {
        return run(dialect, search -> {
            search.connection.setNetworkTimeout(Runnable::run, 0);
            return work.run(search);
        });
    }

    /** The condition that a column holds the next parameter, in a form that both databases read alike. */
    public static String holds(String column) {
        return "replace(" + column + ", ?, '') <> " + column;
    }

    public <T> List<T> list(String query, RowReaders.Reader<T> reader, String... parameters) throws SQLException {
        List<T> found = new ArrayList<>();
        try (PreparedStatement statement = connection.prepareStatement(query)) {
            statement.setFetchSize(FETCH_ROWS);
            for (int i = 0; i < parameters.length; i++) {
                statement.setString(i + 1, parameters[i]);
            }
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    found.add(reader.read(rows));
                }
            }
        }
        return found;
    }

    /** The rows of a table in which this expression, which is JSON, names the entity. */
    public <T> List<T> naming(EntityId id, String table, String json, RowReaders.Reader<T> reader) throws SQLException {
        return naming(id, "*", table, json, reader);
    }

    /** The same, with only some columns. */
    public <T> List<T> naming(EntityId id, String columns, String table, String json, RowReaders.Reader<T> reader)
            throws SQLException {
        List<String> spellings = Renaming.spellings(id);
        String anySpelling = String.join(" OR ", Collections.nCopies(spellings.size(), holds(json)));
        return list(
                "SELECT " + columns + " FROM " + table + " WHERE " + anySpelling,
                reader,
                spellings.toArray(String[]::new));
    }
}
