package dev.seamline.server.edge.console;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.protocol.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a player of a game can send, each record as a form that is filled in with values of the right types. */
public record Forms(List<Form> inputs, List<Form> actions) {
    private static final int MAX_DEPTH = 8;

    private static final Set<Class<?>> FRACTIONS = Set.of(float.class, double.class, Float.class, Double.class);
    private static final Set<Class<?>> WHOLES = Set.of(
            byte.class,
            short.class,
            int.class,
            long.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            BigInteger.class);

    private static final Map<Class<?>, Object> EXAMPLES = Map.of(
            boolean.class,
            false,
            Boolean.class,
            false,
            char.class,
            "a",
            Character.class,
            "a",
            EntityId.class,
            EntityId.player("name"),
            Goods.class,
            Goods.NONE,
            UUID.class,
            new UUID(0, 0),
            Instant.class,
            Instant.EPOCH,
            Duration.class,
            Duration.ofSeconds(1),
            LocalDate.class,
            LocalDate.EPOCH);

    /** How a field is entered. */
    enum Control {
        FRACTION,
        WHOLE,
        FLAG,
        CHOICE,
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
     */
    record FormField(String name, String javaType, Control control, List<String> choices, JsonNode example) {}

    static Forms of(Rulebook rules) {
        return new Forms(forms(rules, Trigger.INPUT), forms(rules, Trigger.ACTION));
    }

    private static List<Form> forms(Rulebook rules, Trigger trigger) {
        return requireNonNull(rules.kindNamed(EntityId.PLAYER))
                .handlers()
                .getOrDefault(trigger, Map.of())
                .keySet()
                .stream()
                .map(type -> new Form(
                        rules.codecOf(type).name(),
                        Arrays.stream(type.getRecordComponents())
                                .map(field -> formField(field, type))
                                .toList()))
                .sorted(Comparator.comparing(Form::type))
                .toList();
    }

    private static FormField formField(RecordComponent field, Class<?> owner) {
        Class<?> type = field.getType();
        JsonNode example = example(field.getGenericType(), List.of(owner));
        return new FormField(
                field.getName(),
                field.getGenericType().getTypeName().replaceAll("[\\w.$]+[.$]", ""),
                control(type, example),
                choices(type).stream().map(JsonNode::asString).toList(),
                example);
    }

    private static Control control(Class<?> type, JsonNode example) {
        if (type.isEnum()) {
            return Control.CHOICE;
        } else if (type == EntityId.class) {
            return Control.ENTITY;
        } else if (example.isNumber()) {
            return WHOLES.contains(type) ? Control.WHOLE : Control.FRACTION;
        } else if (example.isBoolean()) {
            return Control.FLAG;
        }
        return example.isString() ? Control.TEXT : Control.JSON;
    }

    private static List<JsonNode> choices(Class<?> type) {
        return type.isEnum()
                ? Arrays.stream(type.getEnumConstants()).map(Forms::json).toList()
                : List.of();
    }

    /** {@code within} holds the records that the value is in, since one may hold more of itself. */
    private static JsonNode example(Type type, List<Class<?>> within) {
        if (type instanceof ParameterizedType container) {
            return example(container, within);
        }
        Class<?> plain = (Class<?>) type;
        if (EXAMPLES.containsKey(plain)) {
            return json(EXAMPLES.get(plain));
        } else if (WHOLES.contains(plain) || FRACTIONS.contains(plain)) {
            return json(0);
        } else if (!plain.isRecord()) {
            return choices(plain).stream().findFirst().orElse(json(""));
        } else if (within.contains(plain) || within.size() > MAX_DEPTH) {
            return Json.LENIENT.nullNode();
        }
        List<Class<?>> deeper = new ArrayList<>(within);
        deeper.add(plain);
        ObjectNode record = Json.LENIENT.createObjectNode();
        for (RecordComponent field : plain.getRecordComponents()) {
            record.set(field.getName(), example(field.getGenericType(), deeper));
        }
        return record;
    }

    private static JsonNode example(ParameterizedType container, List<Class<?>> within) {
        if (container.getRawType() == Optional.class) {
            return Json.LENIENT.nullNode();
        }
        Type[] arguments = container.getActualTypeArguments();
        JsonNode element = example(arguments[arguments.length - 1], within);
        if (container.getRawType() != Map.class) {
            return json(element.isNull() ? List.of() : List.of(element));
        }
        String key = arguments[0] == String.class
                ? "key"
                : example(arguments[0], within).asString();
        return json(element.isNull() ? Map.of() : Map.of(key, element));
    }

    private static JsonNode json(Object value) {
        return Json.LENIENT.valueToTree(value);
    }
}
