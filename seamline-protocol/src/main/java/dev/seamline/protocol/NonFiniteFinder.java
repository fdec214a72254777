package dev.seamline.protocol;

import java.io.Writer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.JsonGeneratorDelegate;

/** Finds a NaN or an infinity in a record. JSON has no such number, so it would reach a client as text. */
final class NonFiniteFinder extends JsonGeneratorDelegate {
    private @Nullable String found;

    private NonFiniteFinder() {
        super(Json.LENIENT.createGenerator(Writer.nullWriter()), false);
    }

    /** The first such number and its place, given the record's JSON. */
    static @Nullable String in(Record value, String json) {
        if (!Json.mayBeNonFinite(json)) {
            return null;
        }
        try (NonFiniteFinder finder = new NonFiniteFinder()) {
            Json.LENIENT.writeValue(finder, value);
            return finder.found;
        }
    }

    @Override
    public JsonGenerator writeNumber(double number) {
        super.writeNumber(number);
        note(number);
        return this;
    }

    @Override
    public JsonGenerator writeNumber(float number) {
        return writeNumber((double) number);
    }

    @Override
    public JsonGenerator writeArray(double[] numbers, int offset, int length) {
        super.writeArray(numbers, offset, length);
        Arrays.stream(numbers, offset, offset + length).forEach(this::note);
        return this;
    }

    private void note(double number) {
        if (found == null && !Double.isFinite(number)) {
            found = streamWriteContext().pathAsPointer().toString().replace('/', '.') + " is " + number;
        }
    }
}
