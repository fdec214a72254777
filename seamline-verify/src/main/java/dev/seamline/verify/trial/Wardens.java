package dev.seamline.verify.trial;

import dev.seamline.api.Cell;
import dev.seamline.api.EntityId;
import dev.seamline.api.EntityRules;
import dev.seamline.api.Rules;
import dev.seamline.testkit.check.Promise;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;

/** Checks two hooks: the first start runs once, and one cell always has exactly one warden, whatever took the last. */
final class Wardens {
    private static final EntityId POST = EntityId.of(EntityId.CELL, "0,0");
    private static final String FIRST_START = "the first start";

    record Warden() {}

    /** With a field, it would not fit beside the cell's other timer under the smallest limit. */
    record RollCall() {}

    private Wardens() {}

    static <S extends Record> EntityRules<S, Cell<S>> define(Rules rules, EntityRules<S, Cell<S>> cells) {
        rules.onFirstStart(world -> Marks.leave(world, Kind.PAID, FIRST_START));
        rules.ephemeral(Warden.class, 0);
        return cells.onEphemeralsLost(Wardens::post).onTimer(RollCall.class, (cell, call) -> {
            int wardens = cell.count(Warden.class);
            Marks.wrongIf(wardens != 1, cell, Promise.GAME, () -> "its hook left it " + wardens + " wardens");
        });
    }

    /** A cell has come to life. */
    static void found(Cell<?> cell) {
        if (cell.id().equals(POST)) {
            Marks.leave(cell, Kind.OWED, FIRST_START);
            post(cell);
            cell.every(Duration.ofSeconds(1), new RollCall());
        }
    }

    private static void post(Cell<?> cell) {
        if (cell.id().equals(POST)) {
            cell.spawnEphemeral(new Warden(), cell.position());
        }
    }
}
