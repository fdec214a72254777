package dev.seamline.protocol;

import java.math.BigDecimal;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.module.SimpleModule;

/**
 * Writes a {@code BigDecimal} as text, since JavaScript would round a number and drop its trailing zeros. Its size is
 * limited both ways: adding 1 to {@code 1E+999999999} takes minutes.
 */
final class Decimals {
    /** Up to here, a text has no exponent. */
    private static final int PLAIN_SCALE = 100;

    /** Room for the sign, the point, and the exponent or the leading zeros. */
    private static final int MAX_CHARS = WireLimits.DECIMAL_DIGITS + PLAIN_SCALE;

    private static final String LIMITS = "A BigDecimal may have " + WireLimits.DECIMAL_DIGITS
            + " digits and a scale from -" + WireLimits.DECIMAL_SCALE + " to " + WireLimits.DECIMAL_SCALE + ".";

    private Decimals() {}

    static SimpleModule module() {
        return new SimpleModule("Decimals")
                .addSerializer(BigDecimal.class, new Writer())
                .addDeserializer(BigDecimal.class, new Reader());
    }

    private static boolean isWithinLimits(BigDecimal value) {
        return Math.abs((long) value.scale()) <= WireLimits.DECIMAL_SCALE
                && value.precision() <= WireLimits.DECIMAL_DIGITS;
    }

    private static final class Writer extends ValueSerializer<BigDecimal> {
        @Override
        public void serialize(BigDecimal value, JsonGenerator out, SerializationContext context) {
            if (!isWithinLimits(value)) {
                throw new IllegalArgumentException(LIMITS + " Round it, with a MathContext or setScale.");
            }
            // Either text reads back with the same scale.
            out.writeString(
                    value.scale() >= 0 && value.scale() <= PLAIN_SCALE ? value.toPlainString() : value.toString());
        }
    }

    private static final class Reader extends ValueDeserializer<BigDecimal> {
        @Override
        public BigDecimal deserialize(JsonParser parser, DeserializationContext context) {
            // A field that was retyped holds a number.
            boolean scalar = parser.hasToken(JsonToken.VALUE_STRING)
                    || parser.currentToken().isNumeric();
            String text = scalar ? parser.getString() : "";
            try {
                BigDecimal value = text.length() > MAX_CHARS ? null : new BigDecimal(text);
                return value != null && isWithinLimits(value) ? value : context.reportInputMismatch(this, LIMITS);
            } catch (NumberFormatException e) {
                return context.reportInputMismatch(this, "It must be a decimal number as text, such as \"12.50\".");
            }
        }
    }
}
