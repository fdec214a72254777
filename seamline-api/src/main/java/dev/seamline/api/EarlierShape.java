package dev.seamline.api;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Change;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.SealedShape;
import dev.seamline.api.spec.Shape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out the shape that a record had before some changes, from the shape that it has after them. */
final class EarlierShape {
    private final List<Change> changes;
    private final Map<Shape, Shape> begun = new HashMap<>();

    private EarlierShape(List<Change> changes) {
        this.changes = changes;
    }

    /** {@code what} names the later shape in the message for a change that does not fit it. */
    static RecordShape before(List<Change> changes, RecordShape after, String what) {
        changes.forEach(change -> requireFitting(change, changes, after, what));
        return new EarlierShape(changes).undo(after);
    }

    private static void requireFitting(Change change, List<Change> all, RecordShape after, String what) {
        String owner = change.owner().getSimpleName();
        Shape part = after.part(change.owner())
                .orElseThrow(() -> new DefinitionException(what + " holds no " + owner
                        + ". Name a record, an enum or a sealed interface that is in it at that version."));
        List<String> names = namesIn(part);
        String where = " Its " + owner + " has " + String.join(", ", names) + ".";
        if (change instanceof Change.Convert convert) {
            DefinitionException.unless(
                    part != after && after.part(convert.oldType()).isEmpty(),
                    what + " cannot be converted from or to a record that it is or still holds. Use upgradeFrom.");
            DefinitionException.unless(
                    (part instanceof RecordShape || part instanceof SealedShape)
                            && part.arguments().isEmpty(),
                    what + " cannot be converted to " + owner
                            + ", which is generic or no record. Convert the record that holds it.");
            if (convert.replacesVariant()) {
                requireGone(RecordRules.nameOf(convert.oldType()), names, what);
            }
        } else if (change instanceof Change.Rename rename) {
            DefinitionException.unless(
                    names.contains(rename.to()), what + " has no " + rename.to() + " to rename to." + where);
            // Two constants or variants may become one, but two fields cannot.
            DefinitionException.unless(
                    !(part instanceof RecordShape)
                            || renames(all, change.owner()).stream()
                                            .filter(other -> other.to().equals(rename.to()))
                                            .count()
                                    == 1,
                    what + " has two fields renamed to " + rename.to() + ". Keep one.");
            requireGone(rename.from(), names, what);
        } else if (change instanceof Change.Drop drop) {
            requireGone(drop.field(), names, what);
        } else {
            String field = ((Change.Retype) change).field();
            DefinitionException.unless(names.contains(field), what + " has no " + field + " to retype." + where);
        }
    }

    private static List<String> namesIn(Shape part) {
        if (part instanceof RecordShape record) {
            return record.fields().stream().map(RecordShape.Field::name).toList();
        } else if (part instanceof SealedShape sealed) {
            return List.copyOf(sealed.variants().keySet());
        }
        return part instanceof Shape.Constants constants ? constants.constants() : List.of();
    }

    private static void requireGone(String name, List<String> names, String what) {
        DefinitionException.unless(
                !names.contains(name),
                what + " still has " + name
                        + ", which is renamed or dropped. To give the name a new meaning, use upgradeFrom.");
    }

    private static List<Change.Rename> renames(List<Change> changes, @Nullable Class<?> owner) {
        return changesOf(changes, Change.Rename.class, owner);
    }

    private static <C extends Change> List<C> changesOf(List<Change> changes, Class<C> sort, @Nullable Class<?> owner) {
        return changes.stream()
                .filter(change -> sort.isInstance(change) && change.owner() == owner)
                .map(sort::cast)
                .toList();
    }

    private Shape undo(Shape shape) {
        if (shape instanceof RecordShape record) {
            Optional<Change.Convert> convert = changesOf(changes, Change.Convert.class, record.type()).stream()
                    .findFirst();
            return undo(convert.map(found -> RecordShape.of(found.oldType())).orElse(record));
        } else if (shape instanceof SealedShape sealed) {
            return undoVariants(sealed);
        } else if (shape instanceof Shape.Container container) {
            Shape key = container.key() == null ? null : undo(container.key());
            return new Shape.Container(container.kind(), key, undo(container.content()));
        } else if (shape instanceof Shape.Constants constants) {
            List<String> before = new ArrayList<>(constants.constants());
            renames(changes, constants.type()).forEach(rename -> before.add(rename.from()));
            return new Shape.Constants(constants.name(), constants.type(), before);
        }
        return shape instanceof Shape.Retyped retyped ? new Shape.Retyped(undo(retyped.now())) : shape;
    }

    private SealedShape undoVariants(SealedShape sealed) {
        if (begun.get(sealed) instanceof SealedShape known) {
            return known;
        }
        return new SealedShape(sealed.toString(), sealed.type(), sealed.arguments(), self -> {
            begun.put(sealed, self);
            Map<String, RecordShape> variants = new LinkedHashMap<>();
            sealed.variants().forEach((name, variant) -> variants.put(name, (RecordShape) undo((Shape) variant)));
            renames(changes, sealed.type())
                    .forEach(rename -> variants.put(rename.from(), requireNonNull(variants.get(rename.to()))));
            changesOf(changes, Change.Convert.class, sealed.type())
                    .forEach(convert -> variants.put(
                            RecordRules.nameOf(convert.oldType()), undo(RecordShape.of(convert.oldType()))));
            return variants;
        });
    }

    private RecordShape undo(RecordShape record) {
        if (begun.get(record) instanceof RecordShape known) {
            return known;
        }
        return new RecordShape(record.toString(), record.type(), record.arguments(), self -> {
            begun.put(record, self);
            List<RecordShape.Field> fields = new ArrayList<>();
            record.fields().forEach(field -> fields.add(undo(field, record)));
            changesOf(changes, Change.Drop.class, record.type())
                    .forEach(drop -> fields.add(new RecordShape.Field(drop.field(), Shape.Opaque.ANY, true)));
            return fields;
        });
    }

    private RecordShape.Field undo(RecordShape.Field field, RecordShape owner) {
        String name = renames(changes, owner.type()).stream()
                .filter(rename -> rename.to().equals(field.name()))
                .map(Change.Rename::from)
                .findFirst()
                .orElse(field.name());
        boolean retyped = changesOf(changes, Change.Retype.class, owner.type()).stream()
                .anyMatch(retype -> retype.field().equals(field.name()));
        Shape shape = undo(field.shape());
        return new RecordShape.Field(name, retyped ? new Shape.Retyped(shape) : shape, field.mayBeAbsent());
    }
}
