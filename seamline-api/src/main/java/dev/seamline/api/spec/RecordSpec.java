package dev.seamline.api.spec;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One record's name and history.
 *
 * @param earlier its versions before the present one, from version 1
 * @param immutable whether it holds no collection that a handler could change in place
 * @param idKinds for the state in each of its typed IDs, the name of the kind
 */
public record RecordSpec(
        Class<? extends Record> type,
        String name,
        List<Version> earlier,
        boolean immutable,
        Map<Class<?>, String> idKinds) {
    /**
     * An earlier shape of the record, and the way on from it.
     *
     * @param upgrade leads from a record of the shape's type to the present version
     * @param changes without an upgrade, they lead to the next version
     */
    public record Version(RecordShape shape, @Nullable UnaryOperator<Record> upgrade, List<Change> changes) {
        /** Whether the game's own code is on the way, so that even the same fields may mean something else. */
        public boolean computes() {
            return upgrade != null
                    || changes.stream()
                            .anyMatch(change -> change instanceof Change.Convert convert && !convert.replacesVariant());
        }
    }

    public static RecordSpec of(Class<? extends Record> type, String name, List<Version> earlier) {
        return new RecordSpec(type, name, earlier, RecordShape.of(type).isImmutable(), Map.of());
    }

    public RecordSpec withIdKinds(Map<Class<?>, String> kinds) {
        return new RecordSpec(type, name, earlier, immutable, kinds);
    }

    public int version() {
        return earlier.size() + 1;
    }

    public RecordShape shape() {
        return RecordShape.of(type);
    }

    /** The shape at this or an earlier version. */
    public RecordShape shapeAt(int version) {
        return version == version() ? shape() : earlier.get(version - 1).shape();
    }
}
