package dev.seamline.core.record;

import com.fasterxml.jackson.annotation.JsonRawValue;
import dev.seamline.protocol.Json;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.annotation.JsonDeserialize;

/**
 * A component as a row holds it.
 *
 * @param visibility under the last build that had it
 * @param data its record. That is nested as it is, so that SQL can read it and a change of it stays small
 */
public record ComponentData(
        int version,
        String visibility,

        @JsonRawValue @JsonDeserialize(using = Verbatim.class)
        String data) {
    /** Reads what {@link ComponentSet#stored} spells. */
    public static Map<String, ComponentData> allIn(String json) {
        return Json.LENIENT.readerForMapOf(ComponentData.class).readValue(json);
    }

    /** Reads a value as JSON text. Going through a tree would round its numbers. */
    static final class Verbatim extends ValueDeserializer<String> {
        @Override
        public String deserialize(JsonParser parser, DeserializationContext context) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            try (JsonGenerator out = Json.LENIENT.createGenerator(text)) {
                do {
                    if (parser.currentToken().isNumeric()) {
                        out.writeNumber(parser.getString());
                    } else {
                        out.copyCurrentEvent(parser);
                    }
                } while (!out.streamWriteContext().inRoot() && parser.nextToken() != null);
            }
            return text.toString(StandardCharsets.UTF_8);
        }
    }
}
