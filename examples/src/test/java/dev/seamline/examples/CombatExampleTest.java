package dev.seamline.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Attack;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.protocol.Body;
import dev.seamline.testkit.SimulatedTest;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import java.time.Duration;
import java.util.Optional;

/** Compiles and runs the example of docs/world.md. */
class CombatExampleTest {
    record Hero() {}

    record Shoot(double dx, double dy) {}

    record Loose(double dx, double dy) {}

    record Wound(int points, EntityId by) {}

    record Goblin(int hp) {}

    record Arrow(EntityId archer, double dx, double dy) {}

    private static final Game GAME = Game.define("hunt", rules -> {
        rules.world(20, 20).cellSize(20);
        var heroes = rules.player(Hero.class, id -> new Hero());

        heroes.onAction(Shoot.class, (hero, shoot) -> {
            hero.attack(new Wound(3, hero.id())).ray(shoot.dx(), shoot.dy(), 0, 30);
        });
        heroes.onAction(Loose.class, (hero, loose) -> {
            hero.spawnEphemeral(new Arrow(hero.id(), loose.dx(), loose.dy()), hero.position());
        });

        rules.ephemeral(Arrow.class, /* range= */ 30).onTick(arrow -> {
            Arrow it = arrow.state();
            Attack attack = arrow.attack(new Wound(5, it.archer())).sparing(it.archer());
            if (attack.fly(it.dx(), it.dy(), 0, /* speed= */ 40) != Attack.Flight.FLYING) {
                arrow.despawn();
            }
        });

        rules.ephemeral(Goblin.class, /* range= */ 10)
                .spawner(/* perCell= */ 1, Duration.ofSeconds(30), place -> Optional.of(new Goblin(8)))
                .onHit(Wound.class, (goblin, wound, delivery) -> {
                    goblin.set(new Goblin(goblin.state().hp() - wound.points()));
                    if (goblin.state().hp() <= 0) {
                        goblin.wallet().grant("coin", 2);
                        goblin.give(wound.by(), Goods.of("coin", 2));
                        goblin.despawn();
                    }
                });
    });

    record Wolf() {}

    @SimulatedTest
    void aWolfRoamsWhileAPlayerIsNear(Simulation sim) {
        Game game = Game.define("den", rules -> {
            rules.world(20, 20).cellSize(20);
            rules.player(Hero.class, id -> new Hero())
                    .onConnect(hero -> hero.spawnEphemeral(new Wolf(), hero.position()));

            rules.ephemeral(Wolf.class, /* range= */ 10)
                    .sleepsWithoutPlayers()
                    .onTick(wolf -> wolf.move(
                            wolf.random().nextDouble(-1, 1), wolf.random().nextDouble(-1, 1), 2));
        });
        TestClient ada = sim.start(game).connect("ada");
        sim.skip(Duration.ofSeconds(10));
        Body before = ada.snapshot().others().get(0);

        sim.skip(Duration.ofSeconds(1));

        Body after = ada.snapshot().others().get(0);
        assertThat(Math.hypot(after.x() - before.x(), after.y() - before.y())).isPositive();
    }

    @SimulatedTest(seeds = 5)
    void aShotAndAnArrowKillAGoblin(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        sim.await("a goblin is in view", () -> !ada.snapshot().others().isEmpty());
        Body goblin = ada.snapshot().others().get(0);

        ada.act(new Shoot(goblin.x() - 10, goblin.y() - 10));
        ada.act(new Loose(goblin.x() - 10, goblin.y() - 10));
        sim.skip(Duration.ofSeconds(1));

        assertThat(ada.balance("coin")).isEqualTo(2);
    }
}
