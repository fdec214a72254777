package dev.seamline.core.feature.world;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.core.engine.entity.Ephemerals;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.engine.scene.Track;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.port.Branch;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lets the bodies of kinds that sleep without players fall asleep, and wakes them. One that is awake looks for a player now
 * and then. One that sleeps does nothing: the players that come near it, from this node or as ghosts, have it visited.
 *
 * <p>No snapshot shows a sleeping body. So a late waking, as after a jump or a lost ghost, only delays its entrance.
 */
public final class Sleep extends Feature {
    private static final int LOOK_MS = 1_000;

    /** How long a body stays awake after it last found a player, or came to this node. It covers a failover. */
    private static final int AWAKE_MS = 2_000;

    /** A player looks for sleepers each time that it has gone this share of the margin between waking and seeing. */
    private static final double STRIDE_SHARE = 0.25;

    private static final class Vigil {
        long lookAtMs;
        long awakeUntilMs;
    }

    /** Where and when a player last looked for sleepers. */
    private record Look(Position from, long atMs) {}

    private static final Slot<Vigil> VIGIL = new Slot<>(Slot.Use.VIGIL);

    private Map<EntityId, Look> looks = Map.of();

    public Sleep(Engine engine) {
        super(engine);
    }

    /** Says whether a resident that is being visited sleeps. */
    public boolean sleeps(Resident resident, long nowMs) {
        Position at = resident.kind.sleeps() ? resident.position() : null;
        if (at == null) {
            return false;
        }
        Vigil vigil = VIGIL.get(resident, Vigil::new);
        if (resident.activity.asleep || nowMs >= vigil.lookAtMs) {
            if (vigil.awakeUntilMs == 0 || scene.hasPlayerWithin(at, env.rules().wakeRadius())) {
                vigil.awakeUntilMs = nowMs + AWAKE_MS;
            }
            vigil.lookAtMs = nowMs + LOOK_MS;
            boolean asleep = nowMs >= vigil.awakeUntilMs;
            if (asleep != resident.activity.asleep) {
                resident.activity.asleep = asleep;
                agenda.sampleNext(resident);
                if (!asleep) {
                    env.reached(Branch.SLEEPER_WOKE, resident.id);
                }
            }
        }
        return resident.activity.asleep;
    }

    /** Has the sleepers near the scene's players visited at the next tick. */
    public void rouse(long nowMs) {
        if (!env.rules().hasSleepers()) {
            return;
        }
        double radius = env.rules().wakeRadius();
        double stride =
                STRIDE_SHARE * (radius - env.rules().requireGrid().world().viewRadius());
        Map<EntityId, Look> next = new HashMap<>();
        for (Track player : scene.players()) {
            Position at = player.position();
            Look look = looks.get(player.id);
            if (look == null || nowMs - look.atMs() >= LOOK_MS || look.from().distanceTo(at) > stride) {
                look = new Look(at, nowMs);
                scene.search(at, radius, this::rouse);
            }
            next.put(player.id, look);
        }
        looks = next;
    }

    private void rouse(Track track) {
        Resident sleeper = track.isAsleep() ? find(track.id) : null;
        if (sleeper != null) {
            agenda.visitNext(sleeper);
        }
    }

    private @Nullable Resident find(EntityId id) {
        if (!env.rules().isEphemeral(id)) {
            return residents.get(id);
        }
        Resident home = residents.get(Ephemerals.homeOf(id));
        return home == null || home.ephemerals == null ? null : home.ephemerals.get(id);
    }
}
