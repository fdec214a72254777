package dev.seamline.store.sql;

import java.sql.JDBCType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * One field of a step's items, as PostgreSQL is sent it. Most fields are the same throughout a batch, and each element
 * of an array costs both ends time, so such a field goes once.
 *
 * @param each a value for every item, or none
 * @param all the value of every item, if {@code each} is empty. A null is given as its type, since the driver prepares
 *     a statement again when the type of an argument changes
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Column(@Nullable Object[] each, Object all) {
    /** Some column of a step must be {@code inFull}, to say how many items there are. */
    static <T> Column of(Sql.Field<T> field, Collection<T> items, boolean inFull) {
        @Nullable Object[] values = field.isText() ? new String[items.size()] : new Long[items.size()];
        boolean same = !inFull;
        int index = 0;
        for (T item : items) {
            Object value = field.value().apply(item);
            values[index++] = value;
            same = same && Objects.equals(value, values[0]);
        }
        Object none = field.isText() ? JDBCType.VARCHAR : JDBCType.BIGINT;
        return same
                ? new Column(Arrays.copyOf(values, 0), Objects.requireNonNullElse(values[0], none))
                : new Column(values, none);
    }

    /** The rows of these fields, each under {@code item_NAME}. It takes every {@code all}, and then every {@code each}. */
    static <T> String rowsOf(Map<String, Sql.Field<T>> fields) {
        StringJoiner values = new StringJoiner(", ");
        StringJoiner arrays = new StringJoiner(", ");
        fields.forEach((name, field) -> {
            String type = field.isText() ? "text" : "bigint";
            values.add("coalesce(each_%s, ?::%s) AS item_%1$s".formatted(name, type));
            arrays.add("unnest(?::%s[]) AS each_%s".formatted(type, name));
        });
        // In a select list, unnest pads a short array with nulls, and copies none into a table first.
        return "(SELECT " + values + " FROM (SELECT " + arrays + ") arrays) item";
    }
}
