package dev.seamline.client;

import dev.seamline.api.Position;
import dev.seamline.api.Space;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where the player's own body will be once the server has applied the inputs that are on their way. Each snapshot
 * starts it again from the server's position.
 */
public final class Prediction {
    /** A position in the player's space. */
    public record Point(double x, double y, double z) {
        /**
         * Where the server's {@code move} takes a body from here.
         *
         * @param reach the speed times the tick, in seconds
         */
        public Point moved(Space space, double dx, double dy, double reach) {
            Position to = space.move(new Position(x, y, z, ""), dx, dy, reach);
            return new Point(to.x(), to.y(), to.z());
        }
    }

    /** What one input does to the position. It must agree with the game's handler on the server. */
    @FunctionalInterface
    public interface Step<I> {
        Point apply(Point from, I input);
    }

    private final BiFunction<Point, Payload, Point> step;
    private volatile @Nullable Point position;
    private volatile double correction;

    private Prediction(BiFunction<Point, Payload, Point> step) {
        this.step = step;
    }

    /** Predicts the inputs of one type. Others leave the position alone. Give it to one client. */
    public static <I extends Record> Prediction of(Class<I> type, Step<I> step) {
        return new Prediction((from, input) -> input.type().equals(Payload.typeOf(type))
                ? step.apply(from, Json.LENIENT.readValue(input.json(), type))
                : from);
    }

    /** Empty before the first snapshot. */
    public Optional<Point> position() {
        return Optional.ofNullable(position);
    }

    /** How far the newest snapshot moved the predicted position: near 0 while client and server agree. */
    public double correction() {
        return correction;
    }

    void input(Payload input) {
        Point from = position;
        if (from != null) {
            position = step.apply(from, input);
        }
    }

    void reconcile(Body self, List<Payload> unapplied) {
        Point replayed = new Point(self.x(), self.y(), self.z());
        for (Payload input : unapplied) {
            replayed = step.apply(replayed, input);
        }
        Point before = position;
        correction = before == null
                ? 0
                : Math.hypot(
                        Math.hypot(replayed.x() - before.x(), replayed.y() - before.y()), replayed.z() - before.z());
        position = replayed;
    }
}
