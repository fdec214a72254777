package dev.seamline.core.record;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.protocol.Json;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A shape as the store keeps it: each record and enum once, the outermost record first, with fields and constants
 * sorted. A field that may be absent ends in a question mark. A sealed interface has its variants under the
 * discriminator, and a typed ID is any ID.
 *
 * <pre>{@code {"Hero":{"bag":"List<Gear>","hp":"int"},"Gear":{"rank":"Rank"},"Rank":["NOVICE","SAGE"]}}</pre>
 */
public final class ShapeJson {
    private static final String MAY_BE_ABSENT = "?";
    private static final String OPAQUE = "!";

    private final ObjectNode definitions;
    private final Map<Shape, String> names = new HashMap<>();
    private final Map<String, Shape> shapes = new HashMap<>();

    private ShapeJson(ObjectNode definitions) {
        this.definitions = definitions;
        Arrays.stream(Shape.Scalar.values()).forEach(scalar -> shapes.put(scalar.toString(), scalar));
    }

    public static String write(RecordShape shape) {
        ShapeJson json = new ShapeJson(Json.LENIENT.createObjectNode());
        json.spell(shape);
        return Json.write(json.definitions);
    }

    public static RecordShape read(String text) {
        ObjectNode definitions = (ObjectNode) Json.LENIENT.readTree(text);
        return (RecordShape) new ShapeJson(definitions)
                .parse(definitions.propertyNames().iterator().next());
    }

    private String spell(Shape shape) {
        if (shape instanceof Shape.Container container) {
            return (container.kind() == Shape.Container.Kind.ARRAY
                            ? "Array"
                            : container.kind().type().getSimpleName())
                    + '<'
                    + (container.key() == null ? "" : spell(container.key()) + ',')
                    + spell(container.content())
                    + '>';
        } else if (shape instanceof Shape.Opaque) {
            return OPAQUE + shape.toString().replace(',', ';');
        } else if (shape.untyped() instanceof Shape.Scalar scalar) {
            return scalar.toString();
        }
        String known = names.get(shape);
        return known == null ? define(shape) : known;
    }

    private String define(Shape shape) {
        String name = shape.toString();
        while (shapes.putIfAbsent(name, shape) != null) {
            name += "'";
        }
        names.put(shape, name);
        if (shape instanceof RecordShape record) {
            ObjectNode fields = definitions.putObject(name);
            record.fields().stream()
                    .sorted(Comparator.comparing(RecordShape.Field::name))
                    .forEach(field -> fields.put(
                            field.name() + (field.mayBeAbsent() ? MAY_BE_ABSENT : ""), spell(field.shape())));
        } else if (shape instanceof SealedShape sealed) {
            ObjectNode variants = definitions.putObject(name).putObject(SealedShape.DISCRIMINATOR);
            sealed.variants().forEach((variant, record) -> variants.put(variant, spell(record)));
        } else {
            ((Shape.Constants) shape).constants().stream().sorted().forEach(definitions.putArray(name)::add);
        }
        return name;
    }

    private Shape parse(String type) {
        int open = type.indexOf('<');
        if (type.startsWith(OPAQUE)) {
            return new Shape.Opaque(type.substring(1).replace(';', ','));
        } else if (open < 0) {
            Shape known = shapes.get(type);
            return known == null ? defined(type) : known;
        }
        Shape.Container.Kind kind =
                Shape.Container.Kind.valueOf(type.substring(0, open).toUpperCase(Locale.ROOT));
        int endOfKey = kind == Shape.Container.Kind.MAP ? type.indexOf(',') : open;
        return new Shape.Container(
                kind,
                endOfKey == open ? null : parse(type.substring(open + 1, endOfKey)),
                parse(type.substring(endOfKey + 1, type.length() - 1)));
    }

    private Shape defined(String name) {
        JsonNode definition = definitions.required(name);
        if (definition.isArray()) {
            return new Shape.Constants(
                    name, null, definition.valueStream().map(JsonNode::asString).toList());
        }
        if (definition.get(SealedShape.DISCRIMINATOR) instanceof ObjectNode named) {
            return new SealedShape(name, null, List.of(), self -> {
                shapes.put(name, self);
                Map<String, RecordShape> variants = new LinkedHashMap<>();
                named.forEachEntry((variant, record) -> variants.put(variant, (RecordShape) parse(record.asString())));
                return variants;
            });
        }
        return new RecordShape(name, null, List.of(), self -> {
            shapes.put(name, self);
            return definition
                    .propertyStream()
                    .map(field -> new RecordShape.Field(
                            field.getKey().replace(MAY_BE_ABSENT, ""),
                            parse(field.getValue().asString()),
                            field.getKey().endsWith(MAY_BE_ABSENT)))
                    .toList();
        });
    }
}
