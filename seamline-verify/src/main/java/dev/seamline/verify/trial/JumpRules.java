package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.api.Terrain;
import dev.seamline.api.TileGrid;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Pose;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.time.Duration;
import java.util.List;
import java.util.random.RandomGenerator;

/** The trial's jumps and its wall, each with the check that goes with it. */
final class JumpRules {
    /** It parts the cave from edge to edge. */
    static final Terrain WALL = TileGrid.of(4, "..#..\n".repeat(5));

    private static final double WALL_WEST = 8;
    private static final double WALL_EAST = 12;
    private static final double HALF_HOP = 8;
    private static final int HOPS = 16;
    private static final double QUAKE_RADIUS = 6;

    /** A hopper's radius, and what the referee allows beyond it. */
    private static final double HOPPER_REACH = 0.6;

    /** Goes to a point, if that is in sight. */
    record Blink(Position to) {}

    /** Makes a hopper. */
    record Conjure(int x, int y) {}

    /** An area attack that only hoppers feel. It is also the hit. */
    record Quake(Position center) {}

    /** It jumps between two posts, west and east of this point, and is never anywhere else. */
    record Hopper(int x, int y) {
        double distanceToAPost(double fromX, double fromY) {
            return Math.hypot(Math.abs(fromX - x) - HALF_HOP, fromY - y);
        }
    }

    record Hop(int left) {}

    private JumpRules() {}

    static void define(Rules rules) {
        EntityKinds.takeParcels(rules.entity(Hopper.class), (hopper, parcel, delivery) -> {})
                .view(hopper -> hopper)
                .onSpawn(hopper -> hopper.after(Duration.ZERO, new Hop(HOPS)))
                .onTimer(Hop.class, JumpRules::hop)
                .onHit(Quake.class, (hopper, quake, delivery) -> {
                    Position center = quake.center();
                    Marks.wrongIf(
                            hopper.state().distanceToAPost(center.x(), center.y()) > QUAKE_RADIUS + HOPPER_REACH,
                            hopper,
                            Promise.GAME,
                            () -> "it was hit on the line of a jump");
                });
    }

    private static void hop(Entity<Hopper> hopper, Hop hop) {
        if (hop.left() == 0) {
            hopper.despawn();
        } else {
            Hopper posts = hopper.state();
            hopper.moveTo(Position.of(posts.x() + (hop.left() % 2 == 0 ? HALF_HOP : -HALF_HOP), posts.y()));
            hopper.after(Duration.ofMillis(hopper.random().nextInt(50, 300)), new Hop(hop.left() - 1));
        }
    }

    static void conjure(Entity<?> hero, Conjure conjure) {
        hero.spawn(new Hopper(conjure.x(), conjure.y()), Position.of(conjure.x() - HALF_HOP, conjure.y()));
    }

    static void quake(Entity<?> hero, Quake quake) {
        hero.attack(quake).area(quake.center(), QUAKE_RADIUS);
    }

    static void blink(Entity<?> hero, Blink blink) {
        Position from = hero.position();
        hero.require(hero.canSee(blink.to()), "It is out of sight.");
        hero.moveTo(blink.to());
        checkWall(hero, from);
    }

    /** After any move but a leap. A body that a leap has put inside the wall must keep to its half of it. */
    static void checkWall(Entity<?> body, Position from) {
        if (from.space().equals(TrialGame.CAVE)) {
            Position to = body.position();
            double middle = (WALL_WEST + WALL_EAST) / 2;
            Marks.wrongIf(
                    (from.x() < middle) != (to.x() < middle) || (isInWall(to) && !isInWall(from)),
                    body,
                    Promise.GAME,
                    () -> "it went into or through the wall, from x = " + from.x() + " to " + to.x());
        }
    }

    private static boolean isInWall(Position at) {
        return at.x() >= WALL_WEST && at.x() < WALL_EAST;
    }

    /** What is wrong with the bodies that a client draws. */
    static List<Violation> checkDrawn(List<Pose> poses) {
        return poses.stream()
                .filter(pose -> isHopper(pose.body()) && postsOf(pose.body()).distanceToAPost(pose.x(), pose.y()) > 0)
                .map(pose -> new Violation(
                        Promise.GAME, new EntityId(pose.body().id()), "it was drawn on the line of a jump: " + pose))
                .toList();
    }

    /** A player's next stunt, in a world of this side. */
    static Record next(WorldSnapshot seen, double side, RandomGenerator random) {
        if (seen.space().equals(TrialGame.CAVE)) {
            double face = random.nextBoolean() ? WALL_WEST : WALL_EAST;
            double x = face + (random.nextBoolean() ? random.nextInt(-1, 2) * 0.01 : random.nextDouble(-8, 8));
            return new Blink(Position.of(x, random.nextDouble(-5, 25)).in(TrialGame.CAVE));
        }
        for (Body body : seen.others()) {
            if (isHopper(body)) {
                Hopper posts = postsOf(body);
                return new Quake(Position.of(random.nextInt(4) == 0 ? body.x() : posts.x(), posts.y()));
            }
        }
        Body self = seen.self().orElse(null);
        if (self == null || random.nextInt(3) == 0) {
            return new TrialMessages.Leap(
                    Position.of(random.nextDouble(6, 14), random.nextInt(21)).in(TrialGame.CAVE));
        }
        return new Conjure((int) Math.max(HALF_HOP, Math.min(side - HALF_HOP, self.x())), (int) self.y());
    }

    private static boolean isHopper(Body body) {
        return body.id().startsWith("Hopper/") && !body.viewJson().isEmpty();
    }

    private static Hopper postsOf(Body hopper) {
        return Json.LENIENT.readValue(hopper.viewJson(), Hopper.class);
    }
}
