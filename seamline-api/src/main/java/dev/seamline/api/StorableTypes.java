package dev.seamline.api;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.Shape;
import java.util.HashSet;
import java.util.Set;

/** Makes sure at start that a record will read back as it was written. */
final class StorableTypes {
    private static final Set<Shape> KEYS = Set.of(
            Shape.Scalar.STRING,
            Shape.Scalar.ENTITY_ID,
            Shape.Scalar.BOXED_INT,
            Shape.Scalar.BOXED_LONG,
            Shape.Scalar.UNIQUE_ID);

    private StorableTypes() {}

    static RecordShape check(Class<? extends Record> type) {
        RecordShape shape = RecordShape.of(type);
        check(shape, type.getSimpleName(), new HashSet<>());
        return shape;
    }

    private static void check(Shape shape, String path, Set<RecordShape> checked) {
        if (shape instanceof Shape.Opaque) {
            throw new DefinitionException(path + " has the type " + shape + ", which cannot be stored."
                    + " Use primitives, strings, enums, BigInteger, Instant, Duration, LocalDate, UUID, EntityId, Goods and records,"
                    + " or a List, Set, Map or Optional of them.");
        } else if (shape instanceof Shape.Container container) {
            Shape key = container.key();
            DefinitionException.unless(
                    key == null || key instanceof Shape.Constants || KEYS.contains(key),
                    path
                            + " is a map whose keys cannot be stored. Use String, EntityId, Integer, Long, UUID or an enum.");
            check(container.content(), path, checked);
        } else if (shape instanceof RecordShape record && checked.add(record)) {
            record.fields().forEach(field -> check(field.shape(), path + "." + field.name(), checked));
        }
    }
}
