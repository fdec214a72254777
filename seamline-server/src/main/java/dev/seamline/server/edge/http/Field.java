package dev.seamline.server.edge.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.seamline.api.EntityId.Names;
import dev.seamline.api.Goods;
import dev.seamline.core.model.Sizes;
import dev.seamline.protocol.Json;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.stream.IntStream;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** A value in a request's body, which knows its place so that a refusal can name it. Null counts as left out. */
record Field(String place, JsonNode value) {
    private static final String BODY = "body";
    private static final String BYTE_ORDER_MARK = "\uFEFF";

    /** The parser's messages end in advice on its own settings, which is of no use to a caller. */
    private static final String ADVICE = "(?s)(: enable | \\((start marker|enable|not recognized|consider|bound as)).*";

    /** Exact numbers, so that no fraction is rounded into a whole amount. */
    private static final ObjectReader READER = Json.STRICT.reader(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    static Field parse(byte[] body) {
        String text = utf8(BODY, body);
        try {
            return new Field(BODY, READER.readTree(text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text));
        } catch (JacksonException e) {
            TokenStreamLocation at = e.getLocation();
            String where = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            String reason = String.valueOf(e.getOriginalMessage()).replaceFirst(ADVICE, "");
            throw Problem.malformed(BODY, "It is not valid JSON" + where + ": " + Sizes.brief(reason) + ".");
        } catch (NumberFormatException e) {
            throw Problem.malformed(BODY, "It holds a number that is out of all range.");
        }
    }

    /** Replacing the bad bytes would let two IDs become one. */
    static String utf8(String place, byte[] bytes) {
        try {
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (CharacterCodingException e) {
            throw Problem.malformed(place, "It is not UTF-8, so encode it as that.");
        }
    }

    boolean isAbsent() {
        return value.isMissingNode() || value.isNull();
    }

    /** Returns this, if it is an object with no fields but these. */
    Field only(String... known) {
        for (String name : names()) {
            if (!Arrays.asList(known).contains(name)) {
                throw get(name).wrong("There is no such field. The fields are " + String.join(", ", known) + ".");
            }
        }
        return this;
    }

    Collection<String> names() {
        if (!value.isObject()) {
            throw expected("a JSON object");
        }
        return value.propertyNames();
    }

    Field get(String name) {
        return new Field(place.equals(BODY) ? name : place + '.' + name, value.path(name));
    }

    List<Field> elements(int most) {
        if (!value.isArray() || value.isEmpty() || value.size() > most) {
            throw expected("a list of 1 to " + most + " elements");
        }
        return IntStream.range(0, value.size())
                .mapToObj(i -> new Field(place + '[' + i + ']', value.get(i)))
                .toList();
    }

    /** Text that the store can keep. */
    String text() {
        if (!value.isString()) {
            throw expected("text in quotes");
        }
        return Problem.checked(place, () -> Names.check("It", value.stringValue()));
    }

    /** An empty text counts as left out too. */
    String text(String ifAbsent) {
        return isAbsent() || (value.isString() && value.stringValue().isEmpty()) ? ifAbsent : text();
    }

    /** A whole number, however it is written, from {@code least} to the largest that every JSON reader holds. */
    long whole(long least) {
        try {
            if (value.isNumber()) {
                long number = value.decimalValue().longValueExact();
                if (number >= least && number <= Goods.MAX_AMOUNT) {
                    return number;
                }
            }
        } catch (ArithmeticException e) {
            // A fraction or an overflow has the same cure as any other wrong number.
        }
        throw expected("a whole number from " + least + " to " + Goods.MAX_AMOUNT + ", without quotes");
    }

    long whole(long least, long ifAbsent) {
        return isAbsent() ? ifAbsent : whole(least);
    }

    Problem wrong(String detail) {
        return Problem.malformed(place, detail);
    }

    private Problem expected(String what) {
        return wrong((value.isMissingNode() ? "It is missing, and must be " : "It must be ") + what + ".");
    }
}
