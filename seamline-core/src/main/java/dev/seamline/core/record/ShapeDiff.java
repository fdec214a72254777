package dev.seamline.core.record;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Finds where one shape would misread what was written in another. An added field, constant or variant misreads nothing. */
public final class ShapeDiff {
    /** The whole numbers that a double holds exactly. */
    private static final int DOUBLE_BITS = 53;

    private static final int FLOAT_BITS = 24;

    private final Set<Mismatch> found = new LinkedHashSet<>();
    private final Set<List<RecordShape>> compared = new HashSet<>();

    private ShapeDiff() {}

    public static List<Mismatch> between(RecordShape written, RecordShape reader) {
        ShapeDiff diff = new ShapeDiff();
        diff.compareFields(written, reader);
        return List.copyOf(diff.found);
    }

    private void compareFields(RecordShape written, RecordShape reader) {
        if (!compared.add(List.of(written, reader))) {
            return;
        }
        for (RecordShape.Field field : written.fields()) {
            RecordShape.Field now = reader.field(field.name());
            if (now == null) {
                List<String> added = reader.fields().stream()
                        .map(RecordShape.Field::name)
                        .filter(name -> written.field(name) == null)
                        .toList();
                found.add(new Mismatch(Mismatch.Kind.UNKNOWN_FIELD, reader, field.name(), "", added));
            } else if (!reads(field.shape(), now.shape(), false)) {
                // It must know where this one has been, or a record that holds itself would be compared for ever.
                ShapeDiff trial = new ShapeDiff();
                trial.compared.addAll(compared);
                boolean wider = trial.reads(field.shape(), now.shape(), true);
                Mismatch.Kind kind = wider ? Mismatch.Kind.WIDER_TYPE : Mismatch.Kind.WRONG_TYPE;
                found.add(Mismatch.of(kind, reader, field.name(), field.shape().toString()));
            }
        }
    }

    /** Whether the types agree. What differs within a record or an enum is noted there. */
    private boolean reads(Shape written, Shape reader, boolean widening) {
        if (reader instanceof Shape.Retyped retyped) {
            return reads(written, retyped.now(), true);
        } else if (widening && written instanceof Shape.Opaque) {
            // Only the game knows what the JSON of such a type was.
            return true;
        } else if (written instanceof RecordShape was && reader instanceof RecordShape now) {
            compareFields(was, now);
            return true;
        } else if (written instanceof SealedShape was && reader instanceof SealedShape now) {
            compareVariants(was, now);
            return true;
        } else if (written instanceof Shape.Constants was && reader instanceof Shape.Constants now) {
            compareConstants(was, now);
            return true;
        } else if (reader instanceof Shape.Container now) {
            return readsContainer(written, now, widening);
        }
        return reader.untyped().equals(written.untyped())
                || reader.equals(Shape.Opaque.ANY)
                || (widening && holds(reader, written.untyped()));
    }

    private boolean readsContainer(Shape written, Shape.Container now, boolean widening) {
        if (written instanceof Shape.Container was
                && (was.kind() == now.kind() || (widening && was.isArray() && now.isArray()))) {
            return (was.key() == null || reads(was.key(), requireNonNull(now.key()), widening))
                    && reads(was.content(), now.content(), widening);
        }
        return widening && now.kind() == Shape.Container.Kind.OPTIONAL && reads(written, now.content(), true);
    }

    private void compareVariants(SealedShape written, SealedShape reader) {
        List<String> added = reader.variants().keySet().stream()
                .filter(name -> !written.variants().containsKey(name))
                .toList();
        written.variants().forEach((name, was) -> {
            RecordShape now = reader.variants().get(name);
            if (now == null) {
                found.add(new Mismatch(Mismatch.Kind.UNKNOWN_VARIANT, reader, name, "", added));
            } else {
                compareFields(was, now);
            }
        });
    }

    private void compareConstants(Shape.Constants written, Shape.Constants reader) {
        Set<String> added = new LinkedHashSet<>(reader.constants());
        written.constants().forEach(added::remove);
        Set<String> known = Set.copyOf(reader.constants());
        written.constants().stream()
                .filter(constant -> !known.contains(constant))
                .forEach(constant -> found.add(
                        new Mismatch(Mismatch.Kind.UNKNOWN_CONSTANT, reader, constant, "", List.copyOf(added))));
    }

    private static boolean holds(Shape reader, Shape written) {
        if (reader == Shape.Scalar.STRING) {
            return written instanceof Shape.Constants
                    || written == Shape.Scalar.ENTITY_ID
                    || written == Shape.Scalar.UNIQUE_ID;
        }
        if (!(reader instanceof Shape.Scalar now)
                || !(written instanceof Shape.Scalar was)
                || (now.type().isPrimitive() && !was.type().isPrimitive())) {
            return false;
        }
        int roomBits = switch (now.unboxed()) {
            case DOUBLE -> DOUBLE_BITS;
            case FLOAT -> FLOAT_BITS;
            default -> now.wholeBits();
        };
        return now.unboxed() == was.unboxed()
                || (was.wholeBits() > 0 && was.wholeBits() <= roomBits)
                || (was.isFraction() && now.unboxed() == Shape.Scalar.DOUBLE)
                || (now == Shape.Scalar.BIG_DECIMAL && (was.isFraction() || was.wholeBits() > 0));
    }
}
