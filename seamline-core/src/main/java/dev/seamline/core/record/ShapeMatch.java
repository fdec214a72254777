package dev.seamline.core.record;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds where JSON does not fit a shape. What a text must look like, or a constructor asks, is left to the reader. */
public enum ShapeMatch {
    /** For what a client sent: it has exactly the shape's fields. */
    EXACT,
    /** For what was stored: it may lack a field that was added since, but reading it loses nothing. */
    STORED;

    /** How a double that is not finite was written. */
    private static final Set<String> NON_FINITE = Set.of("NaN", "Infinity", "-Infinity");

    /** The first mismatch, or null if there is none. */
    public @Nullable Mismatch firstIn(RecordShape shape, JsonNode record) {
        return firstIn(shape, record, /* isVariant= */ false);
    }

    private @Nullable Mismatch firstIn(RecordShape shape, JsonNode record, boolean isVariant) {
        int present = isVariant ? 1 : 0;
        Mismatch missing = null;
        for (RecordShape.Field field : shape.fields()) {
            JsonNode value = record.get(field.name());
            if (value != null) {
                present++;
                Mismatch mismatch = inValue(shape, field.name(), field.shape(), value, false);
                if (mismatch != null) {
                    return mismatch;
                }
            } else if (missing == null && this == EXACT && !field.mayBeAbsent()) {
                missing = Mismatch.of(Mismatch.Kind.MISSING_FIELD, shape, field.name(), "");
            }
        }
        return present == record.size() ? missing : unknownField(shape, record, isVariant);
    }

    public boolean fits(RecordShape shape, JsonNode record) {
        return record.isObject() && firstIn(shape, record) == null;
    }

    private static Mismatch unknownField(RecordShape shape, JsonNode record, boolean isVariant) {
        String name = record.propertyNames().stream()
                .filter(each -> shape.field(each) == null && !(isVariant && each.equals(SealedShape.DISCRIMINATOR)))
                .findFirst()
                .orElseThrow();
        List<String> absent = shape.fields().stream()
                .filter(field -> !field.mayBeAbsent() && !record.has(field.name()))
                .map(RecordShape.Field::name)
                .toList();
        return new Mismatch(Mismatch.Kind.UNKNOWN_FIELD, shape, name, "", absent);
    }

    private @Nullable Mismatch inValue(RecordShape owner, String field, Shape shape, JsonNode value, boolean retyped) {
        if (shape == Shape.Scalar.BIG_DECIMAL && value.isNumber()) {
            // A client's number may have been rounded on its way.
            return retyped || this == STORED
                    ? null
                    : Mismatch.of(
                            Mismatch.Kind.WRONG_TYPE, owner, field, "a number. Send it as text, such as \"12.50\"");
        } else if (shape.untyped() instanceof Shape.Scalar scalar) {
            return holds(scalar, value) ? null : wrongType(owner, field, value);
        } else if (shape instanceof Shape.Opaque || value.isNull()) {
            return null;
        } else if (shape instanceof Shape.Retyped wider) {
            return inValue(owner, field, wider.now(), value, true);
        } else if (shape instanceof RecordShape record) {
            return value.isObject() ? firstIn(record, value) : wrongType(owner, field, value);
        } else if (shape instanceof SealedShape sealed) {
            return value.isObject() ? inVariant(owner, field, sealed, value) : wrongType(owner, field, value);
        } else if (shape instanceof Shape.Constants constants) {
            return value.isString() ? inConstant(constants, value.asString()) : wrongType(owner, field, value);
        }
        return inContainer(owner, field, (Shape.Container) shape, value, retyped);
    }

    private @Nullable Mismatch inVariant(RecordShape owner, String field, SealedShape shape, JsonNode value) {
        JsonNode name = value.path(SealedShape.DISCRIMINATOR);
        if (!name.isString()) {
            String found = "an object without a " + SealedShape.DISCRIMINATOR + ". Add that, with one of "
                    + String.join(", ", shape.variants().keySet());
            return Mismatch.of(Mismatch.Kind.WRONG_TYPE, owner, field, found);
        }
        RecordShape variant = shape.variants().get(name.asString());
        return variant == null
                ? Mismatch.of(Mismatch.Kind.UNKNOWN_VARIANT, shape, name.asString(), field)
                : firstIn(variant, value, /* isVariant= */ true);
    }

    private @Nullable Mismatch inContainer(
            RecordShape owner, String field, Shape.Container shape, JsonNode value, boolean retyped) {
        if (shape.kind() == Shape.Container.Kind.OPTIONAL) {
            return inValue(owner, field, shape.content(), value, retyped);
        }
        if (shape.isArray() ? !value.isArray() : !value.isObject()) {
            return wrongType(owner, field, value);
        }
        if (this == STORED
                && !retyped
                && shape.kind() == Shape.Container.Kind.SET
                && value.valueStream().distinct().count() < value.size()) {
            return Mismatch.of(Mismatch.Kind.WIDER_TYPE, owner, field, "a list with a repeat");
        }
        Mismatch mismatch = null;
        if (shape.key() instanceof Shape.Constants constants) {
            for (Iterator<String> keys = value.propertyNames().iterator(); mismatch == null && keys.hasNext(); ) {
                mismatch = inConstant(constants, keys.next());
            }
        }
        for (Iterator<JsonNode> elements = value.iterator(); mismatch == null && elements.hasNext(); ) {
            mismatch = inValue(owner, field, shape.content(), elements.next(), retyped);
        }
        return mismatch;
    }

    private static @Nullable Mismatch inConstant(Shape.Constants shape, String constant) {
        return shape.constants().contains(constant)
                ? null
                : Mismatch.of(Mismatch.Kind.UNKNOWN_CONSTANT, shape, constant, "");
    }

    private boolean holds(Shape.Scalar scalar, JsonNode value) {
        if (value.isNull()) {
            return !scalar.type().isPrimitive();
        } else if (scalar.wholeBits() > 0) {
            return value.isIntegralNumber()
                    && ((value.isInt() && scalar.wholeBits() >= Integer.SIZE)
                            || value.bigIntegerValue().bitLength() < scalar.wholeBits());
        } else if (scalar.isFraction()) {
            return value.isNumber() || (this == STORED && value.isString() && NON_FINITE.contains(value.asString()));
        }
        return switch (scalar) {
            case BOOLEAN, BOXED_BOOLEAN -> value.isBoolean();
            case GOODS -> value.isObject();

            default -> value.isString();
        };
    }

    private static Mismatch wrongType(RecordShape owner, String field, JsonNode value) {
        String found = switch (value.getNodeType()) {
            case ARRAY -> "a list";
            case OBJECT -> "an object";
            case STRING -> "a text";
            default -> value.toString();
        };
        return Mismatch.of(Mismatch.Kind.WRONG_TYPE, owner, field, found);
    }
}
