package dev.seamline.core.engine.handler;

import dev.seamline.api.Entity;
import dev.seamline.api.EphemeralRules.Roaming;
import dev.seamline.api.Ghost;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Position;
import dev.seamline.api.Space;
import dev.seamline.api.Travel;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.scene.Neighbour;
import dev.seamline.core.port.Env;
import dev.seamline.core.rules.Grid;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;

/** The part of an entity's context that is about its body and its surroundings. */
abstract class BodyContext<S extends Record> implements Entity<S> {
    /** These run again after the handoff, or come back. Any other handler would lose its effect, so it fails aloud. */
    private static final Set<Trigger> MAY_BE_PUT_OFF =
            Set.of(Trigger.ACTION, Trigger.TIMER, Trigger.TICK, Trigger.MESSAGE, Trigger.COMMAND, Trigger.HIT);

    final Transaction transaction;
    final Env env;
    final Resident resident;

    BodyContext(Transaction transaction) {
        this.transaction = transaction;
        env = transaction.env;
        resident = transaction.resident;
    }

    @Override
    public Position position() {
        transaction.checkOpen();
        if (transaction.position == null) {
            throw new IllegalStateException(id() + " has no body. Spawn it with a position, in a game with a world.");
        }
        return transaction.position;
    }

    @Override
    public void move(double dx, double dy, double speed) {
        Position at = position();
        step(inRange(at, walls(at).move(at, dx, dy, speed * (double) transaction.stepMs / 1000)), dx, dy);
    }

    @Override
    public Travel moveToward(Position target, double speed) {
        return Steering.moveToward(this, target, speed);
    }

    /** The end of a free way or, if the entity may not be there, as near to it as it gets without passing a wall. */
    private Position inRange(Position from, Position to) {
        Position nearest = reachable(to);
        if (nearest.equals(to) || walls(from).isFree(from, nearest)) {
            return nearest;
        }
        Position slid = walls(from).slide(from, nearest);
        return reachable(slid).equals(slid) ? slid : from;
    }

    /** Ends a move that took time. */
    final void step(Position to, double dx, double dy) {
        place(to);
        transaction.moved = true;
        if (dx != 0 || dy != 0) {
            face(Math.atan2(dy, dx));
        }
    }

    @Override
    public void moveTo(Position position) {
        Position from = transaction.position;
        Position to = reachable(position);
        // A game that has found the way to be free has not seen the way to the point that it is cut off at.
        if (from != null && !to.equals(position) && isInSight(from, position)) {
            to = inRange(from, position);
        }
        place(to);
        transaction.jumped = true;
    }

    private void place(Position position) {
        transaction.checkOpen();
        if (resident.leader != null || resident.kind.role() == Role.CELL) {
            throw new IllegalStateException(id() + " cannot move: it is a cell, or attached to another entity.");
        }
        transaction.position = position;
    }

    /** The nearest point that this entity may be at. */
    final Position reachable(Position position) {
        Position inSpace = grid().clamp(position);
        Roaming roaming = resident.kind.roaming();
        return roaming == null ? inSpace : grid().clampNear(inSpace, resident.keeper().id, roaming.range());
    }

    @Override
    public void face(double radians) {
        transaction.checkOpen();
        transaction.turn = Body.turnOf(radians);
    }

    @Override
    public void newLife() {
        transaction.checkOpen();
        transaction.newLife = true;
    }

    @Override
    public List<Ghost> nearby(double radius) {
        Position at = position();
        requireInView(radius);
        if (!hasSurroundings()) {
            return List.of();
        }
        List<Ghost> found = new ArrayList<>();
        transaction.scene.search(at, radius, track -> {
            if (!track.id.equals(resident.id)) {
                found.add(new Neighbour(track));
            }
        });
        found.sort(Comparator.comparingDouble((Ghost ghost) -> ghost.position().distanceTo(at))
                .thenComparing(Ghost::id));
        return found;
    }

    @Override
    public boolean canSee(Position point) {
        Position at = position();
        return at.distanceTo(InvalidValueException.requirePresent("A position", point))
                        <= grid().world().viewRadius()
                && isInSight(at, point);
    }

    final boolean isInSight(Position from, Position to) {
        return from.space().equals(to.space()) && walls(from).isFree(from, to);
    }

    private Space walls(Position at) {
        return grid().spaceOf(at).walls();
    }

    /**
     * A player who is logged out has none: it has left the world, and wakes on any node. For a body that is far from its
     * node's cells, this throws.
     */
    final boolean hasSurroundings() {
        Trigger trigger = transaction.operation.trigger();
        Resident leader = resident.groupLeader();
        if (leader.isPlayer() && leader.connection() == null && trigger != Trigger.SPAWN) {
            return false;
        }
        if (transaction.scene.isWatched(position())) {
            return true;
        }
        // Waiting would undo the jump, so no handoff would come.
        Position before = resident.position();
        if (transaction.jumped && (before == null || transaction.scene.isWatched(before))) {
            throw new IllegalStateException(
                    id() + " cannot look around in the handler that takes it far away. Do that in a timer or a tick.");
        }
        if (!MAY_BE_PUT_OFF.contains(trigger)) {
            throw new IllegalStateException(id()
                    + " is not yet on the node of its place, and cannot look around. Do that in a timer or a tick.");
        }
        throw Refusal.deferred(Verdict.Awaited.HANDOFF);
    }

    /** Further away, ghosts may be missing, and a search would miss them without a word. */
    final void requireInView(double distance) {
        double viewRadius = grid().world().viewRadius();
        if (!(distance >= 0 && distance <= viewRadius)) {
            throw new InvalidValueException(
                    "A reach of " + distance + " is negative or past the view radius of " + viewRadius + ".", distance);
        }
    }

    @Override
    public void signal(Record signal) {
        transaction.count(1);
        Payload payload = env.rules().clientRecords().named("signal", signal);
        transaction.within(Limit.SIGNAL_BYTES, payload.type(), payload.json());
        transaction.signals = Transaction.plus(
                transaction.signals,
                new PeerMessage.PlacedSignal(position(), new ServerFrame.Signal(id().text(), payload)));
    }

    protected final Grid grid() {
        return env.rules().requireGrid();
    }
}
