package dev.seamline.core.path;

/** A tile's column and row, packed in a {@code long} so that a search allocates nothing for it. */
final class Tile {
    static final long NONE = -1;

    private Tile() {}

    static long of(int column, int row) {
        return (long) column << Integer.SIZE | Integer.toUnsignedLong(row);
    }

    static int column(long tile) {
        return (int) (tile >> Integer.SIZE);
    }

    static int row(long tile) {
        return (int) tile;
    }

    /** The larger of the distances along the two axes. */
    static int apart(long one, long other) {
        return Math.max(Math.abs(column(one) - column(other)), Math.abs(row(one) - row(other)));
    }
}
