package dev.seamline.core.path;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Position;
import dev.seamline.api.Travel;
import org.jspecify.annotations.Nullable;

/**
 * Steers one body, with the next stretch of its way. That is only a hint: it is not stored, handed off or rolled back, and a
 * body that is not where it was left finds a new one.
 */
public final class Walker {
    /** The most tiles of its way that it keeps. It asks for more when half are left. */
    static final int WAY_TILES = 256;

    /** A way is good until its target has moved by this fraction of its distance. */
    static final int DISTANCE_PER_DRIFT = 4;

    /** Or for this many ticks, since a short move can lead behind a long wall. */
    private static final int DRIFT_TICKS = 40;

    /** How far it looks for a straight line, in tiles. This bounds the work of a step. */
    private static final int SIGHT_TILES = 64;

    // As shares of a tile. With half of one, a body would fit through no corridor.
    private static final double LEAST_CLEARANCE = 0.05;
    private static final double MOST_CLEARANCE = 0.4;
    private static final long[] NO_WAY = {};

    /** Where a body is after one tick. */
    public record Step(Position to, Travel travel) {}

    /** What a walker needs of its body between two steps. */
    public interface Owner {
        /** If not, it loses its place in line. */
        boolean isHere();

        /** A search has met the limit of its memory, so its target counts as unreachable. */
        void outgrew(long bytes);
    }

    private enum Plan {
        NONE,
        STRAIGHT,
        WAY,
        UNREACHABLE
    }

    private final Pathfinder finder;
    private final Area area;
    private final Owner owner;
    private final double clearance;

    // As of its last step.
    private @Nullable Position at;
    private @Nullable Position target;

    private boolean inLine;
    private boolean wantsPlan;
    private Plan plan = Plan.NONE;
    private long plannedTick;
    private long plannedFrom;
    private long plannedFor = Tile.NONE;

    private long[] way = NO_WAY;

    /** Where the whole way ends, which may be only near the tile that it was planned for. */
    private long wayEnd;

    /** The tile of the way whose middle it walks straight to. */
    private int aim;

    public Walker(Pathfinder finder, Area area, Owner owner, double radius) {
        this.finder = finder;
        this.owner = owner;
        this.area = area;
        clearance = Math.max(LEAST_CLEARANCE, Math.min(MOST_CLEARANCE, radius / area.tileSize()));
    }

    /** One straight step, of at most {@code reach}, from a free point of its area towards a point at the same height. */
    public Step step(Position from, Position towards, double reach) {
        if (!from.equals(at) && !holdsAt(from)) {
            plan = Plan.NONE;
        }
        at = from;
        Position end = area.placeFor(towards);
        wantsPlan = false;
        if (end == null) {
            return new Step(from, Travel.UNREACHABLE);
        }
        target = end;
        Position next = end;
        if (Tile.apart(start(), goal()) <= SIGHT_TILES && area.isClear(from, end, clearance)) {
            plan = Plan.NONE;
        } else {
            next = nextPoint(from, end, reach);
        }
        if (next == null) {
            boolean refused = plan == Plan.UNREACHABLE && !hasDrifted(plannedFor);
            return new Step(from, refused ? Travel.UNREACHABLE : Travel.MOVING);
        }
        double distance = from.distanceTo(next);
        Position to = distance <= reach ? next : from.towards(next, reach / distance);
        at = to;
        return new Step(to, to.equals(end) ? Travel.ARRIVED : Travel.MOVING);
    }

    /** Whether its plan is still of use after something else has moved the body. */
    private boolean holdsAt(Position from) {
        return switch (plan) {
            case WAY ->
                Tile.apart(area.tileAt(from), way[aim]) <= SIGHT_TILES
                        && area.isClear(from, area.middleOf(way[aim], from), clearance);
            case UNREACHABLE -> Tile.apart(area.tileAt(from), start()) <= 1;
            case NONE, STRAIGHT -> true;
        };
    }

    /** Null if it has to stand. */
    private @Nullable Position nextPoint(Position from, Position end, double reach) {
        if (plan == Plan.STRAIGHT && !isClearAhead(from, end, reach)) {
            plan = Plan.NONE;
        }
        wantsPlan = needsPlan(from);
        if (wantsPlan && !inLine) {
            inLine = true;
            finder.ask(this);
        }
        return switch (plan) {
            case STRAIGHT -> end;
            case WAY -> lookAhead(from);
            case NONE, UNREACHABLE -> null;
        };
    }

    private boolean isClearAhead(Position from, Position end, double reach) {
        double share = (reach + SIGHT_TILES * area.tileSize()) / from.distanceTo(end);
        return area.isClear(from, share < 1 ? from.towards(end, share) : end, clearance);
    }

    private boolean needsPlan(Position from) {
        boolean aged = finder.ticks() - plannedTick >= DRIFT_TICKS;
        return switch (plan) {
            case NONE -> true;
            case STRAIGHT -> hasDrifted(plannedFor);
            case UNREACHABLE -> hasDrifted(plannedFor) || (aged && (plannedFor != goal() || plannedFrom != start()));
            case WAY ->
                hasDrifted(wayEnd)
                        || (aged && plannedFor != goal())
                        || (way[way.length - 1] != wayEnd && aim >= WAY_TILES / 2)
                        || from.equals(area.middleOf(wayEnd, from));
        };
    }

    private boolean hasDrifted(long oldGoal) {
        long goal = goal();
        // A way that only ends near its target is not asked for again before the body or the target has moved on.
        return (long) Tile.apart(oldGoal, goal) * DISTANCE_PER_DRIFT > Tile.apart(start(), goal)
                && (plannedFor != goal || plannedFrom != start());
    }

    /** Aims as far along the way as a straight line is clear, which is what turns steps from tile to tile into lines. */
    private Position lookAhead(Position from) {
        // From the middle of a tile that of the next is free, even where the area's edge leaves no clearance.
        if (from.equals(area.middleOf(way[aim], from))) {
            if (way[aim] == goal()) {
                return requireNonNull(target);
            }
            aim = Math.min(aim + 1, way.length - 1);
        }
        long start = start();
        for (int stride = 1; aim < way.length - 1; stride *= 2) {
            int further = Math.min(aim + stride, way.length - 1);
            if (Tile.apart(start, way[further]) > SIGHT_TILES
                    || !area.isClear(from, area.middleOf(way[further], from), clearance)) {
                break;
            }
            aim = further;
        }
        return area.middleOf(way[aim], from);
    }

    // The rest is for the pathfinder.

    Area area() {
        return area;
    }

    long start() {
        return area.tileAt(requireNonNull(at));
    }

    long goal() {
        return area.tileAt(requireNonNull(target));
    }

    /** Rough ways, one after another, could lead to and fro. So a target that stands gets only one. */
    boolean hasNewGoal() {
        return goal() != plannedFor;
    }

    boolean stillWaits() {
        return wantsPlan && owner.isHere();
    }

    /** As {@link Area#trace}. */
    int traceToTarget() {
        return area.trace(requireNonNull(at), requireNonNull(target), clearance);
    }

    void dismissed() {
        inLine = false;
    }

    void foundStraight() {
        planned(Plan.STRAIGHT, goal());
    }

    void found(long[] tiles, long end, long goal) {
        planned(Plan.WAY, goal);
        way = tiles;
        wayEnd = end;
        aim = 0;
    }

    void foundNone(long goal) {
        planned(Plan.UNREACHABLE, goal);
    }

    void outgrew(long goal, long bytes) {
        foundNone(goal);
        owner.outgrew(bytes);
    }

    private void planned(Plan next, long goal) {
        inLine = false;
        plan = next;
        way = NO_WAY;
        plannedTick = finder.ticks();
        plannedFrom = start();
        plannedFor = goal;
    }
}
