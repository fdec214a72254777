package dev.seamline.store.sql;

import java.io.IOException;
import java.net.Socket;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGStatement;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A connection to PostgreSQL that knows what is at its other end, and that any thread can cut. */
final class PostgresSession implements AutoCloseable {
    /**
     * One run of a server, from its start to its stop.
     *
     * @param timeline rises with each promotion. It is 0 on a standby, and where it is not needed or not told
     */
    record Instance(Host host, String startedAt, boolean primary, long timeline) {
        boolean isSameRun(Instance other) {
            return host.equals(other.host) && startedAt.equals(other.startedAt);
        }
    }

    private static final int CLOSE_TIMEOUT_MS = 100;
    private static final Logger LOG = LoggerFactory.getLogger(PostgresSession.class);

    final Connection connection;
    final Instance instance;

    /** Whether something that speaks PostgreSQL's protocol is in between. It makes up the process ID of a login. */
    final boolean pooled;

    private final @Nullable Socket socket;
    private volatile @Nullable String whyCut;

    private PostgresSession(Host host, Connection connection, @Nullable Socket socket, boolean withTimeline)
            throws SQLException {
        this.connection = connection;
        this.socket = socket;
        try (Statement statement = unprepared(connection);
                ResultSet row = statement.executeQuery("SELECT pg_backend_pid(),"
                        // An operator may fence an old primary by making it read-only.
                        + " pg_is_in_recovery() OR current_setting('default_transaction_read_only')::boolean,"
                        + " extract(epoch FROM pg_postmaster_start_time())")) {
            row.next();
            pooled = row.getInt(1) != connection.unwrap(PGConnection.class).getBackendPID();
            boolean primary = !row.getBoolean(2);
            instance =
                    new Instance(host, row.getString(3), primary, primary && withTimeline ? timeline(connection) : 0);
        }
    }

    static PostgresSession open(Host host, DataSource source, boolean withTimeline, int callTimeoutS)
            throws SQLException {
        Connection connection = source.getConnection();
        Socket socket = PlainSockets.take();
        try {
            PostgresSession session = new PostgresSession(host, connection, socket, withTimeline);
            connection.setNetworkTimeout(Runnable::run, callTimeoutS * 1_000);
            return session;
        } catch (SQLException e) {
            abort(connection, socket);
            throw e;
        }
    }

    private static long timeline(Connection connection) throws SQLException {
        try {
            return Long.parseLong(value(connection, "SELECT left(pg_walfile_name(pg_current_wal_lsn()), 8)"), 16);
        } catch (SQLException e) {
            // A service with storage of its own may have no log files to name.
            if (connection.isClosed()) {
                throw e;
            }
            return 0;
        }
    }

    /** The first value of a query's first row, or an empty text. It leaves nothing behind in the session. */
    String value(String query) throws SQLException {
        return value(connection, query);
    }

    private static String value(Connection connection, String query) throws SQLException {
        try (Statement statement = unprepared(connection);
                ResultSet row = statement.executeQuery(query)) {
            String value = row.next() ? row.getString(1) : null;
            return value == null ? "" : value;
        }
    }

    void execute(String text) throws SQLException {
        try (Statement statement = unprepared(connection)) {
            statement.execute(text);
        }
    }

    private static Statement unprepared(Connection connection) throws SQLException {
        Statement statement = connection.createStatement();
        statement.unwrap(PGStatement.class).setPrepareThreshold(0);
        return statement;
    }

    /** Ends the connection at once, and with it any call that is under way. */
    void cut(String why) {
        whyCut = why;
        abort(connection, socket);
    }

    @Nullable
    String whyCut() {
        return whyCut;
    }

    boolean isClosed() {
        try {
            return connection.isClosed();
        } catch (SQLException e) {
            return true;
        }
    }

    private static void abort(Connection connection, @Nullable Socket socket) {
        try {
            if (socket != null) {
                socket.close();
            }
            // Without the plain socket, this may have to wait.
            connection.abort(socket != null ? Runnable::run : Hosts::inBackground);
        } catch (IOException | SQLException e) {
            LOG.debug("A connection did not abort.", e);
        }
    }

    @Override
    public void close() {
        try (connection) {
            // TLS waits for the server's goodbye.
            connection.setNetworkTimeout(Runnable::run, CLOSE_TIMEOUT_MS);
        } catch (SQLException e) {
            LOG.debug("A connection did not close.", e);
        }
    }
}
