package dev.seamline.core.record;

import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.ShapeMapper;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A record as a text that is the same in every JVM and every later build: sets, keys and fields are sorted, and fields
 * that hold nothing are left out. Used keys hold its digest, so it must never change.
 */
public final class CanonicalPayload {
    private CanonicalPayload() {}

    public static String of(Record value) {
        return of(RecordShape.of(value.getClass()), Json.LENIENT.readTree(Json.write(value)));
    }

    /** For a record within another, which may be generic. */
    static String of(RecordShape shape, Record value) {
        return of(shape, Json.LENIENT.readTree(new ShapeMapper(shape).write(value)));
    }

    private static String of(Shape shape, JsonNode node) {
        if (shape instanceof Shape.Container container && container.kind() == Shape.Container.Kind.OPTIONAL) {
            return of(container.content(), node);
        } else if (shape == Shape.Scalar.BIG_DECIMAL && node.isString()) {
            // 1.5 and 1.50 are one price.
            return new BigDecimal(node.asString()).stripTrailingZeros().toString();
        } else if (!node.isContainer()) {
            return Json.write(node);
        } else if (shape instanceof Shape.Container container) {
            return ofContents(container.content(), node, container.kind() == Shape.Container.Kind.SET);
        } else if (shape instanceof SealedShape sealed) {
            return of(requireNonNullElse(JsonWalk.variantOf(sealed, node), Shape.Opaque.ANY), node);
        }
        return shape instanceof RecordShape record && node.isObject()
                ? ofFields(record, node)
                : ofContents(Shape.Opaque.ANY, node, false);
    }

    private static String ofFields(RecordShape shape, JsonNode record) {
        return joined(record.propertyStream()
                .filter(field -> !holdsNothing(shapeOf(shape, field.getKey()), field.getValue()))
                .map(field -> ofEntry(shapeOf(shape, field.getKey()), field))
                .sorted());
    }

    private static Shape shapeOf(RecordShape record, String name) {
        RecordShape.Field field = record.field(name);
        return field == null ? Shape.Opaque.ANY : field.shape();
    }

    private static String ofContents(Shape shape, JsonNode container, boolean isSet) {
        if (container.isObject()) {
            return joined(container
                    .propertyStream()
                    .map(entry -> ofEntry(shape, entry))
                    .sorted());
        }
        Stream<String> elements = container.valueStream().map(element -> of(shape, element));
        return joined(isSet ? elements.sorted() : elements);
    }

    private static String ofEntry(Shape shape, Map.Entry<String, JsonNode> entry) {
        return Json.write(entry.getKey()) + ':' + of(shape, entry.getValue());
    }

    /** What an added field reads as, or the empty collection that a constructor puts in its place. */
    private static boolean holdsNothing(Shape shape, JsonNode value) {
        if (shape instanceof Shape.Scalar scalar && scalar.type().isPrimitive()) {
            return value.isNumber()
                    ? value.doubleValue() == 0
                    : Set.of("false", "\0").contains(value.asString());
        }
        return value.isNull()
                || (value.isContainer() && value.isEmpty())
                || (shape.isJavaArray() && value.isString() && value.asString().isEmpty());
    }

    private static String joined(Stream<String> parts) {
        return parts.collect(Collectors.joining(",", "[", "]"));
    }
}
