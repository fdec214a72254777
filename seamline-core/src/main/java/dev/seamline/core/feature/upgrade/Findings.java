package dev.seamline.core.feature.upgrade;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Change;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.spec.Shape;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.record.Mismatch;
import dev.seamline.protocol.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sentences that say what a build would misread, each with the line that mends it. */
final class Findings {
    private Findings() {}

    /** Data of a version does not fit what the record says of that version. */
    static String misread(RecordSpec spec, int version, Mismatch mismatch) {
        String field = mismatch.owner() + "." + mismatch.name();
        String record = spec.type().getSimpleName();
        String where = mismatch.owner().toString().equals(spec.shapeAt(version).toString()) ? "" : " in " + record;
        String when = version == spec.version() ? "" : " at version " + version;
        String problem = switch (mismatch.kind()) {
            case UNKNOWN_FIELD, MISSING_FIELD ->
                field + " is stored" + where + when + ", but this build has no such field.";
            case UNKNOWN_CONSTANT -> field + " is stored" + where + when + ", but this build has no such constant.";
            case UNKNOWN_VARIANT -> field + " is stored" + where + when + ", but this build has no such variant.";
            case WRONG_TYPE, WIDER_TYPE ->
                field + " is stored" + where + when + " as " + mismatch.detail() + ", but this build has "
                        + mismatch.expected() + ".";
        };
        return problem + ' ' + cure(spec, version, mismatch);
    }

    private static String cure(RecordSpec spec, int version, Mismatch mismatch) {
        if (spec.shape().parts().stream().anyMatch(Shape.Opaque.class::isInstance)) {
            return "It holds a type that cannot be read back, so it can have no upgrade. Undo the change, or give the"
                    + " class a new name: what is stored then reaches clients as it was.";
        }
        String oldClass = version < spec.version() ? oldClassAround(spec, version, mismatch.owner()) : null;
        return oldClass == null
                ? lineFor(spec, version, mismatch)
                : "Make " + oldClass + ", as the record was then, with its own copy of each record or enum in it that"
                        + " has changed since.";
    }

    /** Names the game's copy of an old record, if the mismatch lies in that and no line for this version can mend it. */
    private static @Nullable String oldClassAround(RecordSpec spec, int version, Shape owner) {
        RecordSpec.Version old = spec.earlier().get(version - 1);
        if (old.upgrade() != null) {
            return old.shape() + ", which upgradeFrom(" + version + ", ...) reads";
        }
        Class<?> type = owner.type();
        boolean changedLater = spec.earlier().stream()
                .skip(version)
                .flatMap(later -> later.changes().stream())
                .anyMatch(change -> change.owner() == type);
        for (Change change : old.changes()) {
            if (change instanceof Change.Convert convert) {
                RecordShape copy = RecordShape.of(convert.oldType());
                if (convert.oldType() == type
                        || (changedLater && copy.part(requireNonNull(type)).isPresent())) {
                    return copy + ", which convertFrom(" + version + ", ...) reads";
                }
            }
        }
        return null;
    }

    private static String lineFor(RecordSpec spec, int version, Mismatch mismatch) {
        String start = "rules.record(" + spec.type().getSimpleName() + ".class).version("
                + Math.max(spec.version(), version + 1) + ").";
        boolean inner = mismatch.owner() != spec.shapeAt(version);
        String subject =
                "From(" + version + ", " + (inner ? mismatch.owner() + ".class, " : "") + quoted(mismatch.name());
        String newName =
                mismatch.candidates().size() == 1 ? mismatch.candidates().get(0) : "NEW_NAME";
        String rename = start + "rename" + subject + ", " + quoted(newName) + ");";
        return switch (mismatch.kind()) {
            case UNKNOWN_FIELD, MISSING_FIELD ->
                (mismatch.candidates().isEmpty() ? "" : "If it was renamed, add " + rename + ' ')
                        + "To throw its data away, add " + start + "drop" + subject + ");";
            case UNKNOWN_CONSTANT -> "Put it back, or say what it has become: " + rename;
            case UNKNOWN_VARIANT ->
                (mismatch.candidates().isEmpty() ? "" : "If it was renamed, add " + rename + ' ')
                        + "To make another variant of it, keep its record outside the interface, and add " + start
                        + "convertFrom(" + version + ", " + mismatch.name() + ".class, " + mismatch.owner()
                        + ".class, old -> ...);";
            case WIDER_TYPE -> "To read it as that, add " + start + "retype" + subject + ");";
            case WRONG_TYPE -> {
                String owner = mismatch.owner().toString();
                yield "Keep a copy of the record as it was, named Old" + owner + ", and add " + start
                        + (inner ? "convertFrom(" : "upgradeFrom(") + version + ", Old" + owner + ".class, "
                        + (inner ? owner + ".class, " : "") + "old -> new " + owner + "(...));";
            }
        };
    }

    /** {@code newRecords} are those that it may have become. */
    static String missing(String name, List<RecordSpec> newRecords) {
        String heir = newRecords.size() == 1 ? newRecords.get(0).type().getSimpleName() : "its class";
        return "The record " + name + " is stored, but this build has none of that name. If it was renamed, mark "
                + heir + " with @RecordName(" + quoted(name) + "). If it is no longer used, add rules.retire("
                + quoted(name) + ");";
    }

    static String newerVersion(RecordSpec spec, int stored) {
        return spec.type().getSimpleName() + " is stored at version " + stored + ", but this build has version "
                + spec.version() + ". Run the newer build, or give this one that version and its upgrade.";
    }

    static String indistinct(RecordSpec spec, int version) {
        return "Clients send " + spec.type().getSimpleName() + ", whose versions " + version + " and " + spec.version()
                + " have the same fields, but for any that may be left out,"
                + " so an older client's would be taken for a newer one's."
                + " Give the field whose meaning has changed a new name.";
    }

    private static String quoted(String name) {
        return Json.write(Sizes.brief(name));
    }
}
