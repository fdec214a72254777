package dev.seamline.store.sql;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.JDBCType;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.PSQLWarning;

/** Steps of a script that go to PostgreSQL together, each as one statement over arrays of its items. */
final class RoundTrip {
    /** A fence raises this, because a statement that merely matched no row would let the COMMIT behind it run. */
    static final String FENCE_STATE = "SL001";

    /** The driver sends everything before it reads. With more than this behind a query, both ends could block. */
    private static final int MAX_BYTES_BEHIND_QUERY = 48 * 1024;

    private static final String ITEMS = "items";

    private record Compiled(String text, List<String> parameters) {}

    private static final Map<Sql<?>, Compiled> COMPILED = new ConcurrentHashMap<>();

    private final List<Script.@Nullable Step<?>> steps = new ArrayList<>();
    private final List<Object> arguments = new ArrayList<>();
    private final StringJoiner text = new StringJoiner(";");
    private boolean hasQuery;
    private long bytesBehindQuery;

    /** Runs a script as one transaction: in one round trip, unless it asks for very many rows. */
    static void run(PostgresSession session, Script script) throws SQLException {
        Connection connection = session.connection;
        RoundTrip trip = new RoundTrip().add("BEGIN", null);
        if (session.pooled) {
            trip.add(Pooler.GUARD, null);
        }
        for (Script.Step<?> step : script.steps()) {
            Compiled compiled = COMPILED.computeIfAbsent(step.sql(), RoundTrip::compile);
            List<Object> arguments = arguments(script, step, compiled);
            if (trip.hasQuery) {
                trip.bytesBehindQuery +=
                        arguments.stream().mapToLong(RoundTrip::mostBytes).sum();
                if (trip.bytesBehindQuery > MAX_BYTES_BEHIND_QUERY) {
                    trip.send(connection, script);
                    trip = new RoundTrip();
                }
            }
            trip.arguments.addAll(arguments);
            trip.hasQuery |= step.handler() != null;
            if (step.fence()) {
                trip.add(
                        "WITH changed AS (" + compiled.text() + " RETURNING 1)"
                                + " SELECT seamline_fence(count(*), ?, ?) FROM changed",
                        step);
                trip.arguments.add((long) step.items().size());
                trip.arguments.add((long) script.steps().indexOf(step));
            } else {
                trip.add(compiled.text(), step);
            }
        }
        trip.add("COMMIT", null).send(connection, script);
    }

    private RoundTrip add(String statement, Script.@Nullable Step<?> step) {
        text.add(statement);
        steps.add(step);
        return this;
    }

    private void send(Connection connection, Script script) throws SQLException {
        try (PreparedStatement statement = connection.prepareStatement(text.toString())) {
            for (int i = 0; i < arguments.size(); i++) {
                if (arguments.get(i) instanceof JDBCType nullOfType) {
                    statement.setNull(i + 1, nullOfType.getVendorTypeNumber());
                } else {
                    statement.setObject(i + 1, arguments.get(i));
                }
            }
            statement.execute();
            requireReplicated(statement);
            for (Script.Step<?> step : steps) {
                if (step != null && step.handler() != null) {
                    try (ResultSet rows = statement.getResultSet()) {
                        step.handle(rows);
                    }
                }
                statement.getMoreResults();
            }
        } catch (PSQLException e) {
            if (FENCE_STATE.equals(e.getSQLState())) {
                String step =
                        requireNonNull(requireNonNull(e.getServerErrorMessage()).getDetail());
                throw new Script.FenceMissed(
                        script.steps().get(Integer.parseInt(step)).sql());
            }
            throw e;
        }
    }

    /** If its wait for the standby is cancelled, a COMMIT succeeds with only a warning. A failover could still lose it. */
    private static void requireReplicated(Statement statement) throws SQLException {
        for (SQLWarning warning = statement.getWarnings(); warning != null; warning = warning.getNextWarning()) {
            // The message is translated, and its state is that of any warning.
            if (warning instanceof PSQLWarning server
                    && "SyncRepWaitForLSN".equals(server.getServerErrorMessage().getRoutine())) {
                throw new SQLException("The wait for the standby was cancelled", warning);
            }
        }
    }

    private static Compiled compile(Sql<?> sql) {
        String items = Column.rowsOf(sql.fields());
        boolean lateral = sql.isQuery() && !sql.fields().isEmpty();
        List<String> parameters = new ArrayList<>(lateral ? List.of(ITEMS) : List.of());
        String text = sql.forPostgres(name -> {
            if (sql.fields().containsKey(name)) {
                return "item_" + name;
            }
            parameters.add(name);
            return name.equals(ITEMS) ? items : "?";
        });
        // OFFSET 0 keeps the query from being merged into a join, so it stays one look-up per item.
        return new Compiled(
                lateral ? "SELECT found.* FROM " + items + ", LATERAL (" + text + " OFFSET 0) found" : text,
                parameters);
    }

    private static <T> List<Object> arguments(Script script, Script.Step<T> step, Compiled compiled) {
        List<Object> arguments = new ArrayList<>();
        for (String name : compiled.parameters()) {
            if (name.equals(ITEMS)) {
                List<Column> columns = new ArrayList<>();
                step.sql()
                        .fields()
                        .values()
                        .forEach(field -> columns.add(Column.of(field, step.items(), columns.isEmpty())));
                columns.forEach(column -> arguments.add(column.all()));
                columns.forEach(column -> arguments.add(column.each()));
            } else {
                arguments.add(script.value(name));
            }
        }
        return arguments;
    }

    private static long mostBytes(@Nullable Object argument) {
        if (argument instanceof Object[] array) {
            long bytes = 0;
            for (Object element : array) {
                bytes += mostBytes(element);
            }
            return bytes;
        }
        return Integer.BYTES + (argument instanceof String string ? 3L * string.length() : Long.BYTES);
    }
}
