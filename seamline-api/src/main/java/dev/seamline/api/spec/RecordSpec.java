package dev.seamline.api.spec;

import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One record's name and history.
 *
 * @param earlier its versions before the present one, from version 1
 * @param immutable whether it holds no collection that a handler could change in place
 * @param ownEquals whether it, or a record in it, overrides {@code equals}
 */
public record RecordSpec(
        Class<? extends Record> type, String name, List<Version> earlier, boolean immutable, boolean ownEquals) {
    /**
     * An earlier shape of the record, and the way on from it.
     *
     * @param upgrade leads from a record of the shape's type to the present version
     * @param changes without an upgrade, they lead to the next version
     */
    public record Version(RecordShape shape, @Nullable UnaryOperator<Record> upgrade, List<Change> changes) {
        /** Whether the game's own code is on the way, so that even the same fields may mean something else. */
        public boolean computes() {
            return upgrade != null || changes.stream().anyMatch(Change.Convert.class::isInstance);
        }
    }

    public static RecordSpec of(Class<? extends Record> type, String name, List<Version> earlier) {
        List<Shape> parts = List.copyOf(RecordShape.of(type).parts());
        return new RecordSpec(
                type,
                name,
                earlier,
                parts.stream().noneMatch(RecordSpec::isMutable),
                parts.stream().anyMatch(RecordSpec::hasOwnEquals));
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

    /** A {@code BigInteger} can grow past what a reader takes, so it needs the same second look as a collection. */
    private static boolean isMutable(Shape shape) {
        return shape == Shape.Scalar.BIG_INTEGER
                || (shape instanceof Shape.Container container && container.kind() != Shape.Container.Kind.OPTIONAL);
    }

    /** The one that the compiler writes is final. */
    private static boolean hasOwnEquals(Shape shape) {
        return shape instanceof RecordShape record
                && record.type() != null
                && Arrays.stream(record.type().getDeclaredMethods())
                        .anyMatch(method ->
                                method.getName().equals("equals") && !Modifier.isFinal(method.getModifiers()));
    }
}
