package dev.seamline.protocol;

import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.Id;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import java.util.stream.Stream;
import org.jetbrains.annotations.ApiStatus;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.type.TypeFactory;

/** Reads and writes a part of a record by itself. A value's class would tell neither its type arguments nor its sealed interface. */
@ApiStatus.Internal
public final class ShapeMapper {
    private static final TypeFactory TYPES = Json.LENIENT.getTypeFactory();

    private final boolean sealed;
    private final ObjectReader reader;
    private final ObjectWriter writer;

    public ShapeMapper(Shape shape) {
        JavaType type = typeOf(shape);
        sealed = shape instanceof SealedShape;
        reader = Json.LENIENT.readerFor(type);
        // Jackson passes type arguments on to a variant only inside another value.
        writer = Json.LENIENT.writerFor(sealed ? TYPES.constructParametricType(Optional.class, type) : type);
    }

    /** The Java type of a shape that is a class's own. */
    public static JavaType typeOf(Shape shape) {
        if (shape instanceof Shape.Container container) {
            return container.kind() == Shape.Container.Kind.ARRAY
                    ? TYPES.constructArrayType(typeOf(container.content()))
                    : applied(
                            container.kind().type(),
                            Stream.concat(Stream.ofNullable(container.key()), Stream.of(container.content())));
        } else if (shape instanceof Shape.TypedId id) {
            return TYPES.constructParametricType(Id.class, id.state());
        } else if (shape == Shape.Scalar.ENTITY_ID || shape == Shape.Scalar.GOODS) {
            return TYPES.constructType(shape == Shape.Scalar.GOODS ? Goods.class : EntityId.class);
        }
        return applied(requireNonNullElse(shape.type(), Object.class), shape.arguments().stream());
    }

    private static JavaType applied(Class<?> raw, Stream<Shape> arguments) {
        JavaType[] types = arguments.map(ShapeMapper::typeOf).toArray(JavaType[]::new);
        return types.length == 0 ? TYPES.constructType(raw) : TYPES.constructParametricType(raw, types);
    }

    public String write(Object value) {
        return new String(writer.writeValueAsBytes(sealed ? Optional.of(value) : value), StandardCharsets.UTF_8);
    }

    public Object read(String json) {
        return reader.readValue(json);
    }
}
