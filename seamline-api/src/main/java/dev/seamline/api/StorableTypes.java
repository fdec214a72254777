package dev.seamline.api;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.api.spec.Variants;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Makes sure at start that a record will read back as it was written. */
final class StorableTypes {
    private static final Set<Shape> KEYS = Set.of(
            Shape.Scalar.STRING,
            Shape.Scalar.ENTITY_ID,
            Shape.Scalar.BOXED_INT,
            Shape.Scalar.BOXED_LONG,
            Shape.Scalar.UNIQUE_ID);

    private StorableTypes() {}

    /** A record itself, or the variants of a sealed interface. */
    static List<Class<? extends Record>> variantsOf(Class<?> type) {
        return defined(() -> Variants.require(type));
    }

    static RecordShape check(Class<? extends Record> type) {
        String name = type.getSimpleName();
        DefinitionException.unless(
                type.getTypeParameters().length == 0,
                name
                        + " is generic, and a class does not tell its type arguments. Put it in a field of another record.");
        RecordShape shape = defined(() -> RecordShape.of(type));
        check(shape, name, new HashSet<>());
        return shape;
    }

    private static <T> T defined(Supplier<T> reading) {
        try {
            return reading.get();
        } catch (IllegalArgumentException e) {
            throw new DefinitionException(String.valueOf(e.getMessage()));
        }
    }

    private static void check(Shape shape, String path, Set<Shape> checked) {
        if (shape instanceof Shape.Opaque) {
            throw new DefinitionException(path + " has the type " + shape + ", which cannot be stored."
                    + " Use primitives, strings, enums, BigInteger, BigDecimal, Instant, Duration, LocalDate, UUID,"
                    + " EntityId, Id<State>, Goods, records and sealed interfaces of records,"
                    + " or an array, List, Set, Map or Optional of them.");
        } else if (shape instanceof Shape.Container container) {
            Shape key = container.key();
            DefinitionException.unless(
                    key == null || key instanceof Shape.Constants || KEYS.contains(key.untyped()),
                    path + " is a map whose keys cannot be stored."
                            + " Use String, EntityId, Id<State>, Integer, Long, UUID or an enum.");
            DefinitionException.unless(
                    container.kind() != Shape.Container.Kind.SET || hasValueEquality(container.content()),
                    path
                            + " is a set of what holds an array, so equal elements would not be found. Use a List for either.");
            check(container.content(), path, checked);
        } else if (shape instanceof RecordShape record && checked.add(record)) {
            record.fields().forEach(field -> check(field.shape(), path + "." + field.name(), checked));
        } else if (shape instanceof SealedShape sealed && checked.add(sealed)) {
            sealed.variants().forEach((name, variant) -> {
                Rules.identifier("The name of " + variant, name);
                check(variant, path + "." + variant, checked);
            });
        }
    }

    private static boolean hasValueEquality(Shape shape) {
        return shape.hasOwnEquals() || shape.parts().stream().noneMatch(Shape::isJavaArray);
    }
}
