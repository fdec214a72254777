package dev.seamline.core.rules;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Change;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.protocol.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Takes a record's JSON from one version to the next, by the changes that the game has named. */
record VersionStep(List<Change> changes, JsonMapper mapper) implements JsonWalk.Visitor {
    @Override
    public JsonNode record(RecordShape shape, ObjectNode fields) {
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
        if (conversion == null) {
            return fields;
        }
        Record converted = conversion.function().apply(mapper.treeToValue(fields, conversion.oldType()));
        return mapper.readTree(Json.write(requireNonNull(converted, "A conversion has returned null.")));
    }

    @Override
    public String constant(Shape.Constants shape, String name) {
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
