package dev.seamline.core.path;

import java.util.HashMap;
import java.util.Map;

/** An {@code int} for each tile, at first 0. It is kept in square pages, so it takes memory only where a search has been. */
final class TileMarks {
    private static final int SIDE_BITS = 4;
    private static final int SIDE_MASK = (1 << SIDE_BITS) - 1;
    private static final int PAGE_TILES = 1 << (2 * SIDE_BITS);
    private static final int PAGE_BYTES = PAGE_TILES * Integer.BYTES + 96;
    private static final int[] BLANK = new int[PAGE_TILES];

    /** Spreads the keys, since a {@code Long}'s hash is the same all along a diagonal of pages. It is odd, so no two collide. */
    private static final long SPREAD = 0x9E3779B97F4A7C15L;

    private final Map<Long, int[]> pages = new HashMap<>();

    /** The last pages used, by whether their column and row are even, so that a tile's neighbours push none out. */
    private final int[][] recent = {BLANK, BLANK, BLANK, BLANK};

    private final long[] recentKeys = {Tile.NONE, Tile.NONE, Tile.NONE, Tile.NONE};

    int get(int column, int row) {
        return recent[fetch(column, row)][indexOf(column, row)];
    }

    int get(long tile) {
        return get(Tile.column(tile), Tile.row(tile));
    }

    void set(int column, int row, int mark) {
        int slot = fetch(column, row);
        if (recent[slot] == BLANK) {
            recent[slot] = new int[PAGE_TILES];
            pages.put(recentKeys[slot] * SPREAD, recent[slot]);
        }
        recent[slot][indexOf(column, row)] = mark;
    }

    long bytes() {
        return (long) pages.size() * PAGE_BYTES;
    }

    private int fetch(int column, int row) {
        long key = Tile.of(column >> SIDE_BITS, row >> SIDE_BITS);
        int slot = (column >> SIDE_BITS & 1) | (row >> SIDE_BITS & 1) << 1;
        if (recentKeys[slot] != key) {
            recentKeys[slot] = key;
            recent[slot] = pages.getOrDefault(key * SPREAD, BLANK);
        }
        return slot;
    }

    private static int indexOf(int column, int row) {
        return (row & SIDE_MASK) << SIDE_BITS | (column & SIDE_MASK);
    }
}
