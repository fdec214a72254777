package dev.seamline.protocol;

import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.module.SimpleModule;

/** Reads a client's decimals. NaN would pass every test of the form "reject if too small or too large". */
final class FiniteNumbers<N extends Number> extends ValueDeserializer<N> {
    private final DoubleFunction<N> narrow;
    private final boolean primitive;

    private FiniteNumbers(DoubleFunction<N> narrow, boolean primitive) {
        this.narrow = narrow;
        this.primitive = primitive;
    }

    static SimpleModule module() {
        return new SimpleModule()
                .addDeserializer(double.class, new FiniteNumbers<>(Double::valueOf, true))
                .addDeserializer(Double.class, new FiniteNumbers<>(Double::valueOf, false))
                .addDeserializer(float.class, new FiniteNumbers<>(value -> (float) value, true))
                .addDeserializer(Float.class, new FiniteNumbers<>(value -> (float) value, false));
    }

    @Override
    public N deserialize(JsonParser parser, DeserializationContext context) {
        N number = narrow.apply(parser.currentToken().isNumeric() ? parser.getDoubleValue() : Double.NaN);
        return Double.isFinite(number.doubleValue()) ? number : refuse(context);
    }

    @Override
    public @Nullable Object getNullValue(DeserializationContext context) {
        return primitive ? refuse(context) : null;
    }

    @Override
    public @Nullable Object getAbsentValue(DeserializationContext context) {
        return primitive ? narrow.apply(0) : null;
    }

    private N refuse(DeserializationContext context) {
        return context.reportInputMismatch(this, "It must be a finite number.");
    }
}
