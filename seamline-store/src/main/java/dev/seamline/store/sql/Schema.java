package dev.seamline.store.sql;

import dev.seamline.core.store.StoreRefusedException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Checks the version of a database's tables, and brings them up to date. */
public final class Schema {
    /** The number of the newest migration. */
    public static final int VERSION = 2;

    private static final String HISTORY = "seamline_schema";
    private static final int REPORT_S = 5;
    private static final Logger LOG = LoggerFactory.getLogger(Schema.class);

    private static final String VERSION_QUERY =
            "SELECT max(CAST(version AS integer)) FROM " + HISTORY + " WHERE success";
    public static final Sql<Script.Once> STORED_VERSION = new Sql<>(VERSION_QUERY);

    private Schema() {}

    static boolean isCurrent(Connection connection) throws SQLException {
        return version(connection, tables(connection)) == VERSION;
    }

    /** Whether an earlier release has made the tables. */
    public static boolean isOutdated(Connection connection) throws SQLException {
        int version = version(connection, tables(connection));
        return version > 0 && version < VERSION;
    }

    /** Refuses a store if the query names anything of an operator's that would get only the start of a long column. */
    static void requireNoDependents(Connection connection, String query) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            Set<String> found = new TreeSet<>(namesIn(statement.executeQuery(query), "name"));
            if (!found.isEmpty()) {
                throw new StoreRefusedException("The table entity must become a view, which these cannot follow: "
                        + String.join(", ", found) + ". Drop them and start again. The store is unchanged.");
            }
        }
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
        int version = version(connection, tables);
        if (version == 0) {
            run(source, placeholders);
        } else if (version < VERSION) {
            upgrade(version, () -> run(source, placeholders));
        }
    }

    private static void upgrade(int from, Runnable migration) {
        LOG.info("Migrating the store from format {} to {}. If this is cut short, it stays as it was.", from, VERSION);
        long startNs = System.nanoTime();
        LongSupplier elapsedMs = () -> TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs);
        ScheduledExecutorService reporter = Executors.newSingleThreadScheduledExecutor();
        try {
            Future<?> unused = reporter.scheduleAtFixedRate(
                    () -> LOG.info(
                            "Still migrating after {} s. It waits for any transaction on the tables, such as a dump.",
                            elapsedMs.getAsLong() / 1_000),
                    REPORT_S,
                    REPORT_S,
                    TimeUnit.SECONDS);
            migration.run();
        } finally {
            reporter.shutdownNow();
        }
        LOG.info("Migrated the store to format {} in {} ms.", VERSION, elapsedMs.getAsLong());
    }

    private static void run(DataSource source, Map<String, String> placeholders) {
        try {
            Flyway.configure(Schema.class.getClassLoader())
                    .dataSource(source)
                    .table(HISTORY)
                    .locations("classpath:dev/seamline/store/migration")
                    .failOnMissingLocations(true)
                    .placeholders(placeholders)
                    // Or Flyway would record a migration on a second connection, after it has committed.
                    .configuration(Map.of("flyway.postgresql.transactional.lock", "false"))
                    .load()
                    .migrate();
        } catch (FlywayException e) {
            Exception reason = Stream.<Throwable>iterate(e, Objects::nonNull, Throwable::getCause)
                    .filter(SQLException.class::isInstance)
                    .map(Exception.class::cast)
                    .findFirst()
                    .orElse(e);
            throw new StoreRefusedException("The store's tables could not be set up (" + Dialect.firstLine(reason)
                    + "), so check that the database has room and that this user may create tables in it"
                    + " and owns its tables and views.");
        }
    }

    /** A part of a migration that each database spells in its own way. */
    static String resource(String name) {
        try (InputStream in = Objects.requireNonNull(Schema.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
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
