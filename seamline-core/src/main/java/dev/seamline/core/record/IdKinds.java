package dev.seamline.core.record;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.core.model.Sizes;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Holds the typed IDs in what came from outside against their kinds. */
public final class IdKinds {
    private IdKinds() {}

    /** Throws if an ID is of another kind, given the record's JSON in its present shape. */
    public static void require(Map<Class<?>, String> kinds, RecordShape shape, JsonNode record) {
        require(kinds, shape, record, "");
    }

    private static void require(Map<Class<?>, String> kinds, Shape shape, JsonNode node, String path) {
        if (shape instanceof Shape.TypedId id && node.isString()) {
            requireKind(kinds, id, node.asString(), path);
        } else if (shape instanceof RecordShape record && node.isObject()) {
            String prefix = path.isEmpty() ? "" : path + '.';
            record.fields()
                    .forEach(field -> require(kinds, field.shape(), node.path(field.name()), prefix + field.name()));
        } else if (shape instanceof SealedShape sealed && node.isObject()) {
            require(kinds, requireNonNull(JsonWalk.variantOf(sealed, node)), node, path);
        } else if (shape instanceof Shape.Container container && container.kind() == Shape.Container.Kind.OPTIONAL) {
            require(kinds, container.content(), node, path);
        } else if (shape instanceof Shape.Container container) {
            if (container.key() instanceof Shape.TypedId id) {
                node.propertyNames().forEach(key -> requireKind(kinds, id, key, path));
            }
            node.forEach(element -> require(kinds, container.content(), element, path));
        }
    }

    private static void requireKind(Map<Class<?>, String> kinds, Shape.TypedId id, String text, String path) {
        String kind = requireNonNull(kinds.get(id.state()));
        if (!text.startsWith(kind + '/')) {
            throw new IllegalArgumentException(
                    path + ": It must be an ID of the kind " + kind + ", but is " + Sizes.brief(text) + ".");
        }
    }
}
