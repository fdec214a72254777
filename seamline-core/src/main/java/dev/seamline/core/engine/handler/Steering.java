package dev.seamline.core.engine.handler;

import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Position;
import dev.seamline.api.Space;
import dev.seamline.api.Terrain;
import dev.seamline.api.TileGrid;
import dev.seamline.api.Travel;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Slot;
import dev.seamline.core.path.Area;
import dev.seamline.core.path.Walker;
import dev.seamline.core.port.Env;

/** Carries out {@code moveToward} for one body in one space of tiles. */
final class Steering implements Walker.Owner {
    private static final Slot<Steering> SLOT = new Slot<>(Slot.Use.STEERING);
    private static final int[][] AXES = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};

    private final Env env;
    private final Resident resident;
    private final String spaceName;
    private final Space space;
    private final Area area;
    private final Walker walker;

    private Steering(BodyContext<?> body, Space space, TileGrid tiles) {
        env = body.env;
        resident = body.resident;
        spaceName = body.position().space();
        this.space = space;
        area = new Area(
                tiles,
                body.reachable(new Position(0, 0, 0, spaceName)),
                body.reachable(offFarEdge(new Position(space.width(), space.height(), 0, spaceName))));
        walker = new Walker(env.paths(), area, this, resident.kind.radius());
    }

    static Travel moveToward(BodyContext<?> body, Position target, double speed) {
        Position at = body.position();
        InvalidValueException.requirePresent("A position", target);
        if (!(speed >= 0 && Double.isFinite(speed))) {
            throw new InvalidValueException("A speed must be a number from 0 up, but is " + speed + ".", speed);
        }
        if (!target.space().equals(at.space())) {
            return Travel.UNREACHABLE;
        }
        Position goal = body.grid().clamp(new Position(target.x(), target.y(), at.z(), at.space()));
        Walker.Step step = step(body, at, goal, speed * (double) body.transaction.stepMs / 1000);
        if (!step.to().equals(at)) {
            body.step(step.to(), step.to().x() - at.x(), step.to().y() - at.y());
        }
        return step.travel();
    }

    private static Walker.Step step(BodyContext<?> body, Position at, Position goal, double reach) {
        Steering steering = SLOT.get(body.resident);
        if (steering == null || !steering.spaceName.equals(at.space())) {
            Space space = body.grid().spaceOf(at).walls();
            if (space.terrain().equals(Terrain.OPEN)) {
                return straight(body, at, goal, reach);
            }
            if (!(space.terrain() instanceof TileGrid tiles)) {
                throw new IllegalStateException(
                        "moveToward cannot find a way through a Terrain of your own. Use a TileGrid, or steer with move.");
            }
            steering = new Steering(body, space, tiles);
            SLOT.set(body.resident, steering);
        }
        return steering.space.isFree(at, at) ? steering.round(at, goal, reach) : steering.outOfWall(body, at, reach);
    }

    private static Walker.Step straight(BodyContext<?> body, Position at, Position goal, double reach) {
        if (!body.reachable(goal).equals(goal)) {
            return new Walker.Step(at, Travel.UNREACHABLE);
        }
        double distance = at.distanceTo(goal);
        return distance <= reach
                ? new Walker.Step(goal, Travel.ARRIVED)
                : new Walker.Step(at.towards(goal, reach / distance), Travel.MOVING);
    }

    private Walker.Step round(Position at, Position goal, double reach) {
        Position end = offFarEdge(goal);
        Walker.Step step = walker.step(offFarEdge(at), end, reach);
        // The space has the last word on walls.
        if (step.travel() == Travel.UNREACHABLE || !space.isFree(at, step.to())) {
            return new Walker.Step(at, Travel.UNREACHABLE);
        }
        return step.to().equals(end) && space.isFree(at, goal) ? new Walker.Step(goal, Travel.ARRIVED) : step;
    }

    /** The space's far edge may belong to tiles beyond it, along which no way may lead. */
    private Position offFarEdge(Position at) {
        return at.x() < space.width() && at.y() < space.height()
                ? at
                : new Position(
                        Math.min(at.x(), Math.nextDown(space.width())),
                        Math.min(at.y(), Math.nextDown(space.height())),
                        at.z(),
                        at.space());
    }

    /** A body in a wall moves only towards the wall's nearest side, so one of these moves it. */
    private Walker.Step outOfWall(BodyContext<?> body, Position at, double reach) {
        for (int[] axis : AXES) {
            Position to = body.reachable(space.move(at, axis[0], axis[1], reach));
            if (!to.equals(at)) {
                return new Walker.Step(to, Travel.MOVING);
            }
        }
        return new Walker.Step(at, reach > 0 ? Travel.UNREACHABLE : Travel.MOVING);
    }

    @Override
    public boolean isHere() {
        return resident.isHere() && resident.isPresent() && equals(SLOT.get(resident));
    }

    @Override
    public void outgrew(long bytes) {
        env.exceeded(
                resident.id,
                "finding a way",
                WorkLimit.PATH_BYTES,
                "One search may take at most " + bytes + " bytes, so its target counts as unreachable.");
    }
}
