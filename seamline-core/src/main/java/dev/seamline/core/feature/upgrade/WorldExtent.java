package dev.seamline.core.feature.upgrade;

import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.WorldRules.WorldSpec;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.ShapeRow;
import dev.seamline.protocol.Json;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The sizes of one build's spaces, held against those of the build that ran last. Stored bodies lie within those, or an
 * operator has agreed to their move, so rows need to be read only if a space has shrunk.
 */
final class WorldExtent {
    /** {@code space} is a space's name, or for the private spaces of matches their kind and a slash. */
    record Size(String space, double width, double height) {}

    private final List<ShapeRow> stored;
    private final Map<String, Size> own = new TreeMap<>();
    private final Map<String, Size> recorded = new TreeMap<>();

    WorldExtent(Rulebook rules, List<ShapeRow> stored) {
        this.stored = stored;
        Grid grid = rules.grid();
        if (grid == null) {
            return;
        }
        grid.world().spaces().forEach(space -> add(space.name(), space));
        for (KindSpec kind : rules.kinds()) {
            if (kind.match() != null && kind.match().space() != null) {
                add(kind.name() + '/', kind.match().space());
            }
        }
        stored.stream()
                .filter(row -> row.role() == ShapeRow.Role.WORLD)
                .reduce((earlier, later) -> later)
                .ifPresent(row -> List.of(Json.LENIENT.readValue(row.shape(), Size[].class))
                        .forEach(size -> recorded.put(size.space(), size)));
    }

    private void add(String name, WorldSpec.Space space) {
        own.put(name, new Size(name, space.width(), space.height()));
    }

    /** Whether only the rows can tell if this build would move a body. */
    boolean mayMoveBodies() {
        return !own.isEmpty()
                && (recorded.isEmpty() || recorded.values().stream().anyMatch(this::hasShrunk));
    }

    /** Bodies leave a match's space that is gone. In any other they wait for a build that has it. */
    private boolean hasShrunk(Size before) {
        Size now = own.get(before.space());
        return now == null ? isOfMatch(before) : now.width() < before.width() || now.height() < before.height();
    }

    private static boolean isOfMatch(Size size) {
        return size.space().endsWith("/");
    }

    /** The row that tells the store these sizes, or null if it knows them. */
    @Nullable
    ShapeRow row() {
        Map<String, Size> all = new TreeMap<>(recorded);
        all.values().removeIf(WorldExtent::isOfMatch);
        all.putAll(own);
        if (all.equals(recorded)) {
            return null;
        }
        return new ShapeRow(
                stored.stream().mapToLong(ShapeRow::number).max().orElse(0) + 1,
                stored.stream().mapToLong(ShapeRow::generation).max().orElse(0),
                "world",
                1,
                ShapeRow.Role.WORLD,
                "",
                Json.write(List.copyOf(all.values())));
    }
}
