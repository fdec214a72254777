package dev.seamline.core.feature.replication;

import dev.seamline.api.Position;
import dev.seamline.api.Space;
import dev.seamline.api.Terrain;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.scene.Track;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.protocol.Body;
import org.jspecify.annotations.Nullable;

/** Takes a body's sample: its place in hundredths, its speed, and whether it has jumped. */
final class Samples {
    /** A step longer than this, such as a dash, says nothing of the next. */
    private static final int MAX_SPEED_CENTI = 1_000;

    /** What is added to a coordinate that was rounded down, in the order in which it is tried. */
    private static final int[] NUDGES = {0, 1, -1};

    private record Spot(int xCenti, int yCenti) {
        Position beside(Position at) {
            return new Position((double) xCenti / Body.CENTI, (double) yCenti / Body.CENTI, at.z(), at.space());
        }
    }

    private Samples() {}

    static Body take(Resident resident, @Nullable Track track, Position at, Space space, long tick, String viewJson) {
        Body was = track == null ? null : track.body();
        Spot spot = new Spot(Body.centi(at.x()), Body.centi(at.y()));
        RuntimeData leader = resident.groupLeader().runtime;
        if (space.terrain() != Terrain.OPEN
                && (was == null || was.xCenti() != spot.xCenti() || was.yCenti() != spot.yCenti())) {
            spot = clearOfWalls(spot, at, space);
            if (track != null && cutsThroughAWall(resident, track, at, space)) {
                leader.jumpTick = Math.max(leader.jumpTick, tick);
            }
        }
        if (resident.commit.loadedInBatch != 0 && (track == null || track.epoch() < resident.epoch)) {
            // A row may be behind what its last owner showed.
            leader.jumpTick = tick;
        } else if (leader.jumpTick != 0 && Math.abs(tick - leader.jumpTick) > Body.JUMP_TICKS) {
            // After a step of the clock, a jump may seem old that few samples have told of, or none.
            boolean news = track != null
                    && was != null
                    && !track.restedAfter(leader.jumpTick)
                    && (was.isBefore(leader.jumpTick) || was.tick() - leader.jumpTick < Body.JUMP_TICKS / 2);
            leader.jumpTick = news ? tick : 0;
        }
        RuntimeData runtime = resident.runtime;
        int vx = 0;
        int vy = 0;
        if (was != null && was.tick() < tick && was.life() == runtime.life && !was.isBefore(leader.jumpTick)) {
            vx = speed(was.vxCenti(), (spot.xCenti() - was.xCenti()) / (tick - was.tick()));
            vy = speed(was.vyCenti(), (spot.yCenti() - was.yCenti()) / (tick - was.tick()));
        }
        // The track's own copy of the ID, so that comparing two samples' IDs is comparing references.
        String id = track == null ? resident.id.text() : track.id.text();
        return new Body(
                id,
                tick,
                spot.xCenti(),
                spot.yCenti(),
                Body.centi(at.z()),
                vx,
                vy,
                runtime.turn,
                runtime.life,
                viewJson,
                leader.jumpTick);
    }

    /** Clients predict from a sample, and handlers look and go there, so rounding must not put it in or behind a wall. */
    private static Spot clearOfWalls(Spot rounded, Position at, Space space) {
        for (int dx : NUDGES) {
            for (int dy : NUDGES) {
                Spot spot = new Spot(rounded.xCenti() + dx, rounded.yCenti() + dy);
                if (space.isFree(at, spot.beside(at))) {
                    return spot;
                }
            }
        }
        return rounded;
    }

    /** Inputs that catch up can take a body round a wall within one tick. */
    private static boolean cutsThroughAWall(Resident resident, Track track, Position at, Space space) {
        Position before = track.position();
        double distance = before.distanceTo(at);
        return distance > 2 * resident.kind.radius() && Double.isFinite(distance) && !space.isFree(before, at);
    }

    /** A speed that is off by the rounding alone is kept, since a change costs more bits than the error. */
    private static int speed(int before, long step) {
        if (Math.abs(step) > MAX_SPEED_CENTI) {
            return 0;
        }
        return step != 0 && Math.abs(step - before) <= 1 ? before : (int) step;
    }
}
