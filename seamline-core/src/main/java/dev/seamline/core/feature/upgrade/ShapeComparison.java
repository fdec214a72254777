package dev.seamline.core.feature.upgrade;

import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.core.record.ClientRecords;
import dev.seamline.core.record.Mismatch;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.record.ShapeDiff;
import dev.seamline.core.record.ShapeJson;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.ShapeRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One build held against the shapes that a store has seen.
 *
 * <p>A build must read every shape that came before it. One that brings no new shape has run here before, as in a
 * rollback, so it belongs to the generation of its newest shape, and later ones do not count against it.
 */
final class ShapeComparison {
    private final BuildRecords build;
    private final List<ShapeRow> stored;
    private final long generation;
    private final boolean mayBeRollback;
    private final Set<ShapeRow> own;
    private final List<ShapeRow> counted = new ArrayList<>();
    private final Map<RecordSpec, List<RecordCodec.KnownShape>> earlier = new LinkedHashMap<>();
    private final Map<String, Class<? extends Record>> readers = new HashMap<>();
    private final Set<String> problems = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Map<RecordSpec, Integer> misreadVersions = new HashMap<>();

    ShapeComparison(Rulebook rules, List<ShapeRow> stored) {
        build = new BuildRecords(rules);
        this.stored = stored;
        own = new LinkedHashSet<>(build.rows());
        Map<ShapeRow, ShapeRow> known = new HashMap<>();
        stored.forEach(row -> known.putIfAbsent(row.placed(0, 0), row));
        long next = stored.stream().mapToLong(ShapeRow::generation).max().orElse(0) + 1;
        generation = own.stream()
                .map(known::get)
                .mapToLong(row -> row == null ? next : row.generation())
                .max()
                .orElse(next);
        mayBeRollback = generation < next;
        for (int i = stored.size() - 1; i >= 0; i--) {
            compare(stored.get(i), known);
        }
        own.removeIf(known::containsKey);
    }

    private void compare(ShapeRow row, Map<ShapeRow, ShapeRow> known) {
        if (row.role() == ShapeRow.Role.WORLD || build.isRetired(row.name())) {
            return;
        }
        RecordSpec reader = build.readerOf(row);
        boolean newer = row.generation() > generation;
        if (reader != null && !row.javaClass().isEmpty()) {
            readers.put(row.javaClass(), reader.type());
            if (!build.isMentioned(reader)) {
                // Such a record changes without a new generation.
                ShapeRow mine = ClientRecords.rowOf(reader.type(), row.role());
                ShapeRow same = known.get(mine);
                boolean afterMine = same != null && (newer || row.number() > same.number());
                // A build that never emitted it left no shape, so only the fields can tell that the row is a later
                // build's.
                newer = afterMine
                        || ((newer || (mayBeRollback && row.role() == ShapeRow.Role.EVENT)) && extendsShape(row, mine));
                own.add(mine);
            }
        }
        if (newer) {
            warnOfNewer(row, reader);
            return;
        }
        counted.add(row);
        if (reader != null) {
            compare(row, reader);
        } else if (row.role() == ShapeRow.Role.STORED) {
            problems.add(Findings.missing(row.name(), build.newTo(stored)));
        }
    }

    private static boolean extendsShape(ShapeRow row, ShapeRow earlier) {
        return !row.shape().equals(earlier.shape())
                && ShapeDiff.between(ShapeJson.read(earlier.shape()), ShapeJson.read(row.shape()))
                        .isEmpty();
    }

    private void warnOfNewer(ShapeRow row, @Nullable RecordSpec reader) {
        if (row.role() != ShapeRow.Role.STORED) {
            return;
        }
        if (reader == null) {
            warnings.add(
                    "A newer build has brought the record " + row.name() + ". This one leaves any such data alone.");
        } else if (row.version() > reader.version()) {
            warnings.add("A newer build has brought version " + row.version() + " of "
                    + reader.type().getSimpleName() + ". This one cannot read that, and sets aside what needs it.");
        }
    }

    private void compare(ShapeRow row, RecordSpec reader) {
        if (row.version() > reader.version()) {
            problems.add(Findings.newerVersion(reader, row.version()));
            return;
        }
        RecordShape written = ShapeJson.read(row.shape());
        List<Mismatch> mismatches = ShapeDiff.between(written, reader.shapeAt(row.version()));
        // The cure for the newest version mends the older ones too.
        if (!mismatches.isEmpty() && misreadVersions.merge(reader, row.version(), Math::max) == row.version()) {
            mismatches.forEach(mismatch -> problems.add(Findings.misread(reader, row.version(), mismatch)));
        }
        if (mismatches.isEmpty() && build.isSent(reader) && isIndistinct(written, row.version(), reader)) {
            problems.add(Findings.indistinct(reader, row.version()));
        }
        if (row.version() < reader.version() || !row.shape().equals(ShapeJson.write(reader.shape()))) {
            earlier.computeIfAbsent(reader, any -> new ArrayList<>())
                    .add(new RecordCodec.KnownShape(row.version(), written));
        }
    }

    /** Whether a payload that needs the game's own upgrade could pass for one of the present version. */
    private static boolean isIndistinct(RecordShape written, int version, RecordSpec reader) {
        return reader.earlier().stream().skip(version - 1L).anyMatch(RecordSpec.Version::computes)
                && ShapeDiff.between(written, reader.shape()).stream()
                        .allMatch(mismatch -> mismatch.kind() == Mismatch.Kind.WIDER_TYPE
                                || (mismatch.kind() == Mismatch.Kind.UNKNOWN_FIELD
                                        && !requires(written, mismatch.name())))
                && ShapeDiff.between(reader.shape(), written).stream()
                        .noneMatch(mismatch -> mismatch.kind() == Mismatch.Kind.UNKNOWN_FIELD
                                && requires(reader.shape(), mismatch.name()));
    }

    /** A field that a client may leave out does not tell which version it has. */
    private static boolean requires(RecordShape shape, String name) {
        return shape.parts().stream()
                .map(part -> part instanceof RecordShape record ? record.field(name) : null)
                .anyMatch(field -> field != null && !field.mayBeAbsent());
    }

    /** Whether the store has no shapes yet. */
    boolean isFirst() {
        return stored.isEmpty();
    }

    /** What the build would misread. */
    List<String> problems() {
        return List.copyOf(problems);
    }

    /** What it cannot read because it is older than the store, and leaves as it is. */
    List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** The shapes that the store has yet to be told, numbered on from its last. */
    List<ShapeRow> added() {
        return ShapeRecorder.numbered(
                stored, own.stream().map(row -> row.placed(0, generation)).toList());
    }

    /** Lets the build's codecs read all that came before it. */
    void teach(Rulebook rules) {
        earlier.forEach((spec, shapes) -> {
            if (build.isMentioned(spec)) {
                rules.codecOf(spec.type()).know(shapes);
            }
        });
        List<ShapeRow> rows = Stream.concat(counted.stream(), added().stream()).toList();
        rules.clientRecords().know(new ClientRecords.History(generation, rows, Map.copyOf(readers)));
    }
}
