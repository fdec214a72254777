package dev.seamline.core.feature.replication;

import dev.seamline.api.Position;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.commit.UncommittedSpawns;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.engine.scene.Track;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Samples this node's bodies. One whose samples have stopped changing comes to rest: it stays in the scene, and among the
 * ghosts, but is not sampled again until it is touched. A player never rests.
 */
final class Sampler extends Feature {
    /** A body that only pauses does not rest, and clients have had several chances to learn of its last jump. */
    private static final int STILL_TICKS = 10;

    private static final class Stillness {
        int ticks;
        PeerMessage.@Nullable Ghost resting;
    }

    private static final Slot<Stillness> STILLNESS = new Slot<>(Slot.Use.STILLNESS);

    private final UncommittedSpawns uncommittedSpawns;
    private final Views views;
    private final Ghosts ghosts;

    Sampler(Engine engine, Ghosts ghosts) {
        super(engine);
        this.ghosts = ghosts;
        uncommittedSpawns = pipeline.uncommittedSpawns();
        views = new Views(engine, uncommittedSpawns);
    }

    /** Samples those that may have changed. Returns the ones that do not rest, which it has listed in the open scene. */
    List<PeerMessage.Ghost> sample(List<Resident> touched, long tick) {
        List<PeerMessage.Ghost> moving = new ArrayList<>(touched.size());
        views.startTick();
        for (Resident resident : touched) {
            Position at = resident.isHere() && resident.isPresent() ? resident.position() : null;
            if (at == null) {
                endRest(resident);
            } else if (isUnborn(resident, at)) {
                endRest(resident);
                agenda.sampleNext(resident);
            } else {
                PeerMessage.Ghost ghost = views.sample(resident, at, tick);
                if (resident.isPlayer() || !rests(resident, ghost)) {
                    moving.add(ghost);
                    scene.list(ghost, scene.track(resident));
                    agenda.sampleNext(resident);
                }
            }
        }
        return moving;
    }

    /** A resident has left this node. What of it is still in the world lingers as a ghost. */
    void departed(Resident resident) {
        endRest(resident);
        Position at = resident.position();
        if (at != null && resident.isPresent() && !isUnborn(resident, at)) {
            views.startTick();
            ghosts.departed(views.sample(resident, at, scene.tick()));
        }
        if (resident.ephemerals != null) {
            resident.ephemerals.members().forEach(this::departed);
        }
    }

    private boolean isUnborn(Resident resident, Position at) {
        return uncommittedSpawns.isNamedIn(resident.id.text()) || uncommittedSpawns.isNamedIn(at.space());
    }

    /** Starts or ends a body's rest, as its new sample calls for. Returns whether it rests. */
    private boolean rests(Resident resident, PeerMessage.Ghost ghost) {
        Track track = scene.track(resident);
        if (track == null || !track.isStillAt(ghost) || !views.isCurrent(resident)) {
            endRest(resident);
            return false;
        }
        Stillness stillness = STILLNESS.get(resident, Stillness::new);
        if (stillness.resting == null && ++stillness.ticks >= STILL_TICKS) {
            stillness.resting = ghost;
            scene.rest(ghost, scene.self());
            ghosts.rested(ghost);
        }
        return stillness.resting != null;
    }

    private void endRest(Resident resident) {
        Stillness stillness = STILLNESS.get(resident);
        if (stillness != null) {
            STILLNESS.set(resident, null);
            if (stillness.resting != null) {
                scene.endRest(resident.id.text(), scene.self());
                ghosts.endedRest(stillness.resting);
            }
        }
    }
}
