package dev.seamline.core.engine.combat;

import dev.seamline.api.Position;
import dev.seamline.protocol.Pose;

/** The points within a radius of a line: a ray has no radius, and an area no length. */
public record HitShape(Position from, Position to, double radius) {
    /** The share of the line at which it first touches a ball, or a negative number if it never does. */
    double firstTouch(Pose ball, double ballRadius) {
        double x = ball.x() - from.x();
        double y = ball.y() - from.y();
        double z = ball.z() - from.z();
        double reach = radius + ballRadius;
        double outside = x * x + y * y + z * z - reach * reach;
        if (outside <= 0) {
            return 0;
        }
        double dx = to.x() - from.x();
        double dy = to.y() - from.y();
        double dz = to.z() - from.z();
        double squaredLength = dx * dx + dy * dy + dz * dz;
        double along = x * dx + y * dy + z * dz;
        double discriminant = along * along - squaredLength * outside;
        if (along <= 0 || discriminant < 0) {
            return -1;
        }
        double share = (along - Math.sqrt(discriminant)) / squaredLength;
        return share <= 1 ? share : -1;
    }
}
