package dev.seamline.api.spec;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A sealed interface of records, which are its variants. A value's JSON is that of its record, with the variant's name
 * in front. A variant may hold more of the interface, so two shapes are equal only if they are one.
 */
public final class SealedShape implements Shape {
    /** The field that names the variant. C# reads this name by default, and TypeScript can narrow a union by it. */
    public static final String DISCRIMINATOR = "$type";

    private final String name;
    private final @Nullable Class<?> type;
    private final List<Shape> arguments;
    private final Map<String, RecordShape> variants;

    /** {@code variants} is given the new shape, for the fields that hold more of it. */
    public SealedShape(
            String name,
            @Nullable Class<?> type,
            List<Shape> arguments,
            Function<SealedShape, Map<String, RecordShape>> variants) {
        this.name = name;
        this.type = type;
        this.arguments = arguments;
        this.variants = Collections.unmodifiableMap(new LinkedHashMap<>(variants.apply(this)));
    }

    @Override
    public @Nullable Class<?> type() {
        return type;
    }

    @Override
    public List<Shape> arguments() {
        return arguments;
    }

    /** By name, with those of the sealed interfaces that extend it. */
    public Map<String, RecordShape> variants() {
        return variants;
    }

    @Override
    public String toString() {
        return name;
    }
}
