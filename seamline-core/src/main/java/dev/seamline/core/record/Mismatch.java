package dev.seamline.core.record;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import java.util.List;
import java.util.stream.Collectors;

/**
 * One way in which data, or the shape that it was written in, does not fit the shape that is to read it.
 *
 * @param owner the record, enum or sealed interface of the reading shape in which it lies
 * @param name the field, the constant or the variant
 * @param detail for a wrong type, the type that was found; for a variant in data, the field that holds it
 * @param candidates the fields, constants or variants that only the reader has, and that this one may have become
 */
public record Mismatch(Kind kind, Shape owner, String name, String detail, List<String> candidates) {
    /** What is wrong. */
    public enum Kind {
        UNKNOWN_FIELD,
        MISSING_FIELD,
        UNKNOWN_CONSTANT,
        UNKNOWN_VARIANT,
        /** The reader's type cannot hold what was found. */
        WRONG_TYPE,
        /** It can, if the game says that it is meant to. */
        WIDER_TYPE
    }

    static Mismatch of(Kind kind, Shape owner, String name, String detail) {
        return new Mismatch(kind, owner, name, detail, List.of());
    }

    /** The type that the reader has for the field. */
    public Shape expected() {
        return requireNonNull(((RecordShape) owner).field(name)).shape();
    }

    /** For the client whose payload it is. */
    String reason() {
        return switch (kind) {
            case UNKNOWN_FIELD ->
                name + ": There is no such field. The fields are "
                        + ((RecordShape) owner)
                                .fields().stream()
                                        .map(RecordShape.Field::name)
                                        .sorted()
                                        .collect(Collectors.joining(", "))
                        + ".";
            case MISSING_FIELD -> name + ": " + owner + " needs this field, of the type " + expected() + ".";
            case UNKNOWN_CONSTANT ->
                owner + " has no constant " + name + ". It has "
                        + String.join(", ", ((Shape.Constants) owner).constants()) + ".";
            case UNKNOWN_VARIANT ->
                detail + ": " + owner + " has no variant " + name + ". It has "
                        + String.join(", ", ((SealedShape) owner).variants().keySet()) + ".";
            case WRONG_TYPE, WIDER_TYPE -> name + ": Its type is " + expected() + ", which cannot hold " + detail + ".";
        };
    }
}
