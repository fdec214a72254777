package dev.seamline.core.value;

import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.Shape;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.protocol.Json;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectReader;

/** A value that is encoded whole. An immutable one is kept beside its text; any other is read from that for each loan. */
final class LeafBinding extends Binding {
    private final Class<?> rawType;
    private final boolean immutable;
    private final boolean trustsEquals;
    private final boolean hasOptionals;
    private final ObjectReader reader;

    LeafBinding(Type type) {
        JavaType full = Json.LENIENT.constructType(type);
        rawType = MethodType.methodType(full.getRawClass()).wrap().returnType();
        immutable = isImmutable(type);
        RecordSpec record = recordIn(type);
        trustsEquals = immutable && (record == null || !record.ownEquals());
        hasOptionals = record != null
                && record.shape().parts().stream()
                        .anyMatch(part -> part instanceof Shape.Container container
                                && container.kind() == Shape.Container.Kind.OPTIONAL);
        reader = Json.LENIENT.readerFor(full);
    }

    /** A {@code BigInteger} does not count, since it can grow past what a reader takes. */
    static boolean isImmutable(Type type) {
        RecordSpec record = recordIn(type);
        return record == null
                ? contentOf(type) instanceof Class<?> plain && plain != BigInteger.class
                : record.immutable();
    }

    private static @Nullable RecordSpec recordIn(Type type) {
        return contentOf(type) instanceof Class<?> plain
                        && plain.isRecord()
                        && !plain.isAnnotationPresent(Shape.Is.class)
                ? RecordSpec.of(plain.asSubclass(Record.class), plain.getSimpleName(), List.of())
                : null;
    }

    private static Type contentOf(Type type) {
        return type instanceof ParameterizedType generic && generic.getRawType() == Optional.class
                ? contentOf(generic.getActualTypeArguments()[0])
                : type;
    }

    @Override
    @Nullable
    Object blank() {
        return rawType == Optional.class ? Optional.empty() : null;
    }

    @Override
    boolean isAlwaysImmutable() {
        return immutable;
    }

    @Override
    boolean isImmutable(Object value) {
        return immutable || value instanceof BigInteger;
    }

    @Override
    Rope freezePresent(@Nullable Rope old, Object value, Freezing freezing) {
        if (old != null && immutable && isSame(((Leaf) old).value(), value)) {
            return old;
        }
        if (Leaf.isPlain(rawType.cast(value))) {
            Leaf leaf = new Leaf(value);
            freezing.encoded(leaf.length());
            return leaf;
        }
        String json = Json.write(value);
        if (old != null && json.equals(old.toString())) {
            return old;
        }
        // What was changed in place must pass its constructors again.
        json = immutable ? json : Json.write(reader.readValue(json));
        freezing.encoded(json);
        if (!immutable) {
            return new Leaf(null, json);
        }
        // An Optional that was left null is empty once it has been read.
        return new Leaf(hasOptionals && json.contains("null") ? reader.readValue(json) : value, json);
    }

    private boolean isSame(Object was, Object value) {
        return was == value || (trustsEquals && was.equals(value));
    }

    @Override
    Object lendPresent(Rope rope) {
        return immutable ? ((Leaf) rope).value() : reader.readValue(rope.toString());
    }

    @Override
    boolean holdsPresent(Rope rope, Object value) {
        return (immutable && isSame(((Leaf) rope).value(), value))
                || (!trustsEquals && Json.write(value).equals(rope.toString()));
    }
}
