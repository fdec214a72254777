package dev.seamline.core.record;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.core.model.Sizes;
import tools.jackson.databind.JsonNode;

/** Holds the typed IDs in what came from outside against their kinds. */
final class IdKinds {
    private IdKinds() {}

    /** Throws if an ID is of another kind, given the record's JSON in its present shape. */
    static void require(RecordSpec spec, JsonNode record) {
        require(spec, spec.shape(), record, "");
    }

    private static void require(RecordSpec spec, Shape shape, JsonNode node, String path) {
        if (shape instanceof Shape.TypedId id && node.isString()) {
            requireKind(spec, id, node.asString(), path);
        } else if (shape instanceof RecordShape record && node.isObject()) {
            String prefix = path.isEmpty() ? "" : path + '.';
            record.fields()
                    .forEach(field -> require(spec, field.shape(), node.path(field.name()), prefix + field.name()));
        } else if (shape instanceof SealedShape sealed && node.isObject()) {
            require(spec, requireNonNull(JsonWalk.variantOf(sealed, node)), node, path);
        } else if (shape instanceof Shape.Container container && container.kind() == Shape.Container.Kind.OPTIONAL) {
            require(spec, container.content(), node, path);
        } else if (shape instanceof Shape.Container container) {
            if (container.key() instanceof Shape.TypedId id) {
                node.propertyNames().forEach(key -> requireKind(spec, id, key, path));
            }
            node.forEach(element -> require(spec, container.content(), element, path));
        }
    }

    private static void requireKind(RecordSpec spec, Shape.TypedId id, String text, String path) {
        String kind = requireNonNull(spec.idKinds().get(id.state()));
        if (!text.startsWith(kind + '/')) {
            throw new IllegalArgumentException(
                    path + ": It must be an ID of the kind " + kind + ", but is " + Sizes.brief(text) + ".");
        }
    }
}
