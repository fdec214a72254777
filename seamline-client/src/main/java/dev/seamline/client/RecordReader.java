package dev.seamline.client;

import com.fasterxml.jackson.annotation.JacksonAnnotation;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * Reads what a server sent as one of the game's classes. A newer server's record has more fields and an older one's has
 * fewer. One that has both more and fewer is another record, whose absent fields would be read as zeros.
 */
final class RecordReader {
    /** Empty for a class that is no record, or that maps itself with Jackson's annotations. */
    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            return type.isRecord() && !mapsItself(type)
                    ? Arrays.stream(type.getRecordComponents()).map(Field::of).toList()
                    : List.of();
        }
    };

    private record Field(String name, Type type, boolean mayBeLeftOut) {
        static Field of(RecordComponent component) {
            return new Field(
                    component.getName(),
                    component.getGenericType(),
                    component.getType() == Optional.class
                            || component.getAccessor().isAnnotationPresent(JsonInclude.class));
        }
    }

    private RecordReader() {}

    static <T> T read(Payload payload, Class<T> type) {
        if (!payload.type().equals(Payload.typeOf(type))) {
            throw new IllegalArgumentException("The server sent " + payload.type() + ", not " + Payload.typeOf(type)
                    + "; check is() first, or give the class that name with @RecordName");
        }
        return read(payload.json(), type);
    }

    static <T> T read(String json, Class<T> type) {
        try {
            JsonNode tree = Json.LENIENT.readTree(json);
            requireFit(tree, type);
            return Json.LENIENT.treeToValue(tree, type);
        } catch (JacksonException | IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "What the server sent does not fit " + type.getName() + ", so read it as the game's own record. "
                            + e.getMessage(),
                    e);
        }
    }

    private static void requireFit(JsonNode sent, Type type) {
        if (type instanceof ParameterizedType container) {
            Type[] arguments = container.getActualTypeArguments();
            Iterable<JsonNode> elements = container.getRawType() == Optional.class ? List.of(sent) : sent;
            elements.forEach(element -> requireFit(element, arguments[arguments.length - 1]));
        } else if (type instanceof Class<?> plain && sent.isObject()) {
            requireFields(sent, plain);
        }
    }

    private static void requireFields(JsonNode sent, Class<?> type) {
        List<Field> fields = FIELDS.get(type);
        int known = 0;
        boolean lacksOne = false;
        for (Field field : fields) {
            JsonNode value = sent.get(field.name());
            if (value == null) {
                lacksOne |= !field.mayBeLeftOut();
            } else if (value.isNull() && field.type() instanceof Class<?> plain && plain.isPrimitive()) {
                throw new IllegalArgumentException(
                        "The field " + field.name() + " is null, which no " + plain + " can hold.");
            } else {
                known++;
                requireFit(value, field.type());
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

    private static boolean mapsItself(Class<?> record) {
        return Arrays.stream(record.getDeclaredMethods())
                .flatMap(method -> Arrays.stream(method.getAnnotations()))
                .anyMatch(annotation -> !(annotation instanceof JsonInclude)
                        && annotation.annotationType().isAnnotationPresent(JacksonAnnotation.class));
    }
}
