package dev.seamline.store.privacy;

import static java.util.Objects.requireNonNull;

import dev.seamline.store.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Some text columns of a table, and the statement that changes them in a row that is still as it was read. */
final class Table {
    /** Marks a column of the primary key that is a number. */
    private static final String NUMBER = "#";

    /** The values by column. One that is null is left out. */
    record Row(Map<String, String> values) {
        @Nullable
        String get(String column) {
            return values.get(column);
        }

        Row with(String column, String value) {
            Map<String, String> next = new HashMap<>(values);
            next.put(column, value);
            return new Row(next);
        }
    }

    record Edit(Row before, Row after) {}

    private final String name;
    private final List<String> columns;
    private final Set<String> read = new HashSet<>();
    private final Sql<Edit> update;

    Table(String name, List<String> primaryKey, List<String> columns) {
        this.name = name;
        this.columns = columns;
        List<String> key =
                primaryKey.stream().map(part -> part.replace(NUMBER, "")).toList();
        read.addAll(key);
        read.addAll(columns);
        // Only the primary key is compared in a form that an index can serve.
        Stream<String> conditions = Stream.concat(
                key.stream().map(column -> column + " {eq} :" + parameter("key", column) + " {/eq}"),
                columns.stream()
                        .map(column ->
                                "coalesce(" + column + ", '') = coalesce(:" + parameter("was", column) + ", '')"));
        update = new Sql<>("UPDATE " + name + " SET "
                + columns.stream()
                        .map(column -> column + " = :" + parameter("now", column))
                        .collect(Collectors.joining(", "))
                + " {from} WHERE " + conditions.collect(Collectors.joining(" AND ")));
        for (String column : key) {
            if (primaryKey.contains(column)) {
                update.text(parameter("key", column), edit -> edit.before().get(column));
            } else {
                update.number(
                        parameter("key", column),
                        edit -> Long.valueOf(requireNonNull(edit.before().get(column))));
            }
        }
        for (String column : columns) {
            update.text(parameter("was", column), edit -> edit.before().get(column))
                    .text(parameter("now", column), edit -> edit.after().get(column));
        }
    }

    String name() {
        return name;
    }

    List<String> columns() {
        return columns;
    }

    Sql<Edit> update() {
        return update;
    }

    Row read(ResultSet row) throws SQLException {
        Map<String, String> values = new HashMap<>();
        for (String column : read) {
            String value = row.getString(column);
            if (value != null) {
                values.put(column, value);
            }
        }
        return new Row(values);
    }

    private static String parameter(String role, String column) {
        return role + column.replace("_", "");
    }
}
