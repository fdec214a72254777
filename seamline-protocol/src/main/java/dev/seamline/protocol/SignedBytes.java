package dev.seamline.protocol;

import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.module.SimpleModule;

/** Reads a client's bytes. Jackson would turn 128 to 255 into negative numbers. */
final class SignedBytes extends ValueDeserializer<Byte> {
    private final boolean primitive;

    private SignedBytes(boolean primitive) {
        this.primitive = primitive;
    }

    static SimpleModule module() {
        return new SimpleModule("SignedBytes")
                .addDeserializer(byte.class, new SignedBytes(true))
                .addDeserializer(Byte.class, new SignedBytes(false));
    }

    @Override
    public Byte deserialize(JsonParser parser, DeserializationContext context) {
        int number = parser.hasToken(JsonToken.VALUE_NUMBER_INT) ? parser.getIntValue() : Integer.MAX_VALUE;
        return number == (byte) number ? Byte.valueOf((byte) number) : refuse(context);
    }

    @Override
    public @Nullable Object getNullValue(DeserializationContext context) {
        return primitive ? refuse(context) : null;
    }

    @Override
    public @Nullable Object getAbsentValue(DeserializationContext context) {
        return primitive ? Byte.valueOf((byte) 0) : null;
    }

    private Byte refuse(DeserializationContext context) {
        return context.reportInputMismatch(this, "It must be a whole number from -128 to 127.");
    }
}
