package dev.seamline.api.spec;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One content file of a game.
 *
 * @param name the record's, by which a client asks for it
 * @param folder on the class path, where the build has its own copy of the file
 */
public record ContentSpec(
        Class<? extends Record> type, String name, String folder, String file, boolean isPublic, List<Check> checks) {
    /** One of the game's checks, given each record of a version and a place for the problems. */
    @FunctionalInterface
    public interface Check {
        void run(Function<Class<? extends Record>, Record> records, Consumer<String> problems);
    }

    /** The row of a table, or null unless the record's one field is a list of records or a map of them by their first field. */
    public static @Nullable RecordShape rowOf(RecordShape table) {
        if (table.fields().size() == 1
                && table.fields().get(0).shape() instanceof Shape.Container rows
                && rows.kind() != Shape.Container.Kind.OPTIONAL
                && rows.content() instanceof RecordShape row
                && !row.fields().isEmpty()) {
            Shape first = row.fields().get(0).shape();
            boolean keyFits = rows.key() == null
                    || rows.key().equals(first)
                    || (rows.key() instanceof Shape.Scalar key && key.unboxed() == first);
            return keyFits ? row : null;
        }
        return null;
    }
}
