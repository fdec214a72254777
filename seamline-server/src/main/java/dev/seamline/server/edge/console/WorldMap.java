package dev.seamline.server.edge.console;

import dev.seamline.api.Position;
import dev.seamline.api.WorldRules.WorldSpec;
import java.util.ArrayList;
import java.util.List;

/**
 * The world, for drawing. Cells are numbered space by space, and row by row.
 *
 * @param spaces the main one first
 */
record WorldMap(double cellSize, double viewRadius, List<SpaceMap> spaces) {
    private static final int MOST_SAMPLES_ALONG = 256;

    /**
     * One space.
     *
     * @param walls rows of squares of side {@code wallSize}, in which {@code #} is a wall
     */
    record SpaceMap(String name, double width, double height, double wallSize, List<String> walls) {}

    static WorldMap of(WorldSpec world) {
        return new WorldMap(
                world.cellSize(),
                world.viewRadius(),
                world.spaces().stream().map(WorldMap::spaceMap).toList());
    }

    /** A terrain only says whether a way is free, so it is sampled. Tiles mostly have a power of two as a factor. */
    private static SpaceMap spaceMap(WorldSpec.Space space) {
        double step = Math.scalb(2.0, Math.getExponent(Math.max(space.width(), space.height()) / MOST_SAMPLES_ALONG));
        List<String> rows = new ArrayList<>();
        for (double y = step / 2; y < space.height(); y += step) {
            StringBuilder row = new StringBuilder();
            for (double x = step / 2; x < space.width(); x += step) {
                Position at = Position.of(x, y).in(space.name());
                row.append(space.terrain().isFree(at, at) ? ' ' : '#');
            }
            rows.add(row.toString().stripTrailing());
        }
        return new SpaceMap(space.name(), space.width(), space.height(), step, rows);
    }
}
