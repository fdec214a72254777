package dev.seamline.store.sql;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteDataSource;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteOpenMode;

/** SQLite: one connection, which all nodes take in turn because SQLite itself lets competing writers starve. */
public final class Sqlite implements Dialect {
    public static final String PREFIX = "jdbc:sqlite:";

    private static final int BUSY_TIMEOUT_MS = 1_000;
    private static final int CACHE_KIB = 64 * 1024;
    private static final Pattern DUPLICATE = Pattern.compile("UNIQUE constraint failed: (\\w+)\\.");

    /** A comment, an option, quotes, a stray space, or what a shell should have expanded. */
    private static final Pattern NO_PART_OF_A_NAME =
            Pattern.compile("\\s(#|;|//)|[;&]\\w+=|^[\\s\"']|[\\s\"']$|\\p{Cntrl}|^~/|\\$\\{");

    /** An operator's triggers on format 1's table of entities, and indexes on its JSON. */
    private static final String DEPENDENTS = """
            SELECT type || ' ' || name AS name FROM sqlite_master WHERE tbl_name = 'entity' COLLATE NOCASE
            AND (type = 'trigger' OR type = 'index'
                AND (sql LIKE '%(%state%' OR sql LIKE '%(%wallet%' OR sql LIKE '%(%pending%' OR sql LIKE '%(%runtime%'))""";

    private static final Map<String, String> PLACEHOLDERS = Map.of(
            "key",
            "text",
            "serial",
            "INTEGER PRIMARY KEY",
            "hash",
            "",
            "rewritten",
            "",
            "history",
            "",
            "queue",
            "",
            "chunks",
            "",
            "entity",
            Schema.resource("sqlite_entity.sql"),
            "add",
            "ADD COLUMN",
            "functions",
            "");

    private record Prepared(PreparedStatement statement, List<String> parameters) {}

    /** Wall time at the start, and from then on immune to a clock that is set. */
    private static final class Clock extends Function {
        private final long startMs = System.currentTimeMillis();
        private final long startNs = System.nanoTime();

        @Override
        protected void xFunc() throws SQLException {
            result(startMs + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNs));
        }
    }

    private final Path file;
    private final Connection connection;
    private final ReentrantLock turn = new ReentrantLock(/* fair= */ true);
    private final Map<Sql<?>, Prepared> prepared = new HashMap<>();
    private @Nullable FileGuard guard;
    /** The last call has neither committed nor rolled back. With a full heap, even the rollback can fail. */
    private boolean unfinished;

    private Sqlite(Path file, Connection connection) {
        this.file = file;
        this.connection = connection;
    }

    public static Sqlite open(String url, Runnable beforeUpgrade) {
        Path file = fileOf(url);
        Matcher stray = NO_PART_OF_A_NAME.matcher(url.substring(PREFIX.length()));
        if (stray.find() && !Files.exists(file)) {
            throw new StoreRefusedException("A new store would be made with '" + stray.group()
                    + "' in its name, so give a plain path, with no comment, option, quotes or variable."
                    + " If you do mean that name, create it as an empty file.");
        }
        return open(file, true, beforeUpgrade);
    }

    public static Sqlite openReadOnly(String url) {
        Path file = fileOf(url);
        if (!Files.exists(file)) {
            throw new StoreRefusedException(
                    "There is no store at " + file + ", so check the path or start a server on it first.");
        }
        return open(file, false, () -> {});
    }

    /** Takes no guard and evicts nobody. SQLite's own lock keeps its writes apart from a server's. */
    public static Sqlite openBeside(String url) {
        Sqlite sqlite = openReadOnly(url);
        try {
            execute(sqlite.connection, "PRAGMA query_only = OFF");
            return sqlite;
        } catch (SQLException e) {
            sqlite.close();
            throw new StoreException("The store cannot be written (" + Dialect.firstLine(e) + ").", e);
        }
    }

    private static Sqlite open(Path file, boolean writer, Runnable beforeUpgrade) {
        try {
            Path folder = file.getParent();
            if (writer && folder != null && !Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            Sqlite sqlite = new Sqlite(file, writer ? source(file, true).getConnection() : reader(file));
            try {
                sqlite.prepare(writer, beforeUpgrade);
            } catch (SQLException | IOException | RuntimeException e) {
                sqlite.close();
                throw e;
            }
            return sqlite;
        } catch (SQLException | IOException e) {
            if (e instanceof SQLException sql && sql.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code) {
                throw new StoreRefusedException(file + " is not a SQLite database, so choose another file.");
            }
            throw new StoreRefusedException("The store " + file + " cannot be opened (" + Dialect.firstLine(e)
                    + "), so check that it is a file that you may write, in a folder that you may write.");
        }
    }

    private void prepare(boolean writer, Runnable beforeUpgrade) throws SQLException, IOException {
        Function.create(connection, "now_ms", new Clock());
        if (!writer) {
            Schema.requireTables(connection);
            return;
        }
        guard = FileGuard.take(file);
        if (Schema.isOutdated(connection)) {
            Schema.requireNoDependents(connection, DEPENDENTS);
            beforeUpgrade.run();
        }
        Schema.migrate(connection, source(file, true), PLACEHOLDERS, Set.of());
        execute(connection, "PRAGMA journal_mode = WAL");
        // The guard proves that no node of an earlier run is left.
        run(new Script().run(NodeSql.EVICT_ALL));
    }

    private static Path fileOf(String url) {
        String name = url.substring(PREFIX.length());
        if (name.isBlank() || name.startsWith(":") || name.startsWith("file:") || name.contains("?")) {
            throw new StoreRefusedException(
                    "A SQLite store is a plain file and takes no options, so write its URL as " + PREFIX + "FILE.");
        }
        try {
            return Path.of(name).toAbsolutePath();
        } catch (InvalidPathException e) {
            throw new StoreRefusedException("The store's path is not valid (" + e.getReason() + "), so mend it.");
        }
    }

    private static SQLiteDataSource source(Path file, boolean create) {
        SQLiteConfig config = new SQLiteConfig();
        config.setSynchronous(SQLiteConfig.SynchronousMode.FULL);
        // On macOS a plain sync leaves the commit in the drive's cache.
        config.enableFullSync(true);
        config.setBusyTimeout(BUSY_TIMEOUT_MS);
        config.setCacheSize(-CACHE_KIB);
        config.setTempStore(SQLiteConfig.TempStore.MEMORY);
        config.setGetGeneratedKeys(false);
        if (!create) {
            config.resetOpenMode(SQLiteOpenMode.CREATE);
        }
        SQLiteDataSource source = new SQLiteDataSource(config);
        source.setUrl(PREFIX + file);
        return source;
    }

    /** Not SQLite's read-only mode, which leaves -wal and -shm files behind. */
    private static Connection reader(Path file) throws SQLException {
        Connection reader = source(file, false).getConnection();
        execute(reader, "PRAGMA query_only = ON");
        return reader;
    }

    @Override
    public void run(Script script) throws SQLException {
        turn.lock();
        try {
            if (unfinished) {
                rollBack(new SQLException("An earlier call was left unfinished"));
            }
            unfinished = true;
            execute(
                    connection,
                    script.steps().stream().allMatch(step -> step.sql().isQuery()) ? "BEGIN" : "BEGIN IMMEDIATE");
            for (Script.Step<?> step : script.steps()) {
                run(script, step);
            }
            execute(connection, "COMMIT");
            unfinished = false;
        } catch (Throwable e) {
            rollBack(e);
            throw e;
        } finally {
            turn.unlock();
        }
    }

    private <T> void run(Script script, Script.Step<T> step) throws SQLException {
        Prepared ready = prepared(step.sql());
        PreparedStatement statement = ready.statement();
        for (T item : step.items()) {
            int index = 1;
            for (String name : ready.parameters()) {
                Sql.Field<T> field = step.sql().fields().get(name);
                statement.setObject(
                        index++,
                        field == null ? script.value(name) : field.value().apply(item));
            }
            if (step.sql().isQuery()) {
                try (ResultSet rows = statement.executeQuery()) {
                    step.handle(rows);
                }
            } else if (statement.executeUpdate() != 1 && step.fence()) {
                throw new Script.FenceMissed(step.sql());
            }
        }
    }

    private Prepared prepared(Sql<?> sql) throws SQLException {
        Prepared ready = prepared.get(sql);
        if (ready == null) {
            List<String> parameters = new ArrayList<>();
            String text = sql.forSqlite(name -> {
                parameters.add(name);
                return "?";
            });
            ready = new Prepared(connection.prepareStatement(text), parameters);
            prepared.put(sql, ready);
        }
        return ready;
    }

    /** After some errors, such as a full disk, the driver has ended the statement and SQLite the transaction. */
    private void rollBack(Throwable cause) {
        try {
            if (!(cause instanceof Script.FenceMissed)) {
                for (Sql<?> stale : List.copyOf(prepared.keySet())) {
                    requireNonNull(prepared.remove(stale)).statement().close();
                }
            }
        } catch (SQLException e) {
            cause.addSuppressed(e);
        }
        try {
            execute(connection, "ROLLBACK");
            unfinished = false;
        } catch (SQLException e) {
            cause.addSuppressed(e);
        }
    }

    private static void execute(Connection connection, String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public Connection snapshot() throws SQLException {
        Connection reader = reader(file);
        reader.setAutoCommit(false);
        return reader;
    }

    @Override
    public @Nullable String duplicateIn(SQLException failure) {
        Matcher matcher = DUPLICATE.matcher(String.valueOf(failure.getMessage()));
        return matcher.find() ? matcher.group(1) : null;
    }

    @Override
    public void close() {
        turn.lock();
        try {
            try {
                connection.close();
            } finally {
                if (guard != null) {
                    guard.close();
                }
            }
        } catch (SQLException | IOException e) {
            throw new StoreException("The store " + file + " did not close (" + Dialect.firstLine(e) + ").", e);
        } finally {
            turn.unlock();
        }
    }
}
