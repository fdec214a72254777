package dev.seamline.core.record;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.protocol.Json;
import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Changes JSON where a shape says that a record or an enum is. It goes by the shape, since a map's keys are no fields. */
final class JsonWalk {
    /** Each method returns what takes the place of the value that it is given. */
    interface Visitor {
        /** It comes after the records within this one. */
        JsonNode record(RecordShape shape, ObjectNode fields);

        default String constant(Shape.Constants shape, String name) {
            return name;
        }

        /** The name for a variant, after {@link #record} has made {@code fields} of it. */
        default String variant(SealedShape shape, String name, JsonNode fields) {
            return name;
        }
    }

    private JsonWalk() {}

    /** It changes the node in place where it can. */
    static JsonNode rewrite(Shape shape, JsonNode node, Visitor visitor) {
        if (shape instanceof RecordShape record && node instanceof ObjectNode fields) {
            for (RecordShape.Field field : record.fields()) {
                JsonNode value = fields.get(field.name());
                if (value != null) {
                    fields.set(field.name(), rewrite(field.shape(), value, visitor));
                }
            }
            return visitor.record(record, fields);
        } else if (shape instanceof SealedShape sealed && node instanceof ObjectNode fields) {
            return rewriteVariant(sealed, fields, visitor);
        } else if (shape instanceof Shape.Constants constants && node.isString()) {
            return Json.LENIENT.stringNode(visitor.constant(constants, node.asString()));
        } else if (shape instanceof Shape.Retyped retyped) {
            return rewrite(retyped.now(), node, visitor);
        }
        return shape instanceof Shape.Container container ? rewriteContents(container, node, visitor) : node;
    }

    /** The variant that JSON names, or null if the shape has none of that name. */
    static @Nullable RecordShape variantOf(SealedShape shape, JsonNode node) {
        JsonNode name = node.path(SealedShape.DISCRIMINATOR);
        return name.isString() ? shape.variants().get(name.asString()) : null;
    }

    /** The visitor sees a variant as any other record, without its name. An unknown one is left as it is. */
    private static JsonNode rewriteVariant(SealedShape shape, ObjectNode fields, Visitor visitor) {
        RecordShape variant = variantOf(shape, fields);
        if (variant == null) {
            return fields;
        }
        String name = fields.remove(SealedShape.DISCRIMINATOR).asString();
        JsonNode next = rewrite(variant, fields, visitor);
        if (next instanceof ObjectNode record) {
            ObjectNode rest = Json.LENIENT.createObjectNode().setAll(record);
            record.removeAll()
                    .put(SealedShape.DISCRIMINATOR, visitor.variant(shape, name, record))
                    .setAll(rest);
        }
        return next;
    }

    private static JsonNode rewriteContents(Shape.Container shape, JsonNode node, Visitor visitor) {
        if (shape.kind() == Shape.Container.Kind.OPTIONAL) {
            return rewrite(shape.content(), node, visitor);
        } else if (node instanceof ArrayNode elements) {
            for (int i = 0; i < elements.size(); i++) {
                elements.set(i, rewrite(shape.content(), elements.get(i), visitor));
            }
        } else if (node.isObject()) {
            ObjectNode entries = Json.LENIENT.createObjectNode();
            node.forEachEntry((key, value) -> {
                String next = shape.key() instanceof Shape.Constants keys ? visitor.constant(keys, key) : key;
                if (entries.replace(next, rewrite(shape.content(), value, visitor)) != null) {
                    throw new IllegalArgumentException(
                            "Two keys of a " + shape + " would become " + next + ". Merge them in an upgradeFrom.");
                }
            });
            return entries;
        }
        return node;
    }

    /** Gives each field that was added since the JSON was written the value that it reads as. */
    static JsonNode withAddedFields(RecordShape shape, JsonNode node) {
        return rewrite(shape, node, (record, fields) -> {
            record.fields().stream()
                    .filter(field -> !field.mayBeAbsent())
                    .forEach(field -> fields.putIfAbsent(field.name(), blank(field.shape())));
            return fields;
        });
    }

    private static JsonNode blank(Shape shape) {
        if (shape instanceof Shape.Scalar scalar && scalar.type().isPrimitive()) {
            return Json.LENIENT.valueToTree(Array.get(Array.newInstance(scalar.type(), 1), 0));
        } else if (shape == Shape.Scalar.BYTES || shape == Shape.Scalar.CHARS) {
            return Json.LENIENT.stringNode("");
        } else if (shape instanceof Shape.Container container && container.isArray()) {
            return Json.LENIENT.createArrayNode();
        }
        return shape instanceof Shape.Container || shape == Shape.Scalar.GOODS
                ? Json.LENIENT.createObjectNode()
                : Json.LENIENT.nullNode();
    }
}
