package dev.seamline.client;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordShape.Field;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import dev.seamline.api.spec.Variants;
import dev.seamline.protocol.ComponentFields;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads what a server sent as one of the game's classes. A newer server's record has more fields and an older one's has
 * fewer. One that has both more and fewer is another record, whose absent fields would be read as zeros.
 */
final class RecordReader {
    /** Whether a record maps itself with Jackson's annotations, so that its shape does not tell its JSON. */
    private static final ClassValue<Boolean> MAPS_ITSELF = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> record) {
            return Arrays.stream(record.getDeclaredMethods())
                    .flatMap(method -> Arrays.stream(method.getAnnotations()))
                    .anyMatch(annotation -> !(annotation instanceof JsonInclude)
                            && annotation.annotationType().isAnnotationPresent(JacksonAnnotation.class));
        }
    };

    private RecordReader() {}

    static <T> T read(Payload payload, Class<T> type) {
        if (!payload.type().equals(Payload.typeOf(type))) {
            throw new IllegalArgumentException("The server sent " + payload.type() + ", not " + Payload.typeOf(type)
                    + "; check is() first, or give the class that name with @RecordName");
        }
        return read(payload.json(), type);
    }

    /** Null unless the payload is of this record, or of a variant of this sealed interface. */
    static <T> @Nullable T readIfOf(Payload payload, Class<T> type) {
        for (Class<?> variant : Variants.require(type)) {
            if (payload.type().equals(Payload.typeOf(variant))) {
                return type.cast(read(payload.json(), variant));
            }
        }
        return null;
    }

    /** A component of the player's own. {@code earlier} only saves work. */
    static <C extends Record> C component(CharSequence state, CharSequence earlier, Class<C> type) {
        String json = ComponentFields.find(state, earlier, Payload.typeOf(type));
        if (json == null) {
            throw new IllegalArgumentException("The server shows no component " + Payload.typeOf(type)
                    + "; give the player one whose visibility is OWNER or PUBLIC");
        }
        return read(json, type);
    }

    static <T> T read(String json, Class<T> type) {
        if (Variants.areDiscriminated(type)) {
            throw new IllegalArgumentException("A result, a view or a state does not say which variant of "
                    + type.getSimpleName() + " it is. Send it in a field of another record.");
        }
        try {
            JsonNode tree = Json.LENIENT.readTree(json);
            if (type.isRecord()) {
                requireFit(tree, RecordShape.of(type.asSubclass(Record.class)));
            }
            return Json.LENIENT.treeToValue(tree, type);
        } catch (JacksonException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "What the server sent does not fit " + type.getName() + ", so read it as the game's own record. "
                            + e.getMessage(),
                    e);
        }
    }

    private static void requireFit(JsonNode sent, Shape shape) {
        if (shape instanceof Shape.Container container) {
            Iterable<JsonNode> elements = container.kind() == Shape.Container.Kind.OPTIONAL ? List.of(sent) : sent;
            elements.forEach(element -> requireFit(element, container.content()));
        } else if (shape instanceof SealedShape sealed && sent instanceof ObjectNode named) {
            ObjectNode fields = Json.LENIENT.createObjectNode().setAll(named);
            JsonNode name = fields.remove(SealedShape.DISCRIMINATOR);
            // The reader refuses a variant that this client lacks.
            RecordShape variant = name == null ? null : sealed.variants().get(name.asString(""));
            if (variant != null) {
                requireFit(fields, variant);
            }
        } else if (shape instanceof RecordShape record && sent.isObject()) {
            Class<?> type = requireNonNull(record.type());
            if (!MAPS_ITSELF.get(type)) {
                requireFields(sent, type, record.fields());
            }
        }
    }

    private static void requireFields(JsonNode sent, Class<?> type, List<Field> fields) {
        int known = 0;
        boolean lacksOne = false;
        for (Field field : fields) {
            JsonNode value = sent.get(field.name());
            if (value == null) {
                lacksOne |= !field.mayBeLeftOut();
            } else if (value.isNull() && field.shape().isPrimitive()) {
                throw new IllegalArgumentException(
                        "The field " + field.name() + " is null, which no " + field.shape() + " can hold.");
            } else {
                known++;
                requireFit(value, field.shape());
            }
        }
        if (lacksOne && known < sent.size()) {
            List<String> names = fields.stream().map(Field::name).toList();
            throw new IllegalArgumentException("It has "
                    + sent.propertyNames().stream()
                            .filter(name -> !names.contains(name))
                            .toList()
                    + " where " + type.getName() + " has "
                    + names.stream().filter(name -> !sent.has(name)).toList() + ".");
        }
    }
}
