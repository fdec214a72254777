package dev.seamline.core.engine.handler;

import dev.seamline.api.Position;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.port.Env;
import dev.seamline.core.rules.Grid;
import dev.seamline.protocol.Aim;
import org.jspecify.annotations.Nullable;

/**
 * From where, and at which moment, a handler's attacks are made.
 *
 * @param origin null for where the entity is now
 * @param baseMs 0 for the present
 * @param early the action has overtaken an input that was made before it, so its origin is not known yet
 */
public record AttackOrigin(@Nullable Position origin, long baseMs, boolean early) {
    static final AttackOrigin PRESENT = new AttackOrigin(null, 0, false);

    /** A client's word counts only within the rewind limit, and only for places where the player has really been. */
    public static AttackOrigin of(Env env, Resident player, Aim aim, boolean mayWait) {
        Grid grid = env.rules().grid();
        if (grid == null || !env.rules().hasCombat()) {
            return PRESENT;
        }
        long nowMs = env.nowMs();
        long oldestMs = nowMs - grid.world().rewindMs();
        return new AttackOrigin(
                player.inputHistory == null || aim.input() == 0
                        ? null
                        : player.inputHistory.after(aim.input(), oldestMs),
                aim.shownMs() == 0 ? 0 : Math.max(oldestMs, Math.min(nowMs, aim.shownMs())),
                mayWait && aim.input() > player.sessions().session().appliedInput());
    }

    void requireReady() {
        if (early) {
            throw Refusal.deferred(Verdict.Awaited.INPUT);
        }
    }
}
