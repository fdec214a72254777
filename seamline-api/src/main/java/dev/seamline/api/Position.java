package dev.seamline.api;

import com.fasterxml.jackson.annotation.JsonInclude;
import org.jspecify.annotations.Nullable;

/**
 * A point in a space. Cells divide x and y; z is the height.
 *
 * @param space empty for the main one
 */
public record Position(
        double x,
        double y,
        double z,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) String space) {
    public Position(double x, double y, double z, @Nullable String space) {
        if (!Double.isFinite(x) || !Double.isFinite(y) || !Double.isFinite(z)) {
            throw new InvalidValueException(
                    "A position must be finite, but is " + x + ", " + y + ", " + z + ".", x + y + z);
        }
        this.x = x;
        this.y = y;
        this.z = z;
        this.space = space == null ? "" : space;
    }

    /** A point on the ground of the main space. */
    public static Position of(double x, double y) {
        return new Position(x, y, 0, "");
    }

    /** The same coordinates in another space. */
    public Position in(String otherSpace) {
        return new Position(x, y, z, otherSpace);
    }

    public Position plus(double dx, double dy, double dz) {
        return new Position(x + dx, y + dy, z + dz, space);
    }

    /** The point that is a share of the way from here to another. */
    public Position towards(Position other, double share) {
        return plus((other.x - x) * share, (other.y - y) * share, (other.z - z) * share);
    }

    /** The distance, which is infinite to a point in another space. */
    public double distanceTo(Position other) {
        double dx = x - other.x;
        double dy = y - other.y;
        double dz = z - other.z;
        return space.equals(other.space) ? Math.sqrt(dx * dx + dy * dy + dz * dz) : Double.POSITIVE_INFINITY;
    }
}
