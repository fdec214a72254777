package dev.seamline.core.value;

import dev.seamline.api.spec.Shape;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.protocol.ShapeMapper;
import java.lang.invoke.MethodType;
import java.math.BigInteger;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value that is encoded whole. An immutable one is kept beside its text; any other is read from that for each loan. */
final class LeafBinding extends Binding {
    private final Class<?> rawType;
    private final boolean immutable;
    private final boolean trustsEquals;
    private final boolean hasOptionals;
    private final ShapeMapper mapper;

    LeafBinding(Shape shape) {
        rawType = MethodType.methodType(ShapeMapper.typeOf(shape).getRawClass())
                .wrap()
                .returnType();
        immutable = shape.isImmutable();
        trustsEquals = immutable && !shape.hasOwnEquals();
        hasOptionals = shape.parts().stream()
                .anyMatch(part -> part != shape
                        && part instanceof Shape.Container container
                        && container.kind() == Shape.Container.Kind.OPTIONAL);
        mapper = new ShapeMapper(shape);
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
        String json = mapper.write(value);
        if (old != null && json.equals(old.toString())) {
            return old;
        }
        // What was changed in place must pass its constructors again.
        json = immutable ? json : mapper.write(mapper.read(json));
        freezing.encoded(json);
        if (!immutable) {
            return new Leaf(null, json);
        }
        // An Optional that was left null is empty once it has been read.
        return new Leaf(hasOptionals && json.contains("null") ? mapper.read(json) : value, json);
    }

    private boolean isSame(Object was, Object value) {
        return was == value || (trustsEquals && was.equals(value));
    }

    @Override
    Object lendPresent(Rope rope) {
        return immutable ? ((Leaf) rope).value() : mapper.read(rope.toString());
    }

    @Override
    boolean holdsPresent(Rope rope, Object value) {
        return (immutable && isSame(((Leaf) rope).value(), value))
                || (!trustsEquals && mapper.write(value).equals(rope.toString()));
    }
}
