package dev.seamline.core.engine.handler;

import dev.seamline.api.Attack;
import dev.seamline.api.EntityId;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Position;
import dev.seamline.core.engine.combat.HitClaim;
import dev.seamline.core.engine.combat.HitShape;
import dev.seamline.core.engine.combat.Targeting;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Stored;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An attack, as a handler sees it. */
final class AttackContext implements Attack {
    /** How far before a wall a shot or a flight ends. */
    private static final double WALL_GAP = 0.02;

    private record Landed(EntityId target, int contact) {}

    private final EntityContext<?> attacker;
    private final Transaction transaction;
    private final @Nullable String name;
    private final Class<?> hitType;
    private final Stored hit;
    private final Set<EntityId> spared = new HashSet<>();
    private final Set<Landed> landed = new HashSet<>();
    private final boolean inWorld;
    private int contact;

    /** Only an attack with a name can be repeated by a later handler. */
    AttackContext(EntityContext<?> attacker, @Nullable String name, Record hit) {
        this.attacker = attacker;
        this.name = name;
        transaction = attacker.transaction;
        hitType = hit.getClass();
        if (!attacker.env.rules().isHit(hitType)) {
            throw new IllegalArgumentException(
                    "No kind can be hit by " + hitType.getSimpleName() + ". Add .onHit to one.");
        }
        this.hit = attacker.stored(hit);
        spared.add(attacker.id());
        transaction.attackOrigin.requireReady();
        inWorld = attacker.hasSurroundings();
    }

    @Override
    public Attack contact(int number) {
        contact = number;
        return this;
    }

    @Override
    public Attack sparing(EntityId entity) {
        spared.add(entity);
        return this;
    }

    @Override
    public Position origin() {
        Position now = attacker.position();
        return transaction.attackOrigin.origin() == null || transaction.jumped
                ? now
                : transaction.attackOrigin.origin();
    }

    @Override
    public Optional<EntityId> ray(double dx, double dy, double dz, double range) {
        Position from = origin();
        return Optional.ofNullable(hitFirst(from, freeEnd(from, ahead(from, dx, dy, dz, range))))
                .map(Targeting.Touch::target);
    }

    @Override
    public List<EntityId> area(Position center, double radius) {
        InvalidValueException.requirePresent("A position", center);
        attacker.requireInView(radius);
        attacker.requireInView(origin().distanceTo(center) + radius);
        HitShape shape = new HitShape(center, center, radius);
        List<Targeting.Touch> touches = touches(shape)
                .filter(touch -> attacker.isInSight(center, touch.at()))
                .toList();
        touches.forEach(touch -> send(touch, shape));
        return touches.stream().map(Targeting.Touch::target).toList();
    }

    @Override
    public Flight fly(double dx, double dy, double dz, double speed) {
        Position from = attacker.position();
        Position aim = ahead(from, dx, dy, dz, speed * (double) transaction.stepMs / 1000);
        Position free = freeEnd(from, aim);
        Position inRange = attacker.reachable(free);
        // The edge of a space or a range bends the way, perhaps into a wall.
        Position end = inRange.equals(free) ? free : freeEnd(from, inRange);
        if (!attacker.isInSight(from, end)) {
            end = from;
        }
        Targeting.Touch touch = hitFirst(from, end);
        attacker.step(touch == null ? end : from.towards(end, touch.share()), dx, dy);
        if (touch != null) {
            return Flight.HIT;
        }
        return end.equals(aim) && !aim.equals(from) ? Flight.FLYING : Flight.STOPPED;
    }

    private Position ahead(Position from, double dx, double dy, double dz, double distance) {
        attacker.requireInView(distance);
        double length = Math.hypot(Math.hypot(dx, dy), dz);

        return length == 0 ? from : from.plus(dx / length * distance, dy / length * distance, dz / length * distance);
    }

    private Position freeEnd(Position from, Position to) {
        double share = attacker.grid().spaceOf(from).terrain().freeShare(from, to);
        return share >= 1
                ? to
                : from.towards(to, Math.max(0, share - WALL_GAP / Math.max(WALL_GAP, from.distanceTo(to))));
    }

    private Targeting.@Nullable Touch hitFirst(Position from, Position to) {
        HitShape shape = new HitShape(from, to, 0);
        Targeting.Touch first = touches(shape)
                // A line that has left the space has passed no wall, but may have gone round one.
                .filter(touch -> touch.share() == 0 || attacker.isInSight(from, from.towards(to, touch.share())))
                .findFirst()
                .orElse(null);
        if (first != null) {
            send(first, shape);
        }
        return first;
    }

    private Stream<Targeting.Touch> touches(HitShape shape) {
        if (!inWorld) {
            return Stream.empty();
        }
        return Targeting.touches(attacker.env, transaction.scene, shape, hitType, transaction.attackOrigin.baseMs())
                .stream()
                .filter(touch -> !spared.contains(touch.target()));
    }

    private void send(Targeting.Touch touch, HitShape shape) {
        transaction.count(1);
        if (landed.add(new Landed(touch.target(), contact))) {
            long named = name == null ? 0 : Digest.of(attacker.id().text(), contact + ":" + name) | 1;
            HitClaim claim = new HitClaim(named, transaction.nowMs, touch.baseMs(), touch.life(), shape);
            transaction.send(Envelope.delivery(touch.target(), hit, claim));
        }
    }
}
