package dev.seamline.store.sql;

import static java.util.Objects.requireNonNull;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A statement, written once for both databases and for a single item. SQLite runs it once per item, and PostgreSQL once
 * over arrays of all items.
 *
 * <p>{@code :name} is a field of the item, or else a value of the {@link Script}. A dialect fills in these marks:
 *
 * <ul>
 *   <li><code>{from}</code>, <code>{using}</code>: where a write takes its items from
 *   <li><code>{eq} x {/eq}</code>, <code>{in} query {/in}</code>: equality and membership, in a form that can only be
 *       planned as an index look-up, whatever the table's size was when the plan was made
 *   <li><code>{each} message m {on} condition {/each}</code>: a join that is one look-up for each row before it
 *   <li><code>{rowid}</code>, <code>{now}</code>, <code>{connected}</code>: a row's place, the store's clock, and
 *       whether a node's server has a connection
 *   <li><code>{hash}(account)</code>: an account as the ledger's indexes hold it. Two may have the same
 *   <li><code>{lock}</code>, <code>{trylock}</code>: lock the selected rows, waiting for or skipping those held
 * </ul>
 */
public final class Sql<T> {
    record Field<T>(boolean isText, Function<T, @Nullable Object> value) {}

    /** What stands for a mark in each dialect. */
    record Mark(String sqlite, String postgres) {}

    private static final Map<String, Mark> MARKS = Map.ofEntries(
            Map.entry("from", new Mark("", "FROM :items")),
            Map.entry("using", new Mark("", "USING :items")),
            Map.entry("eq", new Mark("=", "= ANY (ARRAY[")),
            Map.entry("/eq", new Mark("", "])")),
            Map.entry("in", new Mark("IN (", "= ANY (ARRAY(")),
            Map.entry("/in", new Mark(")", "))")),
            Map.entry("each", new Mark("", "LATERAL (SELECT * FROM")),
            Map.entry("on", new Mark("ON", "WHERE")),
            Map.entry("/each", new Mark("", "OFFSET 0) m")),
            Map.entry("hash", new Mark("", "hashtext")),
            Map.entry("rowid", new Mark("rowid", "ctid")),
            Map.entry(
                    "now",
                    new Mark("(SELECT now_ms())", "(SELECT (date_part('epoch', clock_timestamp()) * 1000)::bigint)")),
            Map.entry("connected", new Mark("TRUE", Postgres.CONNECTED)),
            Map.entry("lock", new Mark("", "FOR UPDATE")),
            Map.entry("trylock", new Mark("", "FOR UPDATE SKIP LOCKED")));

    private static final Pattern MARK = Pattern.compile("\\{(/?[a-z]+)}");
    private static final Pattern PARAMETER = Pattern.compile("(?<!:):([a-zA-Z]+)");

    private final String template;
    private final Map<String, Field<T>> fields = new LinkedHashMap<>();

    public Sql(String template) {
        this.template = template;
    }

    public Sql<T> text(String name, Function<T, @Nullable Object> value) {
        fields.put(name, new Field<>(true, value));
        return this;
    }

    public Sql<T> number(String name, Function<T, @Nullable Object> value) {
        fields.put(name, new Field<>(false, value));
        return this;
    }

    Map<String, Field<T>> fields() {
        return fields;
    }

    boolean isQuery() {
        return template.startsWith("SELECT") || template.startsWith("WITH");
    }

    /** The text with its marks filled in, and then each parameter, from left to right. */
    String render(Function<Mark, String> dialect, UnaryOperator<String> parameter) {
        String marked = MARK.matcher(template)
                .replaceAll(mark -> Matcher.quoteReplacement(dialect.apply(requireNonNull(MARKS.get(mark.group(1))))));
        return PARAMETER.matcher(marked).replaceAll(name -> Matcher.quoteReplacement(parameter.apply(name.group(1))));
    }
}
