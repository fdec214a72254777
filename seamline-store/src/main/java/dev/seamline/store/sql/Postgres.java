package dev.seamline.store.sql;

import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.store.sql.Script.Once;
import java.net.SocketTimeoutException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGProperty;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLState;
import org.postgresql.util.ServerErrorMessage;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** PostgreSQL. A connection is named {@code seamline SERVER}, and {@code seamline SERVER node NODE} in a batch. */
public final class Postgres implements Dialect {
    static final String CONNECTED = """
            server::text IN (SELECT split_part(application_name, ' ', 2) FROM pg_stat_activity
                WHERE datname = current_database() AND application_name LIKE 'seamline %')""";

    private static final int SILENT_WAIT_S = 2;
    private static final Logger LOG = LoggerFactory.getLogger(Postgres.class);

    /** Besides {@link Host#OWN_PARAMETERS}. */
    private static final List<PGProperty> NOT_HEEDED =
            List.of(PGProperty.APPLICATION_NAME, PGProperty.HOST_RECHECK_SECONDS, PGProperty.LOAD_BALANCE_HOSTS);

    /** Such as PostGIS's spatial_ref_sys, which some providers put in every new database. */
    private static final String EXTENSION_TABLES = """
            SELECT relname FROM pg_class
            JOIN pg_namespace ON pg_namespace.oid = relnamespace AND nspname = current_schema()
            JOIN pg_depend ON classid = 'pg_class'::regclass AND objid = pg_class.oid AND deptype = 'e'""";

    /** What an operator has built on the JSON or the whole rows of format 1's table of entities, other than a view. */
    private static final String DEPENDENTS = """
            SELECT pg_describe_object(classid, objid, objsubid) AS name FROM pg_depend
            JOIN pg_class t ON refclassid = 'pg_class'::regclass AND t.oid = refobjid
            LEFT JOIN pg_attribute ON attrelid = t.oid AND attnum = refobjsubid
            WHERE t.oid = 'entity'::regclass AND t.relkind = 'r'
            AND (attname IN ('state', 'wallet', 'pending', 'runtime')
                OR refobjsubid = 0 AND classid::regclass::text IN ('pg_trigger', 'pg_policy', 'pg_publication_rel', 'pg_rewrite', 'pg_proc'))
            AND (classid::regclass::text, objid) NOT IN (
                SELECT 'pg_rewrite', r.oid FROM pg_rewrite r JOIN pg_class v ON v.oid = ev_class AND v.relkind = 'v'
                UNION ALL SELECT 'pg_constraint', oid FROM pg_constraint WHERE contype = 'n')""";

    private static final Map<String, String> PLACEHOLDERS = Map.of(
            "key",
            "text COLLATE \"C\"",
            "serial",
            "bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
            // A number is quicker to file than a name.
            "hash",
            "hashtext",
            // One batch may rewrite every row of a page, and each new version must fit beside the old one.
            // A row is neither compressed nor split while two versions of it fit in a page.
            "rewritten",
            "WITH (fillfactor = 45, toast_tuple_target = 4000)",
            // ANALYZE holds a snapshot while it samples a long table, and no old version of an entity's row can go
            // meanwhile. No statement here needs the statistics.
            "history",
            "WITH (autovacuum_analyze_threshold = 2000000000)",
            "queue",
            "WITH (autovacuum_vacuum_scale_factor = 0.02)",
            // A page keeps room for new versions of a few of its chunks, so a rewrite touches no index, and logs little
            // more than what differs. No chunk is compressed or split.
            "chunks",
            "WITH (fillfactor = 70, toast_tuple_target = 8160)",
            "entity",
            Schema.resource("postgres_entity.sql"),
            "add",
            "ADD COLUMN IF NOT EXISTS",
            "functions",
            """
            CREATE OR REPLACE FUNCTION seamline_fence(changed bigint, expected bigint, step bigint) RETURNS void
            LANGUAGE plpgsql AS $$ BEGIN
                IF changed <> expected THEN
                    RAISE 'fence: % of % rows matched', changed, expected USING ERRCODE = '$state', DETAIL = step;
                END IF;
            END $$;""".replace("$state", RoundTrip.FENCE_STATE));

    /**
     * Each statement is planned once, perhaps on empty tables, so only plans that suit any size are allowed. Where the
     * server has lz4, it takes the place of a compression that costs more than all the rest of a large row's write.
     */
    private static final String SESSION = """
            SET plan_cache_mode = force_generic_plan; SET jit = off; SET max_parallel_workers_per_gather = 0;
            SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_sort = off;
            SET enable_hashjoin = off; SET enable_mergejoin = off; SET enable_material = off;
            SET default_transaction_isolation = 'read committed';
            SET lock_timeout = '1s'; SET statement_timeout = '10s'; SET client_min_messages = warning;
            SELECT set_config(name, 'lz4', false) FROM pg_settings
                WHERE name = 'default_toast_compression' AND 'lz4' = ANY (enumvals);
            SELECT set_config('synchronous_commit',
                CASE current_setting('synchronous_commit') WHEN 'remote_apply' THEN 'remote_apply' ELSE 'on' END, false);
            """;

    /** For a database that was restarted with other settings while the store was open. */
    private static final String WRITER = """
            DO $$ BEGIN
                IF current_setting('fsync') = 'off' THEN RAISE 'fsync is off'; END IF;
            END $$""";

    private static final String READER = "SET default_transaction_read_only = on";

    private static final Sql<Once> TAG =
            new Sql<>("SELECT set_config('application_name', 'seamline ' || :server || ' node ' || :node, true)");

    /** A process frozen in mid-transaction keeps its row locks through every timeout. */
    private static final Sql<Once> INTERRUPT = new Sql<>("""
            SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE datname = current_database() AND pid <> pg_backend_pid()
            AND application_name = (SELECT 'seamline ' || server || ' node ' || id FROM node WHERE id = :victim)
            AND\s""" + NodeSql.EVICTABLE);

    private final Hosts hosts;
    private final Connections connections;

    private Postgres(Hosts hosts, String setUp) {
        this.hosts = hosts;
        this.connections = new Connections(hosts, setUp);
    }

    public static Postgres open(PostgresUrl url, long server, Runnable beforeUpgrade) {
        return open(url, server, beforeUpgrade, MigrationLock.WAIT_S);
    }

    static Postgres open(PostgresUrl url, long server, Runnable beforeUpgrade, int lockWaitS) {
        Stream.concat(Host.OWN_PARAMETERS.keySet().stream(), NOT_HEEDED.stream())
                .filter(url::sets)
                .forEach(parameter ->
                        LOG.warn("The store sets {} itself, so remove it from its URL.", parameter.getName()));
        Hosts hosts = new Hosts(url, Wanted.byWriter(url), "seamline " + server);
        try (PostgresSession session = connectAloud(hosts);
                Statement statement = session.connection.createStatement()) {
            requireSafe(statement);
            if (!Schema.isCurrent(session.connection)) {
                try (MigrationLock lock = new MigrationLock(session, lockWaitS)) {
                    migrate(lock, statement, beforeUpgrade);
                }
            }
        } catch (SQLException e) {
            throw cannotOpen(e);
        }
        return new Postgres(hosts, SESSION + WRITER);
    }

    private static PostgresSession connectAloud(Hosts hosts) throws SQLException {
        CompletableFuture<Void> notice = CompletableFuture.runAsync(
                () -> LOG.info("Waiting for PostgreSQL at {} to answer.", hosts),
                CompletableFuture.delayedExecutor(SILENT_WAIT_S, TimeUnit.SECONDS));
        try {
            return hosts.connect();
        } finally {
            notice.cancel(false);
        }
    }

    private static void migrate(MigrationLock lock, Statement statement, Runnable beforeUpgrade) throws SQLException {
        Connection connection = statement.getConnection();
        if (Schema.isOutdated(connection)) {
            requireNoServer(statement);
            Schema.requireNoDependents(connection, DEPENDENTS);
            beforeUpgrade.run();
            requireNoServer(statement);
        }
        Set<String> ofExtensions = Schema.namesIn(statement.executeQuery(EXTENSION_TABLES), "relname");
        lock.run(source -> Schema.migrate(connection, source, PLACEHOLDERS, ofExtensions));
    }

    /** An earlier release would go on writing rows without what the new format adds to them. */
    private static void requireNoServer(Statement statement) throws SQLException {
        try (ResultSet running = statement.executeQuery("SELECT 1 FROM node WHERE alive AND " + CONNECTED)) {
            if (running.next()) {
                throw new StoreRefusedException("A server of an earlier release still runs on this store, whose tables"
                        + " this build must change, so stop all such servers first.");
            }
        }
    }

    public static Postgres openReadOnly(PostgresUrl url) {
        return openExisting(new Hosts(url, Wanted.byReader(url), "seamline-reader"), READER);
    }

    public static Postgres openBeside(PostgresUrl url) {
        return openExisting(new Hosts(url, Wanted.byWriter(url), "seamline-operator"), WRITER);
    }

    private static Postgres openExisting(Hosts hosts, String role) {
        try (PostgresSession session = hosts.connect()) {
            Schema.requireTables(session.connection);
        } catch (SQLException e) {
            throw cannotOpen(e);
        }
        return new Postgres(hosts, SESSION + role);
    }

    private static void requireSafe(Statement statement) throws SQLException {
        try (ResultSet row =
                statement.executeQuery("SELECT current_setting('fsync'), current_setting('server_encoding')")) {
            row.next();
            if (row.getString(1).equals("off")) {
                throw new StoreRefusedException(
                        "PostgreSQL has fsync off and can lose commits in a crash, so set fsync = on.");
            }
            if (!row.getString(2).equals("UTF8")) {
                throw new StoreRefusedException("The database's encoding is " + row.getString(2)
                        + ", so create one with ENCODING 'UTF8', which can hold any text.");
            }
        }
    }

    /** A wrong user, password or database, or a lack of rights. */
    static boolean isRefusal(SQLException failure) {
        return String.valueOf(failure.getSQLState()).matches("28...|3D000|42501|08004");
    }

    static String firstSentence(SQLException failure) {
        return failure.getCause() instanceof SocketTimeoutException
                ? "It gave no answer within the connectTimeout or socketTimeout"
                : Dialect.firstLine(failure).replaceFirst("\\. .*", "");
    }

    private static StoreException cannotOpen(SQLException cause) {
        String state = String.valueOf(cause.getSQLState());
        if (state.equals(Hosts.UNFIT_STATE)) {
            return new StoreRefusedException(cause.getMessage() + '.');
        }
        if (state.equals(Hosts.EXPLAINED_STATE)) {
            return new StoreException(cause.getMessage() + '.', cause);
        }
        String reason = firstSentence(cause);
        if (isRefusal(cause)) {
            return new StoreRefusedException("PostgreSQL refused the store (" + reason
                    + "), so check the database, user and password in its URL."
                    + (state.equals("28P01") ? " Write a password's % as %25, and in a jdbc: URL its + as %2B." : ""));
        }
        // Before the rest, since the server did answer.
        if (reason.matches(".*(SSL|hostnameverifier).*")) {
            return new StoreException(
                    "PostgreSQL cannot be reached over TLS (" + reason
                            + "), so check the URL's host and its sslrootcert:"
                            + " the provider's certificate file, or system for the JVM's authorities.",
                    cause);
        }
        return new StoreException(
                "PostgreSQL cannot be reached (" + reason + "), so check that it runs at the URL's host and port.",
                cause);
    }

    @Override
    public void run(Script script) throws SQLException {
        connections.use(session -> RoundTrip.run(session, script));
    }

    @Override
    public void tag(Script script) {
        script.run(TAG);
    }

    @Override
    public void interruptVictim(Script script) {
        script.run(INTERRUPT);
    }

    @Override
    public Connection snapshot() throws SQLException {
        Connection connection = hosts.connect().connection;
        connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
        connection.setAutoCommit(false);
        connection.setReadOnly(true);
        return connection;
    }

    @Override
    public void avoidSorting(Statement inSnapshot) throws SQLException {
        inSnapshot.execute("SET LOCAL enable_sort = off");
    }

    @Override
    public @Nullable String duplicateIn(SQLException failure) {
        ServerErrorMessage error = failure instanceof PSQLException e ? e.getServerErrorMessage() : null;
        return error != null && PSQLState.UNIQUE_VIOLATION.getState().equals(error.getSQLState())
                ? error.getTable()
                : null;
    }

    @Override
    public void close() {
        connections.close();
    }
}
