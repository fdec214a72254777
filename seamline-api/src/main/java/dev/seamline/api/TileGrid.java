package dev.seamline.api;

import java.util.List;
import java.util.regex.Pattern;
import org.jetbrains.annotations.ApiStatus;

/** Square tiles, each free or a wall of any height. All beyond them is free. {@link Entity#moveToward} finds ways through them. */
public final class TileGrid implements Terrain {
    private static final char WALL = '#';

    /** The byte order mark, and the spaces that have no width. */
    private static final Pattern INVISIBLE = Pattern.compile("[\\x{FEFF}\\x{200B}\\x{2060}]");

    /**
     * A flag or a code point, with its accents, selectors, skin tones, tags and what is joined to it. It names its ranges,
     * since each runtime knows another version of Unicode, and the server and its clients must agree.
     */
    private static final Pattern TILE = Pattern.compile("(?s)(?:[\\x{1F1E6}-\\x{1F1FF}]{2}|.)"
            + "(?:[\\x{300}-\\x{36F}\\x{20D0}-\\x{20FF}\\x{3099}\\x{309A}\\x{FE00}-\\x{FE0F}"
            + "\\x{1F3FB}-\\x{1F3FF}\\x{E0020}-\\x{E007F}]|\\x{200D}[^\\x00-\\x7F]?)*+");

    private final double tileSize;

    /** Whether each tile is a wall. */
    private final boolean[][] rows;

    private final int columns;

    private TileGrid(double tileSize, List<String> rows) {
        columns = rows.stream().mapToInt(String::length).max().orElse(0);
        this.tileSize = tileSize;
        this.rows = rows.stream().map(TileGrid::wallsOf).toArray(boolean[][]::new);
    }

    private static boolean[] wallsOf(String tiles) {
        boolean[] walls = new boolean[tiles.length()];
        for (int column = 0; column < walls.length; column++) {
            walls[column] = tiles.charAt(column) == WALL;
        }
        return walls;
    }

    /**
     * Reads a map: each line is a row, from y = 0, in which {@code #} is a wall and any other character is free. An emoji
     * is one tile, however many code points it has, and so is a tab.
     */
    public static TileGrid of(double tileSize, String map) {
        return new TileGrid(
                Rules.positive("The tile size", tileSize),
                INVISIBLE
                        .matcher(map)
                        .replaceAll("")
                        .lines()
                        .map(TileGrid::tilesOf)
                        .toList());
    }

    private static String tilesOf(String line) {
        return TILE.matcher(line).replaceAll(tile -> line.charAt(tile.start()) == WALL ? "#" : ".");
    }

    /** Walks from tile to tile, over whichever edge comes first. */
    @Override
    public double freeShare(Position from, Position to) {
        int column = columnAt(from.x());
        int row = rowAt(from.y());
        int lastColumn = columnAt(to.x());
        int lastRow = rowAt(to.y());
        double share = 0;
        while (!isWall(column, row)) {
            if (column == lastColumn && row == lastRow) {
                return 1;
            }
            double nextColumn = shareAtEdge(column, lastColumn, from.x(), to.x());
            double nextRow = shareAtEdge(row, lastRow, from.y(), to.y());
            share = Math.min(nextColumn, nextRow);
            if (nextColumn <= nextRow) {
                column += Integer.compare(lastColumn, column);
            } else {
                row += Integer.compare(lastRow, row);
            }
        }
        // A way that ends on the very edge of a wall is not free.
        return Math.min(share, Math.nextDown(1.0));
    }

    private double shareAtEdge(int tile, int lastTile, double from, double to) {
        return tile == lastTile
                ? Double.POSITIVE_INFINITY
                : ((lastTile > tile ? tile + 1 : tile) * tileSize - from) / (to - from);
    }

    /** The far edge of the map belongs to its last tile, as the near edge does to its first. */
    private int tileOf(double coordinate, int tiles) {
        return coordinate == tiles * tileSize ? tiles - 1 : (int) Math.floor(coordinate / tileSize);
    }

    @ApiStatus.Internal
    public double tileSize() {
        return tileSize;
    }

    @ApiStatus.Internal
    public int columnAt(double x) {
        return tileOf(x, columns);
    }

    @ApiStatus.Internal
    public int rowAt(double y) {
        return tileOf(y, rows.length);
    }

    @ApiStatus.Internal
    public boolean isWall(int column, int row) {
        return row >= 0 && row < rows.length && column >= 0 && column < rows[row].length && rows[row][column];
    }
}
