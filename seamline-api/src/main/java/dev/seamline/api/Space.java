package dev.seamline.api;

/**
 * A map from (0, 0) to (width, height) with its walls, and the rule by which bodies move in it. The server moves bodies
 * with this class, so a client that predicts with it agrees.
 */
public record Space(double width, double height, Terrain terrain) {
    /** A point on an edge is also judged this far inside, since a terrain may well end there. */
    private static final double INSET = 1e-6;

    private static final double DIAGONAL = Math.sqrt(0.5);
    private static final double[][] WAYS_OUT = {
        {1, 0},
        {-1, 0},
        {0, 1},
        {0, -1},
        {DIAGONAL, DIAGONAL},
        {-DIAGONAL, DIAGONAL},
        {DIAGONAL, -DIAGONAL},
        {-DIAGONAL, -DIAGONAL}
    };

    /** The search for a way out of a wall goes on by this much, or by a sixteenth of how far it has come. */
    private static final double LEAST_PROBE = 0.01;

    private static final double PROBES_PER_DOUBLING = 16;

    /** Two ways out whose lengths differ by less are equally near. */
    private static final double TIE = 1e-9;

    /** Whether no wall is on the straight way. No way leads round a wall along an edge, or outside the space. */
    public boolean isFree(Position from, Position to) {
        return terrain.isFree(from, to)
                && ((isWithin(from, INSET) && isWithin(to, INSET))
                        || terrain.isFree(clamp(from, INSET), clamp(to, INSET)));
    }

    /**
     * Where {@link Entity#move} takes a body.
     *
     * @param reach the speed times the tick, in seconds
     */
    public Position move(Position from, double dx, double dy, double reach) {
        double scale = reach / Math.max(1, Math.sqrt(dx * dx + dy * dy));
        return slide(from, from.plus(dx * scale, dy * scale, 0));
    }

    /**
     * Goes towards a point, first along x and then along y, and leaves out each part that a wall is in the way of. A body
     * inside a wall goes only towards the wall's nearest side.
     */
    public Position slide(Position from, Position to) {
        return isFree(from, from) ? alongAxes(from, to) : leaveWall(from, to.x() - from.x(), to.y() - from.y());
    }

    private Position alongAxes(Position from, Position to) {
        Position goal = clamp(to, 0);
        Position alongX = new Position(goal.x(), from.y(), from.z(), from.space());
        Position at = isFree(from, alongX) ? alongX : from;
        Position alongY = new Position(at.x(), goal.y(), at.z(), at.space());
        return isFree(at, alongY) ? alongY : at;
    }

    /** A terrain says nothing of a way that starts inside a wall, so this looks for free points in growing rings. */
    private Position leaveWall(Position from, double stepX, double stepY) {
        for (double ring = LEAST_PROBE;
                ring < width + height;
                ring += Math.max(LEAST_PROBE, ring / PROBES_PER_DOUBLING)) {
            double[] nearest = null;
            double leastDepth = Double.POSITIVE_INFINITY;
            double progress = 0;
            for (double[] way : WAYS_OUT) {
                Position probe = along(from, way, ring);
                if (isWithin(probe, 0) && isFree(probe, probe)) {
                    double depth = ring * (1 - terrain.freeShare(probe, from));
                    double share = stepX * way[0] + stepY * way[1];
                    if (depth < leastDepth - TIE || (depth < leastDepth + TIE && share > progress)) {
                        nearest = way;
                        leastDepth = depth;
                        progress = share;
                    }
                }
            }
            if (nearest != null) {
                return progress < ring
                        ? along(from, nearest, Math.max(0, progress))
                        : alongAxes(along(from, nearest, ring), along(from, nearest, progress));
            }
        }
        return from;
    }

    private static Position along(Position from, double[] way, double distance) {
        return from.plus(way[0] * distance, way[1] * distance, 0);
    }

    private boolean isWithin(Position at, double margin) {
        return at.x() >= margin && at.x() <= width - margin && at.y() >= margin && at.y() <= height - margin;
    }

    private Position clamp(Position at, double margin) {
        return isWithin(at, margin)
                ? at
                : new Position(
                        Math.max(margin, Math.min(width - margin, at.x())),
                        Math.max(margin, Math.min(height - margin, at.y())),
                        at.z(),
                        at.space());
    }
}
