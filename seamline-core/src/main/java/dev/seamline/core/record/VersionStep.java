package dev.seamline.core.record;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.RecordRules;
import dev.seamline.api.spec.Change;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.protocol.Json;
import java.util.IdentityHashMap;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * Takes a record's JSON from one version to the next, by the changes that the game has named.
 *
 * <p>A conversion reads and makes Java classes, so they decide what form the records within them have.
 */
final class VersionStep implements JsonWalk.Visitor {
    private record Unconverted(Class<?> type, JsonNode fields) {}

    private final List<Change> changes;
    private final JsonMapper mapper;
    private final IdentityHashMap<JsonNode, Class<?>> made;
    private final IdentityHashMap<JsonNode, Unconverted> before = new IdentityHashMap<>();

    /** All steps of one upgrade share {@code made}: the class of each record in what a conversion has returned. */
    VersionStep(List<Change> changes, JsonMapper mapper, IdentityHashMap<JsonNode, Class<?>> made) {
        this.changes = changes;
        this.mapper = mapper;
        this.made = made;
    }

    @Override
    public JsonNode record(RecordShape shape, ObjectNode fields) {
        if (made.containsKey(fields) && made.get(fields) != shape.type()) {
            return fields;
        }
        Change.Convert conversion = null;
        for (Change change : changes) {
            if (change instanceof Change.Convert convert) {
                conversion = convert.oldType() == shape.type() ? convert : conversion;
            } else if (change.owner() == shape.type() && change instanceof Change.Drop drop) {
                fields.remove(drop.field());
            } else if (change.owner() == shape.type() && change instanceof Change.Rename rename) {
                JsonNode value = fields.remove(rename.from());
                if (value != null) {
                    fields.set(rename.to(), value);
                }
            }
        }
        return conversion == null ? fields : converted(conversion, fields);
    }

    private JsonNode converted(Change.Convert conversion, ObjectNode fields) {
        JsonNode old = JsonWalk.rewrite(RecordShape.of(conversion.oldType()), fields, this::asDeclared);
        Record value = conversion.function().apply(mapper.treeToValue(old, conversion.oldType()));
        JsonNode next = mapper.readTree(Json.write(requireNonNull(value, "A conversion has returned null.")));
        before.put(next, new Unconverted(conversion.oldType(), old));
        return JsonWalk.rewrite(RecordShape.of(value.getClass()), next, (shape, record) -> {
            made.put(record, requireNonNull(shape.type()));
            return record;
        });
    }

    /** An old record that holds another old one converts that itself, so it gets it as it was. */
    private JsonNode asDeclared(RecordShape declared, ObjectNode fields) {
        Unconverted old = before.get(fields);
        return old != null && old.type() == declared.type() ? old.fields() : fields;
    }

    @Override
    public String variant(SealedShape shape, String name, JsonNode fields) {
        // What a conversion has made of a removed variant is another one.
        Class<?> converted = before.containsKey(fields) ? made.get(fields) : null;
        boolean replaced = converted != null
                && changes.stream()
                        .anyMatch(change -> change instanceof Change.Convert convert
                                && convert.replacesVariant()
                                && convert.oldType()
                                        == requireNonNull(before.get(fields)).type());
        return replaced ? RecordRules.nameOf(requireNonNull(converted)) : renamed(shape, name);
    }

    @Override
    public String constant(Shape.Constants shape, String name) {
        return renamed(shape, name);
    }

    private String renamed(Shape shape, String name) {
        for (Change change : changes) {
            if (change.owner() == shape.type()
                    && change instanceof Change.Rename rename
                    && rename.from().equals(name)) {
                return rename.to();
            }
        }
        return name;
    }
}
