package dev.seamline.core.engine.handler;

import dev.seamline.api.Position;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.scene.Track;
import dev.seamline.core.rules.Grid;
import org.jspecify.annotations.Nullable;

/**
 * Tells a {@code moveTo} that is a jump from one that is a step of the game's own making, as for a pet or a knock-back.
 * A body is drawn and hit on the line of a step, and never on that of a jump.
 */
final class Jumps {
    /** No step is longer than the view radius divided by this. */
    private static final int STEPS_PER_VIEW = 5;

    private Jumps() {}

    /** Takes note of a finished handler's {@code moveTo}. */
    static void note(Transaction transaction, Position from, Position to) {
        Resident resident = transaction.resident;
        Track track = transaction.scene.track(resident);
        if (!isStep(transaction, track, from, to)) {
            // The last owner's clock may have been ahead.
            resident.runtime.jumpTick = 1
                    + Math.max(
                            transaction.scene.tick(),
                            track == null ? 0 : track.body().tick());
        }
    }

    private static boolean isStep(Transaction transaction, @Nullable Track track, Position from, Position to) {
        Grid grid = transaction.env.rules().requireGrid();
        double length = from.distanceTo(to);
        if (length > grid.world().viewRadius() / STEPS_PER_VIEW) {
            return false;
        }
        // A body that still touches its old place has passed over nothing. One that is under way may go on, and speed
        // up.
        double longest = 2 * transaction.resident.kind.radius();
        if (track != null && transaction.operation.trigger() != Trigger.ACTION) {
            longest += 2 * track.pace(from, to, transaction.scene.tick());
            track.hopped(from, to, transaction.scene.tick());
        }
        return length <= longest && grid.spaceOf(from).walls().isFree(from, to);
    }
}
