package dev.seamline.api.spec;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One content file of a game.
 *
 * @param name the record's, by which a client asks for it
 * @param folder on the class path, where the build has its own copy of the file
 * @param idKinds for the state in each of its typed IDs, the name of the kind
 */
public record ContentSpec(
        Class<? extends Record> type,
        String name,
        String folder,
        String file,
        boolean isPublic,
        List<Check> checks,
        Map<Class<?>, String> idKinds) {
    /** One of the game's checks, given each record of a version and a place for the problems. */
    @FunctionalInterface
    public interface Check {
        void run(Function<Class<? extends Record>, Record> records, Consumer<String> problems);
    }

    public ContentSpec withIdKinds(Map<Class<?>, String> kinds) {
        return new ContentSpec(type, name, folder, file, isPublic, checks, kinds);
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
