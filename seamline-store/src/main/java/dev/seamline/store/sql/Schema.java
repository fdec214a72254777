package dev.seamline.store.sql;

import dev.seamline.core.store.StoreRefusedException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** Checks the version of a database's tables, and brings them up to date. */
public final class Schema {
    /** The number of the newest migration. */
    public static final int VERSION = 2;

    private static final String HISTORY = "seamline_schema";

    private static final String VERSION_QUERY =
            "SELECT max(CAST(version AS integer)) FROM " + HISTORY + " WHERE success";
    public static final Sql<Script.Once> STORED_VERSION = new Sql<>(VERSION_QUERY);

    private Schema() {}

    /** Whether an earlier release has made the tables. */
    public static boolean isOutdated(Connection connection) throws SQLException {
        int version = version(connection, tables(connection));
        return version > 0 && version < VERSION;
    }

    /** The caller makes sure that nobody else migrates meanwhile. */
    static void migrate(
            Connection connection, DataSource source, Map<String, String> placeholders, Set<String> extensionTables)
            throws SQLException {
        Set<String> tables = tables(connection);
        if (!extensionTables.containsAll(tables) && !tables.contains(HISTORY)) {
            throw new StoreRefusedException(
                    "The database holds the tables of another program, so give the store an empty database or schema.");
        }
        if (version(connection, tables) == VERSION) {
            return;
        }
        try {
            Flyway.configure(Schema.class.getClassLoader())
                    .dataSource(source)
                    .table(HISTORY)
                    .locations("classpath:dev/seamline/store/migration")
                    .failOnMissingLocations(true)
                    .placeholders(placeholders)
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            Exception reason = e.getCause() instanceof SQLException cause ? cause : e;
            throw new StoreRefusedException("The store's tables could not be set up (" + Dialect.firstLine(reason)
                    + "), so check that the database has room and that this user may create tables in it.");
        }
    }

    static void requireTables(Connection connection) throws SQLException {
        if (version(connection, tables(connection)) == 0) {
            throw new StoreRefusedException(
                    "The database lacks this build's tables, so check the URL or start a server on it first.");
        }
    }

    private static int version(Connection connection, Set<String> tables) throws SQLException {
        if (!tables.contains(HISTORY)) {
            return 0;
        }
        try (Statement query = connection.createStatement();
                ResultSet row = query.executeQuery(VERSION_QUERY)) {
            int version = row.next() ? row.getInt(1) : 0;
            if (version > VERSION) {
                throw new StoreRefusedException("The store has schema " + version + " and this build knows only "
                        + VERSION + ", so run a newer build.");
            }
            return version;
        }
    }

    private static Set<String> tables(Connection connection) throws SQLException {
        return namesIn(
                connection.getMetaData().getTables(null, connection.getSchema(), "%", new String[] {"TABLE"}),
                "TABLE_NAME");
    }

    /** Reads one column, and closes the rows. */
    static Set<String> namesIn(ResultSet rows, String column) throws SQLException {
        Set<String> names = new HashSet<>();
        try (rows) {
            while (rows.next()) {
                names.add(rows.getString(column));
            }
        }
        return names;
    }
}
