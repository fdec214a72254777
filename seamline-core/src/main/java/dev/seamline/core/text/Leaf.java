package dev.seamline.core.text;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.model.Sizes;
import dev.seamline.protocol.Json;
import org.jspecify.annotations.Nullable;

/** A text with no parts, and the immutable value that it stands for, if there is one. */
public class Leaf extends Rope {
    public static final Leaf NOTHING = new Leaf(null, "");
    public static final Leaf NULL = new Leaf(null, "null");

    private final @Nullable Object value;
    private final int length;
    private final int bytes;

    public Leaf(@Nullable Object value, String json) {
        super(json);
        this.value = value;
        length = json.length();
        bytes = Sizes.utf8(json);
    }

    /** Keeps the value alone, and encodes it again whenever its text is read. */
    public Leaf(Object value) {
        super(null);
        this.value = value;
        String json = encode(value);
        length = json.length();
        bytes = isPlain(value) ? length : Sizes.utf8(json);
    }

    /** Whether the value's JSON is its {@code toString}. */
    public static boolean isPlain(Object value) {
        return value instanceof Integer || value instanceof Long || value instanceof Boolean;
    }

    private static String encode(Object value) {
        return isPlain(value) ? value.toString() : Json.write(value);
    }

    /** Whether it stands for this very value. */
    public final boolean isOf(@Nullable Object other) {
        return value != null && value == other;
    }

    public final Object value() {
        return requireNonNull(value);
    }

    @Override
    public final int length() {
        return length;
    }

    @Override
    public final long bytes() {
        return bytes;
    }

    @Override
    final void write(StringBuilder out, int from, int to) {
        out.append(encode(value()), from, to);
    }

    @Override
    final void match(Rope old, int oldAt, int at, RopeDiff diff) {}
}
