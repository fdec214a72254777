package dev.seamline.server.edge.console;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.protocol.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a player of a game can send, each record as a form that is filled in with values of the right types. */
public record Forms(List<Form> inputs, List<Form> actions) {
    private static final int MAX_DEPTH = 8;

    /** How a field is entered. */
    enum Control {
        FRACTION,
        WHOLE,
        FLAG,
        CHOICE,
        /** A choice of variant, and its JSON. */
        VARIANT,
        ENTITY,
        TEXT,
        JSON
    }

    /** One record, under the name that clients send. */
    record Form(String type, List<FormField> fields) {}

    /**
     * One field.
     *
     * @param javaType as the game wrote it, without packages
     * @param example for a choice of variant, one for each
     */
    record FormField(String name, String javaType, Control control, List<String> choices, JsonNode example) {}

    /** Where an example goes. It notes the records around it, since one may hold more of itself. */
    private record Within(Map<Class<?>, String> idKinds, List<RecordShape> records) {}

    /** What an operator can send to the entities of one kind. */
    public record Commands(List<Form> commands) {}

    static Forms of(Rulebook rules) {
        KindSpec player = requireNonNull(rules.kindNamed(EntityId.PLAYER));
        return new Forms(forms(rules, player, Trigger.INPUT), forms(rules, player, Trigger.ACTION));
    }

    static Commands commandsOf(Rulebook rules, String kindName) {
        KindSpec kind = rules.kindNamed(kindName);
        return new Commands(kind == null ? List.of() : forms(rules, kind, Trigger.COMMAND));
    }

    private static List<Form> forms(Rulebook rules, KindSpec kind, Trigger trigger) {
        return kind.handlers().getOrDefault(trigger, Map.of()).keySet().stream()
                .map(type -> form(rules.codecOf(type).spec()))
                .sorted(Comparator.comparing(Form::type))
                .toList();
    }

    private static Form form(RecordSpec record) {
        return new Form(
                record.name(),
                record.shape().fields().stream()
                        .map(field -> formField(field.name(), field.shape(), record))
                        .toList());
    }

    private static FormField formField(String name, Shape shape, RecordSpec owner) {
        Within within = new Within(owner.idKinds(), List.of(owner.shape()));
        if (shape instanceof SealedShape sealed) {
            List<String> names = List.copyOf(sealed.variants().keySet());
            JsonNode examples = json(
                    names.stream().map(each -> variant(sealed, each, within)).toList());
            return new FormField(name, shape.toString(), Control.VARIANT, names, examples);
        }
        JsonNode example = example(shape, within);
        List<String> choices = shape instanceof Shape.Constants choice ? choice.constants() : List.of();
        return new FormField(name, shape.toString(), control(shape, example), choices, example);
    }

    private static Control control(Shape shape, JsonNode example) {
        if (shape instanceof Shape.Constants) {
            return Control.CHOICE;
        } else if (shape.untyped() == Shape.Scalar.ENTITY_ID) {
            return Control.ENTITY;
        } else if (shape instanceof Shape.Scalar scalar && example.isNumber()) {
            return scalar.wholeBits() > 0 ? Control.WHOLE : Control.FRACTION;
        } else if (example.isBoolean()) {
            return Control.FLAG;
        }
        return example.isString() ? Control.TEXT : Control.JSON;
    }

    private static JsonNode variant(SealedShape shape, String name, Within within) {
        return example(requireNonNull(shape.variants().get(name)), within) instanceof ObjectNode fields
                ? Json.LENIENT
                        .createObjectNode()
                        .put(SealedShape.DISCRIMINATOR, name)
                        .setAll(fields)
                : Json.LENIENT.nullNode();
    }

    private static JsonNode example(Shape shape, Within within) {
        if (shape instanceof Shape.Container container) {
            return example(container, within);
        } else if (shape instanceof Shape.Scalar scalar) {
            return json(example(scalar));
        } else if (shape instanceof Shape.TypedId id) {
            return json(within.idKinds().get(id.state()) + "/name");
        } else if (shape instanceof SealedShape sealed) {
            return sealed.variants().keySet().stream()
                    .map(name -> variant(sealed, name, within))
                    .filter(JsonNode::isObject)
                    .findFirst()
                    .orElse(Json.LENIENT.nullNode());
        } else if (shape instanceof Shape.Constants choice) {
            return json(choice.constants().stream().findFirst().orElse(""));
        }
        if (!(shape instanceof RecordShape record)
                || within.records().contains(record)
                || within.records().size() > MAX_DEPTH) {
            return Json.LENIENT.nullNode();
        }
        List<RecordShape> around = new ArrayList<>(within.records());
        around.add(record);
        Within deeper = new Within(within.idKinds(), around);
        ObjectNode fields = Json.LENIENT.createObjectNode();
        record.fields().forEach(field -> fields.set(field.name(), example(field.shape(), deeper)));
        return fields;
    }

    private static JsonNode example(Shape.Container container, Within within) {
        JsonNode element = example(container.content(), within);
        Shape key = container.key();
        if (container.isArray()) {
            return json(element.isNull() ? List.of() : List.of(element));
        } else if (key == null) {
            return Json.LENIENT.nullNode();
        }
        String name = key == Shape.Scalar.STRING ? "key" : example(key, within).asString();
        return json(element.isNull() ? Map.of() : Map.of(name, element));
    }

    private static Object example(Shape.Scalar scalar) {
        return switch (scalar.unboxed()) {
            case BOOLEAN -> false;
            case CHAR -> "a";
            case STRING, BYTES, CHARS -> "";
            case BIG_DECIMAL -> "0.00";
            case ENTITY_ID -> EntityId.player("name");
            case GOODS -> Goods.NONE;
            case UNIQUE_ID -> new UUID(0, 0);
            case INSTANT -> Instant.EPOCH;
            case DURATION -> Duration.ofSeconds(1);
            case LOCAL_DATE -> LocalDate.EPOCH;
            default -> 0;
        };
    }

    private static JsonNode json(Object value) {
        return Json.LENIENT.valueToTree(value);
    }
}
