package dev.seamline.core.path;

import java.util.Arrays;

/**
 * An A* search that runs backwards, from a goal. It can be stopped and taken up again towards another tile, and each tile
 * that it has settled knows its shortest way to the goal. So all who make for that goal share it.
 *
 * <p>It steps to the eight neighbours of a tile, but diagonally only between two free tiles.
 */
final class Search {
    /** No way through this much memory costs more than a mark can hold. */
    static final long MOST_BYTES = 30 << 20;

    private static final int STRAIGHT = 12;
    private static final int DIAGONAL = 17;
    private static final int STRAIGHT_WAYS = 4;

    /** Diagonal {@code 4 + n} lies between the straight ways {@code n} and {@code n + 1}. */
    private static final int[] STEP_X = {1, 0, -1, 0, 1, -1, -1, 1};

    private static final int[] STEP_Y = {0, 1, 0, -1, 1, 1, -1, -1};

    // A mark is one more than the tile's cost, then the way by which it was reached, and last whether it is settled.
    private static final int COST_SHIFT = 4;
    private static final int WAY_MASK = 7;
    private static final int SETTLED = 1;

    /** Ranking a tile again, or copying it, is about this much cheaper than settling one. */
    static final int LOOKS_PER_STEP = 4;

    final Area area;
    final long goal;

    /** For {@link Searches}: when it was last of use, and the memory that is counted for it. */
    long usedTick;

    long countedBytes;

    private final TileMarks marks = new TileMarks();
    private final Frontier frontier = new Frontier();
    private long towards;

    Search(Area area, long goal) {
        this.area = area;
        this.goal = goal;
        towards = goal;
        marks.set(Tile.column(goal), Tile.row(goal), 1 << COST_SHIFT);
        frontier.add(goal, 0);
    }

    long bytes() {
        return marks.bytes() + frontier.bytes();
    }

    boolean hasSettled(long tile) {
        return (marks.get(tile) & SETTLED) != 0;
    }

    /** Whether it has settled every tile from which a way leads to the goal. */
    boolean isComplete() {
        return frontier.size() == 0;
    }

    /** Whether it has shown that no way leads from one tile to the other. */
    boolean separates(long one, long other) {
        return isComplete() && hasSettled(one) != hasSettled(other);
    }

    /** Whether the way from {@code start} to this goal is so much longer than that from {@code other} that it serves for both. */
    boolean standsInFor(long start, long other) {
        if (Tile.apart(goal, other) > Tile.apart(start, other)) {
            return false;
        }
        int otherMark = marks.get(other);
        long least = hasSettled(start) ? costOf(marks.get(start)) : leastCost(start, goal);
        return otherMark != 0 && (long) costOf(otherMark) * Walker.DISTANCE_PER_DRIFT <= least;
    }

    /** Goes on until it has settled a tile, is complete, or has taken so many steps or bytes. Returns the steps. */
    int advance(long start, int mostSteps, long mostBytes) {
        if (hasSettled(start)) {
            return 0;
        }
        int reranked = 0;
        if (start != towards) {
            towards = start;
            reranked = frontier.size();
            frontier.rerank(tile -> hasSettled(tile) ? -1 : rank(tile, costOf(marks.get(tile))));
        }
        int steps = 0;
        for (long tile = Tile.NONE;
                tile != start && steps < mostSteps && !isComplete() && bytes() < mostBytes;
                steps++) {
            tile = frontier.take();
            settle(Tile.column(tile), Tile.row(tile));
        }
        return steps + reranked / LOOKS_PER_STEP;
    }

    private void settle(int column, int row) {
        int mark = marks.get(column, row);
        // A tile that was reached again by a shorter way is in the frontier twice.
        if ((mark & SETTLED) != 0) {
            return;
        }
        marks.set(column, row, mark | SETTLED);
        int free = 0;
        for (int way = 0; way < STRAIGHT_WAYS; way++) {
            free |= reach(column, row, way, costOf(mark) + STRAIGHT) ? 1 << way : 0;
        }
        for (int way = 0; way < STRAIGHT_WAYS; way++) {
            if ((free >> way & free >> (way + 1) % STRAIGHT_WAYS & 1) != 0) {
                reach(column, row, STRAIGHT_WAYS + way, costOf(mark) + DIAGONAL);
            }
        }
    }

    /** Returns whether the neighbour is free. */
    private boolean reach(int fromColumn, int fromRow, int way, int cost) {
        int column = fromColumn + STEP_X[way];
        int row = fromRow + STEP_Y[way];
        if (!area.isFree(column, row)) {
            return false;
        }
        int mark = marks.get(column, row);
        if (mark == 0 || cost < costOf(mark)) {
            marks.set(column, row, (cost + 1) << COST_SHIFT | way << 1);
            frontier.add(Tile.of(column, row), rank(Tile.of(column, row), cost));
        }
        return true;
    }

    /** Of tiles that promise the same, the nearer goes first, so that open ground is crossed and not filled. */
    private long rank(long tile, int cost) {
        long rest = leastCost(tile, towards);
        return (cost + rest) << Integer.SIZE | rest;
    }

    private static long leastCost(long from, long to) {
        long columns = Math.abs(Tile.column(from) - Tile.column(to));
        long rows = Math.abs(Tile.row(from) - Tile.row(to));
        return Math.min(1 << 30, STRAIGHT * Math.max(columns, rows) + (DIAGONAL - STRAIGHT) * Math.min(columns, rows));
    }

    private static int costOf(int mark) {
        return (mark >>> COST_SHIFT) - 1;
    }

    /** The first tiles of the way from a settled tile to the goal, with that tile itself. */
    long[] wayFrom(long start, int mostTiles) {
        long[] way = new long[Math.min(mostTiles, costOf(marks.get(start)) / STRAIGHT + 1)];
        way[0] = start;
        int length = 1;
        for (long tile = start; tile != goal && length < way.length; length++) {
            int came = marks.get(tile) >> 1 & WAY_MASK;
            tile = Tile.of(Tile.column(tile) - STEP_X[came], Tile.row(tile) - STEP_Y[came]);
            way[length] = tile;
        }
        return length == way.length ? way : Arrays.copyOf(way, length);
    }
}
