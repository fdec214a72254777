package dev.seamline.store.sql;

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
 *   <li><code>{elements}(json(:list))</code>: the texts in a JSON array, as rows with the column {@code value}
 *   <li><code>{hash}(account)</code>: an account as the ledger's indexes hold it. Two may have the same
 *   <li><code>{lock}</code>, <code>{trylock}</code>: lock the selected rows, waiting for or skipping those held
 * </ul>
 */
public final class Sql<T> {
    record Field<T>(boolean isText, Function<T, @Nullable Object> value) {}

    private static final Pattern MARK = Pattern.compile("\\{(/?[a-z]+)}");
    private static final Pattern PARAMETER = Pattern.compile("(?<!:):([a-zA-Z]+)");

    private final String template;
    private final Map<String, Field<T>> fields = new LinkedHashMap<>();
    private String forPostgres;

    public Sql(String template) {
        this.template = template;
        this.forPostgres = template;
    }

    /** Gives PostgreSQL a text of its own with the same effect, where that is cheaper. */
    public Sql<T> onPostgres(String other) {
        forPostgres = other;
        return this;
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
    String render(Map<String, String> marks, UnaryOperator<String> parameter) {
        return render(template, marks, parameter);
    }

    String renderForPostgres(Map<String, String> marks, UnaryOperator<String> parameter) {
        return render(forPostgres, marks, parameter);
    }

    private static String render(String template, Map<String, String> marks, UnaryOperator<String> parameter) {
        String marked = MARK.matcher(template).replaceAll(mark -> Matcher.quoteReplacement(marks.get(mark.group(1))));
        return PARAMETER.matcher(marked).replaceAll(name -> Matcher.quoteReplacement(parameter.apply(name.group(1))));
    }
}
