package dev.seamline.protocol;

import java.lang.reflect.Array;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.module.SimpleModule;

/**
 * Reads those of a client's numbers that Jackson is too lenient with. It would turn the bytes 128 to 255 into negative
 * numbers, and accept NaN, which passes every test of the form "reject if too small or too large".
 */
final class StrictNumbers<N extends Number> extends ValueDeserializer<N> {
    private static final String FINITE = "It must be a finite number.";
    private static final String SIGNED_BYTE = "It must be a whole number from -128 to 127.";

    /** Gives null for a value that breaks the rule. */
    private final Function<JsonParser, @Nullable N> read;

    private final String rule;

    /** Null for a boxed type. */
    private final @Nullable N primitiveZero;

    private StrictNumbers(Function<JsonParser, @Nullable N> read, String rule, @Nullable N primitiveZero) {
        this.read = read;
        this.rule = rule;
        this.primitiveZero = primitiveZero;
    }

    static SimpleModule module() {
        return new SimpleModule("StrictNumbers")
                .addDeserializer(double.class, new StrictNumbers<>(StrictNumbers::finiteDouble, FINITE, 0d))
                .addDeserializer(Double.class, new StrictNumbers<>(StrictNumbers::finiteDouble, FINITE, null))
                .addDeserializer(float.class, new StrictNumbers<>(StrictNumbers::finiteFloat, FINITE, 0f))
                .addDeserializer(Float.class, new StrictNumbers<>(StrictNumbers::finiteFloat, FINITE, null))
                .addDeserializer(double[].class, new EachElement<>(double[].class, Double[].class))
                .addDeserializer(float[].class, new EachElement<>(float[].class, Float[].class))
                .addDeserializer(byte.class, new StrictNumbers<>(StrictNumbers::signedByte, SIGNED_BYTE, (byte) 0))
                .addDeserializer(Byte.class, new StrictNumbers<>(StrictNumbers::signedByte, SIGNED_BYTE, null));
    }

    @Override
    public N deserialize(JsonParser parser, DeserializationContext context) {
        N number = read.apply(parser);
        return number != null ? number : context.reportInputMismatch(this, rule);
    }

    @Override
    public @Nullable Object getNullValue(DeserializationContext context) {
        return primitiveZero == null ? null : context.reportInputMismatch(this, rule);
    }

    @Override
    public @Nullable Object getAbsentValue(DeserializationContext context) {
        return primitiveZero;
    }

    /** Jackson reads an array of primitives without asking the reader of its elements. */
    private static final class EachElement<A> extends ValueDeserializer<A> {
        private final Class<A> type;
        private final Class<? extends Number[]> boxed;

        EachElement(Class<A> type, Class<? extends Number[]> boxed) {
            this.type = type;
            this.boxed = boxed;
        }

        @Override
        public A deserialize(JsonParser parser, DeserializationContext context) {
            @Nullable Number[] numbers = context.readValue(parser, boxed);
            A array = type.cast(Array.newInstance(type.getComponentType(), numbers.length));
            for (int i = 0; i < numbers.length; i++) {
                Array.set(array, i, numbers[i] != null ? numbers[i] : context.reportInputMismatch(this, FINITE));
            }
            return array;
        }

        @Override
        public Class<A> handledType() {
            return type;
        }

        @Override
        public Object getEmptyValue(DeserializationContext context) {
            return Array.newInstance(type.getComponentType(), 0);
        }
    }

    private static @Nullable Double finiteDouble(JsonParser parser) {
        double number = decimal(parser);
        return Double.isFinite(number) ? number : null;
    }

    private static @Nullable Float finiteFloat(JsonParser parser) {
        float number = (float) decimal(parser);
        return Float.isFinite(number) ? number : null;
    }

    private static double decimal(JsonParser parser) {
        return parser.currentToken().isNumeric() ? parser.getDoubleValue() : Double.NaN;
    }

    private static @Nullable Byte signedByte(JsonParser parser) {
        int number = parser.hasToken(JsonToken.VALUE_NUMBER_INT) ? parser.getIntValue() : Integer.MAX_VALUE;
        return number == (byte) number ? Byte.valueOf((byte) number) : null;
    }
}
