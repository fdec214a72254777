package dev.seamline.api;

import dev.seamline.api.spec.ContentSpec;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The rules of one {@linkplain Rules#content content} file.
 *
 * @param <C> the record that the file is read into
 */
public final class ContentRules<C extends Record> {
    private final Class<C> type;
    private final String file;
    private final List<ContentSpec.Check> checks = new ArrayList<>();
    private boolean isPublic;

    ContentRules(Class<C> type, String file) {
        this.type = type;
        this.file = file;
        DefinitionException.unless(
                file.matches("[\\p{L}\\p{N}_][\\p{L}\\p{N}_.-]{0,79}\\.(json|csv)"),
                "The content file '" + file + "' needs a name such as items.csv or items.json, with no folder:"
                        + " up to 80 letters, digits, dots, dashes and underscores.");
        RecordShape shape = StorableTypes.check(type);
        DefinitionException.unless(
                shape.parts().stream().noneMatch(Shape::isJavaArray),
                type.getSimpleName()
                        + " holds an array, which one handler could change for all. Use a List in content.");
        DefinitionException.unless(
                !file.endsWith(".csv") || ContentSpec.rowOf(shape) != null,
                type.getSimpleName() + " cannot be read from " + file + ". Give it one field: a List of row records,"
                        + " or a Map of them by their first field. Or use a .json file.");
    }

    /**
     * Adds a check, which runs whenever a version is published or loaded, after all its files have been read. It must
     * depend on nothing but the content. What one record can check alone may also go in its constructor.
     */
    public ContentRules<C> check(BiConsumer<C, ContentCheck> check) {
        checks.add(
                (records, problems) -> check.accept(type.cast(records.apply(type)), new Checking(records, problems)));
        return this;
    }

    /** Lets anyone who reaches a server read this record, in any version. Otherwise no client can. */
    public ContentRules<C> makePublic() {
        isPublic = true;
        return this;
    }

    ContentSpec build(String folder) {
        return new ContentSpec(type, RecordRules.nameOf(type), folder, file, isPublic, List.copyOf(checks), Map.of());
    }

    private record Checking(Function<Class<? extends Record>, Record> records, Consumer<String> problems)
            implements ContentCheck {
        @Override
        public <C extends Record> C content(Class<C> type) {
            return type.cast(records.apply(type));
        }

        @Override
        public void require(boolean condition, String problem) {
            if (!condition) {
                problems.accept(problem);
            }
        }
    }
}
