package dev.seamline.api;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** The shape of the world, and when a body changes nodes. */
public final class WorldRules {
    private static final int MAX_CELLS = 4096;
    private static final int DEFAULT_CELLS_ALONG = 8;

    private static final long MAX_REWIND_MS = 5_000;

    private final List<WorldSpec.Space> spaces = new ArrayList<>();
    private double cellSize;
    private double viewRadius = 50;
    private @Nullable Double bufferWidth;
    private long minimumStayMs = 500;
    private long rewindMs = 1_000;

    WorldRules(double width, double height) {
        spaces.add(checkedSpace("", width, height, Terrain.OPEN));
        cellSize = Math.max(width, height) / DEFAULT_CELLS_ALONG;
    }

    /** Gives the main space its walls. */
    public WorldRules terrain(Terrain terrain) {
        WorldSpec.Space main = spaces.get(0);
        spaces.set(0, new WorldSpec.Space("", main.width(), main.height(), terrain));
        return this;
    }

    /** Adds a space beside the main one, such as a cave. A body gets there by {@link Entity#moveTo}. */
    public WorldRules space(String name, double width, double height, Terrain terrain) {
        DefinitionException.unless(
                spaces.stream().noneMatch(space -> space.name().equals(name)),
                "The space " + name + " is defined twice. Keep one.");
        spaces.add(checkedSpace(Rules.identifier("The name of a space", name), width, height, terrain));
        return this;
    }

    static WorldSpec.Space checkedSpace(String name, double width, double height, Terrain terrain) {
        DefinitionException.unless(
                Math.max(Rules.positive("A space's width", width), Rules.positive("A space's height", height))
                        <= WorldSpec.MAX_COORDINATE,
                "A space may be at most 10,000,000 units across. Use larger units.");
        return new WorldSpec.Space(name, width, height, terrain);
    }

    /** How far into the past an attack may be judged: latency, three ticks and any resends. The default is 1 s. */
    public WorldRules rewindLimit(Duration limit) {
        DefinitionException.unless(
                !limit.isNegative() && limit.toMillis() <= MAX_REWIND_MS,
                "The rewind limit must be 0 to 5 s. Change rewindLimit.");
        rewindMs = limit.toMillis();
        return this;
    }

    /** The side of a cell, the unit in which the world is shared among nodes. The default is an eighth of the world. */
    public WorldRules cellSize(double cellSize) {
        this.cellSize = Rules.positive("The cell size", cellSize);
        return this;
    }

    /** How far a player sees, and the most that a search or an attack reaches. The default is 50. */
    public WorldRules viewRadius(double viewRadius) {
        this.viewRadius = Rules.positive("The view radius", viewRadius);
        return this;
    }

    /** How far past a border a body goes before it is handed off. The default is 4, or a quarter of a smaller cell. */
    public WorldRules bufferWidth(double bufferWidth) {
        DefinitionException.unless(bufferWidth >= 0, "The buffer width is " + bufferWidth + ". Make it 0 or more.");
        this.bufferWidth = bufferWidth;
        return this;
    }

    /** How long a body stays on a node before a border can hand it off again. The default is 500 ms. */
    public WorldRules minimumStay(Duration stay) {
        DefinitionException.unless(!stay.isNegative(), "The minimum stay is negative. Make it 0 or more.");
        minimumStayMs = stay.toMillis();
        return this;
    }

    WorldSpec build() {
        double buffer = bufferWidth == null ? Math.min(4, cellSize / 4) : bufferWidth;
        DefinitionException.unless(
                spaces.stream()
                                .mapToDouble(space ->
                                        Math.ceil(space.width() / cellSize) * Math.ceil(space.height() / cellSize))
                                .sum()
                        <= MAX_CELLS,
                "The world has more than " + MAX_CELLS + " cells. Raise cellSize.");
        DefinitionException.unless(
                buffer <= cellSize / 2,
                "The buffer width (" + buffer + ") is over half of the cell size (" + cellSize
                        + "), so a body could cross a cell without a handoff. Lower bufferWidth or raise cellSize.");
        return new WorldSpec(List.copyOf(spaces), cellSize, viewRadius, buffer, minimumStayMs, rewindMs);
    }

    /**
     * These rules, as the engine reads them.
     *
     * @param spaces the main one first
     */
    @ApiStatus.Internal
    public record WorldSpec(
            List<Space> spaces,
            double cellSize,
            double viewRadius,
            double bufferWidth,
            long minimumStayMs,
            long rewindMs) {
        /** No coordinate is larger than this, so that hundredths fit in 32 bits. */
        public static final double MAX_COORDINATE = 10_000_000;

        /** One map, from (0, 0) to (width, height). */
        public record Space(String name, double width, double height, Terrain terrain) {
            /** The rule by which bodies move and see in it. */
            public dev.seamline.api.Space walls() {
                return new dev.seamline.api.Space(width, height, terrain);
            }
        }
    }
}
