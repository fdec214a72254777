package dev.seamline.api.spec;

import dev.seamline.api.Terrain;
import java.util.List;

/**
 * See {@link dev.seamline.api.WorldRules}.
 *
 * @param spaces the main one first
 */
public record WorldSpec(
        List<Space> spaces, double cellSize, double viewRadius, double bufferWidth, long minimumStayMs, long rewindMs) {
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
