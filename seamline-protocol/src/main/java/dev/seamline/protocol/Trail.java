package dev.seamline.protocol;

import org.jetbrains.annotations.ApiStatus;

/**
 * A body's recent samples. A client draws from it and a server rewinds with it, so the two agree on where a body was.
 * It is not thread-safe.
 */
@ApiStatus.Internal
public final class Trail {
    /** How long a body goes on at its last speed when no newer sample has come. */
    private static final int MAX_COAST_TICKS = 5;

    private final Body[] ring;
    private int newest;
    private int size = 1;

    public Trail(int capacity, Body first) {
        ring = new Body[capacity];
        ring[0] = first;
    }

    /** Adds a sample. It replaces any that are not older. */
    public void add(Body sample) {
        while (size > 0 && ring[newest].tick() >= sample.tick()) {
            newest = newest == 0 ? ring.length - 1 : newest - 1;
            size--;
        }
        newest = newest + 1 == ring.length ? 0 : newest + 1;
        ring[newest] = sample;
        size = Math.min(size + 1, ring.length);
    }

    public Body newest() {
        return ring[newest];
    }

    /** Whether it knows where the body was at a moment, and need not guess for longer than a body coasts. */
    public boolean covers(double tick) {
        int steps = stepsBackTo(tick);
        Body from = back(steps);
        return from.tick() <= tick
                && (tick - (double) from.tick() <= MAX_COAST_TICKS || (steps > 0 && isWalk(from, back(steps - 1))));
    }

    /** The pose at a moment, or the oldest one if the trail does not reach back that far. */
    public Pose at(double tick) {
        int steps = stepsBackTo(tick);
        Body from = back(steps);
        double elapsed = Math.max(0, tick - (double) from.tick());
        if (steps == 0) {
            return coasting(from, elapsed);
        }
        Body to = back(steps - 1);
        if (!isWalk(from, to)) {
            boolean landed = to.life() == from.life() && from.isBefore(to.jumpTick()) && to.jumpTick() <= tick;
            return landed ? new Pose(from, to.x(), to.y(), to.z(), to.heading()) : coasting(from, elapsed);
        }
        double share = elapsed / (double) (to.tick() - from.tick());
        // As a byte, the difference is the shorter way round.
        double turn = from.turn() + (byte) (to.turn() - from.turn()) * share;
        return new Pose(
                from,
                from.x() + (to.x() - from.x()) * share,
                from.y() + (to.y() - from.y()) * share,
                from.z() + (to.z() - from.z()) * share,
                Body.radiansOf(turn));
    }

    /** Whether the body went from one sample to the next in a line. Too far apart, they may have forgotten a jump. */
    private static boolean isWalk(Body from, Body to) {
        return to.life() == from.life() && !from.isBefore(to.jumpTick()) && to.tick() - from.tick() <= Body.JUMP_TICKS;
    }

    private static Pose coasting(Body from, double elapsedTicks) {
        double coast = Math.min(elapsedTicks, MAX_COAST_TICKS) / Body.CENTI;
        return new Pose(
                from, from.x() + from.vxCenti() * coast, from.y() + from.vyCenti() * coast, from.z(), from.heading());
    }

    private int stepsBackTo(double tick) {
        int steps = 0;
        while (steps < size - 1 && back(steps).tick() > tick) {
            steps++;
        }
        return steps;
    }

    private Body back(int steps) {
        return ring[newest >= steps ? newest - steps : newest - steps + ring.length];
    }
}
