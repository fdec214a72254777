package dev.seamline.store.sql;

import static java.util.Objects.requireNonNull;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A whole transaction, laid out in advance so that it can travel in one round trip. */
public final class Script {
    public interface RowHandler {
        void handle(ResultSet row) throws SQLException;
    }

    /**
     * A statement and its items.
     *
     * @param fence whether the transaction must abort unless each item changes one row
     */
    record Step<T>(
            Sql<T> sql,
            Collection<T> items,
            boolean fence,
            @Nullable RowHandler handler) {
        void handle(ResultSet rows) throws SQLException {
            while (rows.next()) {
                if (handler != null) {
                    handler.handle(rows);
                }
            }
        }
    }

    /** A fence did not hold, and nothing of the transaction remains. */
    public static final class FenceMissed extends SQLException {
        private final transient Sql<?> sql;

        FenceMissed(Sql<?> sql) {
            super("A fence did not hold.");
            this.sql = sql;
        }

        public Sql<?> sql() {
            return sql;
        }
    }

    /** The item of a statement that has no fields and runs once. */
    public enum Once {
        ONCE
    }

    private static final List<Once> ONCE = List.of(Once.ONCE);

    private final Map<String, Object> values = new HashMap<>();
    private final List<Step<?>> steps = new ArrayList<>();

    public Script set(String name, long value) {
        values.put(name, value);
        return this;
    }

    public Script set(String name, String value) {
        values.put(name, value);
        return this;
    }

    public Script run(Sql<Once> sql) {
        return run(sql, ONCE);
    }

    public <T> Script run(Sql<T> sql, Collection<T> items) {
        return add(new Step<>(sql, items, false, null));
    }

    public Script fence(Sql<Once> sql) {
        return fence(sql, ONCE);
    }

    public <T> Script fence(Sql<T> sql, Collection<T> items) {
        return add(new Step<>(sql, items, true, null));
    }

    public Script read(Sql<Once> sql, RowHandler handler) {
        return read(sql, ONCE, handler);
    }

    public <T> Script read(Sql<T> sql, Collection<T> items, RowHandler handler) {
        return add(new Step<>(sql, items, false, handler));
    }

    public List<Step<?>> steps() {
        return steps;
    }

    public Object value(String name) {
        return requireNonNull(values.get(name), name);
    }

    private Script add(Step<?> step) {
        if (!step.items().isEmpty()) {
            steps.add(step);
        }
        return this;
    }
}
