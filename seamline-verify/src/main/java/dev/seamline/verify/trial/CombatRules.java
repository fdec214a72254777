package dev.seamline.verify.trial;

import static dev.seamline.verify.trial.TrialGame.COIN;

import dev.seamline.api.Attack;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.KindRules;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.verify.trial.Marks.Kind;
import java.time.Duration;
import java.util.Optional;
import java.util.function.BiConsumer;

/** The trial's attacks, and its ephemeral entities. */
final class CombatRules {
    static final double RADIUS = 3;

    /** A swing is repeated only this soon, which is within the smallest hit window that a run draws. */
    private static final int REPEAT_MS = 150;

    private static final double GRAZE_STEP = 0.2;

    /** A hit that must land once or come back. */
    record Blow(String tag) {}

    /** A hit that is sent again and again, and may land on each target once. */
    record Cut(String tag) {}

    record Again(String tag, long firstMs) {}

    record Goblin(int hp) {}

    record Arrow(String tag, EntityId shooter, double dx, double dy) {}

    record Flash() {}

    private CombatRules() {}

    static void define(Rules rules, PlayerRules<TrialGame.Hero> heroes) {
        takeHits(heroes.radius(RADIUS), (hero, attacker) -> {
                    if (hero.random().nextInt(3) == 0) {
                        hero.newLife();
                    }
                })
                .onReturned(Blow.class, (hero, blow, delivery) -> Marks.leave(hero, Kind.PAID, blow.tag()))
                .onTimer(Again.class, (hero, again) -> {
                    if (Math.abs(hero.now().toEpochMilli() - again.firstMs()) <= REPEAT_MS) {
                        cut(hero, again.tag());
                    }
                });
        takeHits(
                        EntityKinds.takeParcels(rules.ephemeral(Goblin.class, 4), (goblin, parcel, delivery) -> {}),
                        CombatRules::wound)
                .radius(RADIUS)
                .onTick(goblin -> goblin.move(goblin.now().getEpochSecond() % 4 < 2 ? 1 : -1, 0, 5))
                .spawner(
                        1,
                        Duration.ofSeconds(2),
                        place -> Optional.of(new Goblin(2))
                                .filter(goblin ->
                                        place.y() < TrialGame.CELL_SIZE && place.x() < 2 * TrialGame.CELL_SIZE));
        EntityKinds.takeParcels(rules.ephemeral(Arrow.class, 4), (arrow, parcel, delivery) -> {})
                .onTick(arrow -> {
                    Arrow state = arrow.state();
                    Attack attack = arrow.attack(new Cut(state.tag())).sparing(state.shooter());
                    Position from = arrow.position();
                    Attack.Flight flight = attack.fly(state.dx(), state.dy(), 0, 40);
                    JumpRules.checkWall(arrow, from);
                    if (flight != Attack.Flight.FLYING) {
                        arrow.despawn();
                    }
                });
    }

    private static <S extends Record, E extends Entity<S>, K extends KindRules<S, E, K>> K takeHits(
            K kind, BiConsumer<E, EntityId> then) {
        return kind.onHit(Blow.class, (target, blow, delivery) -> {
                    Marks.leave(target, Kind.PAID, blow.tag());
                    then.accept(target, delivery.sender());
                })
                .onHit(
                        Cut.class,
                        (target, cut, delivery) -> Marks.leave(target, Kind.CONTACT, cut.tag() + " on " + target.id()));
    }

    private static void wound(Entity<Goblin> goblin, EntityId attacker) {
        goblin.set(new Goblin(goblin.state().hp() - 1));
        if (goblin.state().hp() == 0) {
            Marks.leave(goblin, Kind.CONTACT, "the death of " + goblin.id());
            goblin.wallet().grant(COIN, 1);
            goblin.give(attacker, Goods.of(COIN, 1));
            goblin.despawn();
        }
    }

    static void shoot(Entity<?> shooter, TrialMessages.Shoot shoot) {
        String tag = "hit " + shoot.tag();
        shooter.signal(new Flash());
        shooter.attack(new Blow(tag))
                .ray(shoot.dx(), shoot.dy(), 0, 20)
                .ifPresent(target -> Marks.leave(shooter, Kind.OWED, tag));
    }

    static void swing(Entity<?> fighter, TrialMessages.Swing swing) {
        cut(fighter, swing.tag());
        graze(fighter, swing.tag());
        fighter.after(Duration.ZERO, new Again(swing.tag(), fighter.now().toEpochMilli()));
    }

    private static void cut(Entity<?> fighter, String tag) {
        Attack attack = fighter.attack(tag, new Cut(tag));
        attack.area(attack.origin(), 8);
    }

    /** Barely reaches each body around, so that it misses one whose place the attacker's node had to guess. */
    private static void graze(Entity<?> fighter, String tag) {
        Attack attack = fighter.attack(new Cut("graze " + tag));
        for (int step = 1; step * GRAZE_STEP < TrialGame.CELL_SIZE; step++) {
            attack.area(attack.origin(), step * GRAZE_STEP).forEach(attack::sparing);
        }
    }

    static void loose(Entity<?> archer, TrialMessages.Loose loose) {
        archer.spawnEphemeral(
                new Arrow(loose.tag(), archer.id(), loose.dx(), loose.dy()),
                archer.position().plus(loose.dx(), loose.dy(), 0));
    }
}
