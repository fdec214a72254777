package dev.seamline.core.path;

import dev.seamline.api.Position;
import dev.seamline.api.TileGrid;
import org.jspecify.annotations.Nullable;

/** The rectangle of a tile map that a body may walk in. Bodies whose areas are equal share their searches. */
public final class Area {
    /** A point that stands for one in a wall is this share of a tile away from the wall. */
    private static final double OFF_THE_WALL = 0.01;

    private final TileGrid tiles;
    private final double size;
    private final double left;
    private final double top;
    private final double right;
    private final double bottom;
    private final int firstColumn;
    private final int firstRow;
    private final int lastColumn;
    private final int lastRow;

    /** From the corner with the least coordinates to that with the most. */
    public Area(TileGrid tiles, Position least, Position most) {
        this.tiles = tiles;
        size = tiles.tileSize();
        left = least.x();
        top = least.y();
        right = most.x();
        bottom = most.y();
        firstColumn = tiles.columnAt(left);
        firstRow = tiles.rowAt(top);
        lastColumn = tiles.columnAt(right);
        lastRow = tiles.rowAt(bottom);
    }

    double tileSize() {
        return size;
    }

    long tileAt(Position at) {
        return Tile.of(tiles.columnAt(at.x()), tiles.rowAt(at.y()));
    }

    boolean isFree(int column, int row) {
        return column >= firstColumn
                && column <= lastColumn
                && row >= firstRow
                && row <= lastRow
                && !tiles.isWall(column, row);
    }

    boolean isFree(long tile) {
        return isFree(Tile.column(tile), Tile.row(tile));
    }

    /** The middle of a tile or, if the area ends before that, the nearest point. Height and space are those of {@code like}. */
    Position middleOf(long tile, Position like) {
        return inside((Tile.column(tile) + 0.5) * size, (Tile.row(tile) + 0.5) * size, like);
    }

    private Position inside(double x, double y, Position like) {
        return new Position(clamp(x, left, right), clamp(y, top, bottom), like.z(), like.space());
    }

    /**
     * Where a body that makes for a point ends: there, or at the nearest free point if it is in the outermost tile of a
     * wall. Null if it is deeper in one, or outside the area.
     */
    @Nullable
    Position placeFor(Position target) {
        if (target.x() < left || target.x() > right || target.y() < top || target.y() > bottom) {
            return null;
        }
        long tile = tileAt(target);
        if (isFree(tile)) {
            return target;
        }
        Position nearest = null;
        for (int column = Tile.column(tile) - 1; column <= Tile.column(tile) + 1; column++) {
            for (int row = Tile.row(tile) - 1; row <= Tile.row(tile) + 1; row++) {
                if (isFree(column, row)) {
                    Position place = inside(intoTile(target.x(), column), intoTile(target.y(), row), target);
                    if (nearest == null || place.distanceTo(target) < nearest.distanceTo(target)) {
                        nearest = place;
                    }
                }
            }
        }
        return nearest;
    }

    private double intoTile(double coordinate, int tile) {
        return clamp(coordinate, (tile + OFF_THE_WALL) * size, (tile + 1 - OFF_THE_WALL) * size);
    }

    private static double clamp(double value, double least, double most) {
        return Math.max(least, Math.min(most, value));
    }

    /**
     * Follows a straight way from a free tile. It is blocked by a wall, and where it crosses from tile to tile nearer to a
     * wall's corner than {@code clearance}, which is a share of a tile.
     *
     * @return how many tiles it has entered if it is clear, and otherwise the complement of that
     */
    int trace(Position from, Position to, double clearance) {
        int column = tiles.columnAt(from.x());
        int row = tiles.rowAt(from.y());
        int endColumn = tiles.columnAt(to.x());
        int endRow = tiles.rowAt(to.y());
        int stepX = Integer.compare(endColumn, column);
        int stepY = Integer.compare(endRow, row);
        double x = from.x() / size;
        double y = from.y() / size;
        double dx = to.x() / size - x;
        double dy = to.y() / size - y;
        int entered = 0;
        while (column != endColumn || row != endRow) {
            double shareX = column == endColumn ? Double.POSITIVE_INFINITY : (column + Math.max(0, stepX) - x) / dx;
            double shareY = row == endRow ? Double.POSITIVE_INFINITY : (row + Math.max(0, stepY) - y) / dy;
            boolean grazes;
            if (row == endRow || (column != endColumn && shareX <= shareY)) {
                int side = sideNear(y + shareX * dy - row, clearance);
                grazes = side != 0 && (tiles.isWall(column, row + side) || tiles.isWall(column + stepX, row + side));
                column += stepX;
            } else {
                int side = sideNear(x + shareY * dx - column, clearance);
                grazes = side != 0 && (tiles.isWall(column + side, row) || tiles.isWall(column + side, row + stepY));
                row += stepY;
            }
            entered++;
            if (grazes || tiles.isWall(column, row)) {
                return ~entered;
            }
        }
        return entered;
    }

    boolean isClear(Position from, Position to, double clearance) {
        return trace(from, to, clearance) >= 0;
    }

    /** The end of a tile's edge that a point on it is near to, as -1 or 1, or 0 for neither. */
    private static int sideNear(double alongEdge, double clearance) {
        return alongEdge < clearance ? -1 : alongEdge > 1 - clearance ? 1 : 0;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Area area
                && tiles.equals(area.tiles)
                && firstColumn == area.firstColumn
                && firstRow == area.firstRow
                && lastColumn == area.lastColumn
                && lastRow == area.lastRow;
    }

    @Override
    public int hashCode() {
        return ((firstColumn * 31 + firstRow) * 31 + lastColumn) * 31 + lastRow;
    }
}
