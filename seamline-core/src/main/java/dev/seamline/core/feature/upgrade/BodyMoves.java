package dev.seamline.core.feature.upgrade;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.core.engine.entity.ResidentRows;
import dev.seamline.core.rules.Grid;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.protocol.Json;
import java.util.ArrayList;
import java.util.List;

/** The stored bodies that a build would move, since its world has no room for them where they are. */
final class BodyMoves {
    private static final int MAX_LISTED = 1_000;

    private final Rulebook rules;
    private final List<String> listed = new ArrayList<>();
    private long count;

    BodyMoves(Rulebook rules) {
        this.rules = rules;
    }

    /** Places a body as a node would. Throws if its space is gone. */
    void place(EntityId id, RuntimeData runtime) {
        Grid grid = rules.grid();
        Position at = runtime.position;
        Position home = runtime.cameFrom;
        ResidentRows.place(id, runtime, rules);
        Position placed = runtime.position;
        if (grid == null || at == null || placed == null) {
            return;
        }
        // A player who has left a match, or whose match is retired, goes home under any build.
        boolean goesHome = id.kind().equals(EntityId.PLAYER) && Grid.matchOf(at) != null && runtime.attending == null;
        if (!goesHome && !placed.equals(at)) {
            note(Json.write(id.text()) + " moves from " + text(at) + " to " + text(placed) + ".");
        } else if (home != null && !grid.clamp(home).equals(home)) {
            note(Json.write(id.text()) + " returns from its match to " + text(grid.clamp(home)) + ", and not to "
                    + text(home) + ".");
        }
    }

    private void note(String move) {
        if (++count <= MAX_LISTED) {
            listed.add(move);
        }
    }

    private static String text(Position at) {
        return "(" + at.x() + ", " + at.y() + ")" + (at.space().isEmpty() ? "" : " in " + Json.write(at.space()));
    }

    /** A sentence for each of the first. */
    List<String> listed() {
        return List.copyOf(listed);
    }

    long count() {
        return count;
    }
}
