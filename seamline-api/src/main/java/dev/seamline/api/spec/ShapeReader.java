package dev.seamline.api.spec;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the shape of one outermost record from its class. A generic type has a shape for each use of it. */
final class ShapeReader {
    /** {@code Nest<T>(Nest<List<T>> inner)} would never end. */
    private static final int MAX_ARGUMENT_DEPTH = 8;

    private record Use(Class<?> type, List<Shape> arguments) {}

    private final Map<Use, Shape> begun = new HashMap<>();

    private ShapeReader() {}

    static RecordShape read(Class<?> record) {
        ShapeReader reader = new ShapeReader();
        return reader.recordOf(record, reader.argumentsOf(record, Map.of()));
    }

    /** {@code scope} says what the type parameters stand for. */
    private Shape shapeOf(Type type, Map<Type, Shape> scope) {
        if (type instanceof TypeVariable<?> variable) {
            return scope.getOrDefault(variable, new Shape.Opaque(variable.getName()));
        } else if (type instanceof WildcardType wildcard) {
            return shapeOf(wildcard.getUpperBounds()[0], scope);
        } else if (type instanceof GenericArrayType array) {
            return arrayOf(shapeOf(array.getGenericComponentType(), scope));
        } else if (type instanceof ParameterizedType generic) {
            return genericOf(generic, scope);
        }
        Class<?> plain = (Class<?>) type;
        Optional<Shape.Scalar> scalar = Shape.Scalar.of(plain);
        if (plain.getTypeParameters().length > 0) {
            return new Shape.Opaque(plain.getTypeName());
        } else if (scalar.isPresent()) {
            return scalar.get();
        } else if (plain.isArray()) {
            return arrayOf(shapeOf(plain.getComponentType(), scope));
        } else if (plain.isEnum()) {
            List<String> constants = Arrays.stream(requireNonNull(plain.getEnumConstants()))
                    .map(constant -> ((Enum<?>) constant).name())
                    .toList();
            return new Shape.Constants(plain.getSimpleName(), plain, constants);
        }
        return declaredOf(plain, List.of(), type);
    }

    private static Shape arrayOf(Shape element) {
        return new Shape.Container(Shape.Container.Kind.ARRAY, null, element);
    }

    private Shape genericOf(ParameterizedType generic, Map<Type, Shape> scope) {
        Class<?> raw = (Class<?>) generic.getRawType();
        Type[] given = generic.getActualTypeArguments();
        if (raw.isAnnotationPresent(Shape.Is.class)) {
            Type state = scope.get(given[0]) instanceof RecordShape record ? record.type() : given[0];
            return state instanceof Class<?> plain ? new Shape.TypedId(plain) : new Shape.Opaque(generic.getTypeName());
        }
        List<Shape> arguments =
                Arrays.stream(given).map(each -> shapeOf(each, scope)).toList();
        for (Shape.Container.Kind kind : Shape.Container.Kind.values()) {
            if (kind.type() == raw) {
                Shape key = kind == Shape.Container.Kind.MAP ? arguments.get(0) : null;
                return new Shape.Container(kind, key, arguments.get(arguments.size() - 1));
            }
        }
        return depthOf(arguments) > MAX_ARGUMENT_DEPTH
                ? new Shape.Opaque(generic.getTypeName() + " with type arguments over " + MAX_ARGUMENT_DEPTH + " deep")
                : declaredOf(raw, arguments, generic);
    }

    private static int depthOf(List<Shape> arguments) {
        int deepest = 0;
        for (Shape argument : arguments) {
            List<Shape> inner =
                    argument instanceof Shape.Container container ? List.of(container.content()) : argument.arguments();
            deepest = Math.max(deepest, 1 + depthOf(inner));
        }
        return deepest;
    }

    private Shape declaredOf(Class<?> raw, List<Shape> arguments, Type written) {
        if (raw.isRecord()) {
            return recordOf(raw, arguments);
        }
        return Variants.areDiscriminated(raw) ? sealedOf(raw, arguments) : new Shape.Opaque(written.getTypeName());
    }

    private RecordShape recordOf(Class<?> type, List<Shape> arguments) {
        Use use = new Use(type, arguments);
        return begun.get(use) instanceof RecordShape known
                ? known
                : new RecordShape(type.getSimpleName(), type.asSubclass(Record.class), arguments, self -> {
                    begun.put(use, self);
                    return Arrays.stream(type.getRecordComponents())
                            .map(component -> fieldOf(component, scopeOf(type.getTypeParameters(), arguments)))
                            .toList();
                });
    }

    private RecordShape.Field fieldOf(RecordComponent component, Map<Type, Shape> scope) {
        Method accessor = component.getAccessor();
        accessor.trySetAccessible();
        Shape shape = shapeOf(component.getGenericType(), scope);
        return new RecordShape.Field(
                Variants.nameOf(component),
                shape,
                component.getType() == Optional.class
                        || (shape instanceof Shape.Container container
                                && container.kind() == Shape.Container.Kind.OPTIONAL)
                        || accessor.isAnnotationPresent(JsonInclude.class)
                        || component.getDeclaringRecord().isAnnotationPresent(JsonInclude.class),
                component.getAnnotatedType().isAnnotationPresent(Nullable.class),
                accessor);
    }

    private SealedShape sealedOf(Class<?> type, List<Shape> arguments) {
        Use use = new Use(type, arguments);
        return begun.get(use) instanceof SealedShape known
                ? known
                : new SealedShape(type.getSimpleName(), type, arguments, self -> {
                    begun.put(use, self);
                    Map<String, RecordShape> variants = new LinkedHashMap<>();
                    Variants.byName(type)
                            .forEach((name, variant) -> variants.put(name, recordOf(variant, inherited(variant, use))));
                    return variants;
                });
    }

    /** The type arguments of a subtype, as far as it passes its parameters on to the sealed interface. */
    private List<Shape> inherited(Class<?> subtype, Use sealed) {
        if (subtype == sealed.type()) {
            return sealed.arguments();
        }
        Map<Type, Shape> scope = new HashMap<>();
        for (Type parent : subtype.getGenericInterfaces()) {
            if (parent instanceof ParameterizedType generic
                    && generic.getRawType() instanceof Class<?> raw
                    && sealed.type().isAssignableFrom(raw)) {
                scope.putAll(scopeOf(generic.getActualTypeArguments(), inherited(raw, sealed)));
            }
        }
        return argumentsOf(subtype, scope);
    }

    private List<Shape> argumentsOf(Class<?> type, Map<Type, Shape> scope) {
        return Arrays.stream(type.getTypeParameters())
                .map(parameter -> shapeOf(parameter, scope))
                .toList();
    }

    private static Map<Type, Shape> scopeOf(Type[] parameters, List<Shape> arguments) {
        Map<Type, Shape> scope = new HashMap<>();
        for (int i = 0; i < parameters.length; i++) {
            scope.put(parameters[i], arguments.get(i));
        }
        return scope;
    }
}
