package dev.seamline.testkit;

import dev.seamline.api.Attack;
import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.api.Terrain;
import dev.seamline.api.TileGrid;
import dev.seamline.client.ClientListener;
import dev.seamline.client.ClientOptions;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.store.Batch;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** A shooting range for tests. As in the village, three servers each get a column of cells; a wall stands in the south. */
final class Range {
    static final String BOUNTY = "bounty";
    static final double SPEED = 10;
    static final double RADIUS = 0.5;

    record Fighter(int hp) {}

    record Walk(double dx, double dy) {}

    record Leap(Position to) {}

    record Shoot(double dx, double dy, int damage) {}

    record Blast(Position center, double radius) {}

    record Swing(String name, int contact) {}

    record Loose(double dx, double dy) {}

    record Look(double radius) {}

    record Wave() {}

    record Damage(int points, EntityId by) {}

    record Struck(List<EntityId> targets) {}

    record Seen(List<String> bodies) {}

    record Refused() {}

    record Goblin(int hp) {}

    record Arrow(EntityId shooter, double dx, double dy) {}

    private Range() {}

    /** A game with goblins in the first cell, or without any. */
    static Game game(int goblins) {
        return Game.define("range", rules -> {
            rules.logoutDelay(Duration.ofSeconds(3))
                    .world(60, 60)
                    .cellSize(20)
                    .bufferWidth(2)
                    .viewRadius(25)
                    .rewindLimit(Duration.ofSeconds(2))
                    .terrain(TileGrid.of(10, "\n\n\n\n\n.#"))
                    .space("cave", 20, 20, Terrain.OPEN);
            defineFighters(rules);
            rules.ephemeral(Goblin.class, 5)
                    .view(goblin -> goblin)
                    .spawner(
                            goblins,
                            Duration.ofSeconds(5),
                            place -> Optional.of(new Goblin(2))
                                    .filter(goblin -> place.space().isEmpty() && place.x() < 20 && place.y() < 20))
                    .onTick(goblin -> goblin.move(1, 0, 5))
                    .onHit(Damage.class, (goblin, damage, delivery) -> {
                        goblin.set(new Goblin(goblin.state().hp() - damage.points()));
                        if (goblin.state().hp() <= 0) {
                            payBounty(goblin, damage);
                            goblin.despawn();
                        }
                    });
            rules.ephemeral(Arrow.class, 20).onTick(arrow -> {
                Arrow flight = arrow.state();
                Attack attack = arrow.attack(new Damage(1, flight.shooter())).sparing(flight.shooter());
                if (attack.fly(flight.dx(), flight.dy(), 0, 60) != Attack.Flight.FLYING) {
                    arrow.despawn();
                }
            });
        });
    }

    private static void defineFighters(Rules rules) {
        rules.player(Fighter.class, id -> new Fighter(1_000))
                .view(fighter -> fighter)
                .onConnect(me -> me.wallet().grant("login", 1))
                .onDisconnect(me -> me.wallet().grant("logout", 1))
                .onInput(Walk.class, (me, walk) -> me.move(walk.dx(), walk.dy(), SPEED))
                .onInput(Wave.class, Entity::signal)
                .onAction(Leap.class, (me, leap) -> me.moveTo(leap.to()))
                .onAction(
                        Shoot.class,
                        (me, shoot) -> me.reply(new Struck(
                                me
                                        .attack(new Damage(shoot.damage(), me.id()))
                                        .ray(shoot.dx(), shoot.dy(), 0, 25)
                                        .stream()
                                        .toList())))
                .onAction(
                        Blast.class,
                        (me, blast) -> me.reply(
                                new Struck(me.attack(new Damage(1, me.id())).area(blast.center(), blast.radius()))))
                .onAction(
                        Swing.class,
                        (me, swing) -> me.attack(swing.name(), new Damage(1, me.id()))
                                .contact(swing.contact())
                                .area(me.position(), 12))
                .onAction(
                        Loose.class,
                        (me, loose) -> me.spawnEphemeral(new Arrow(me.id(), loose.dx(), loose.dy()), me.position()))
                .onAction(
                        Look.class,
                        (me, look) -> me.reply(new Seen(me.nearby(look.radius()).stream()
                                .map(ghost -> ghost.id().name() + " "
                                        + ghost.view(Fighter.class).hp() + " " + me.canSee(ghost.position()))
                                .toList())))
                .onReturned(Damage.class, (me, damage, delivery) -> me.emit(new Refused()))
                .onHit(Damage.class, (me, damage, delivery) -> {
                    me.wallet().grant("scar", 1);
                    me.set(new Fighter(me.state().hp() - damage.points()));
                    if (me.state().hp() <= 0) {
                        payBounty(me, damage);
                        me.set(new Fighter(1_000));
                        me.newLife();
                    }
                });
    }

    private static void payBounty(Entity<?> victim, Damage damage) {
        victim.wallet().grant(BOUNTY, 1);
        victim.give(damage.by(), Goods.of(BOUNTY, 1));
    }

    /** A player who stands at a place, and whose gateway is on the last server. */
    static TestClient at(Simulation sim, String name, double x, double y) {
        return at(sim, sim.client(name, new ClientListener() {}), x, y);
    }

    static TestClient at(Simulation sim, TestClient client, double x, double y) {
        client.options(options -> options.withChecking(ClientOptions.Checking.RESEND))
                .through(HandoffGame.serverAt(sim, Position.of(59, 59)))
                .start()
                .act(new Leap(Position.of(x, y)));
        sim.skip(Duration.ofMillis(1_200));
        return client;
    }

    static long scars(Simulation sim, TestClient client) {
        return sim.stored().balance(client.id(), "scar");
    }

    static Predicate<Batch> sendingAHit() {
        return batch -> batch.writes().sent().stream().anyMatch(message -> Envelope.in(message) != null);
    }
}
