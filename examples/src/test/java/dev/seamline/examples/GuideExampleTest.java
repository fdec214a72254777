package dev.seamline.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Standing;
import dev.seamline.testkit.SimulatedTest;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import java.time.Duration;
import java.util.List;

/** Compiles and runs the examples of docs/game-api.md. */
class GuideExampleTest {
    record Hero(int hp, int maxHp) {}

    record Drop(long coins) {}

    record Open(EntityId chest) {}

    record Dropped(EntityId chest) {}

    record Chest(EntityId owner) {}

    record Lift() {}

    record Rot() {}

    record TooLate() {}

    record Race(List<EntityId> runners) {}

    record Enter() {}

    private static final Game GAME = Game.define("guide", rules -> {
        rules.world(100, 100);
        var heroes = rules.player(Hero.class, id -> new Hero(10, 10));

        heroes.onAction(Drop.class, (hero, drop) -> {
            EntityId chest = hero.spawn(new Chest(hero.id()), hero.position());
            hero.give(chest, Goods.of("coin", drop.coins()));
            hero.reply(new Dropped(chest));
        });
        heroes.onAction(Open.class, (hero, open) -> hero.send(open.chest(), new Lift()));
        heroes.onReturned(Lift.class, (hero, lift, delivery) -> hero.emit(new TooLate()));

        rules.entity(Chest.class)
                .onSpawn(chest -> chest.after(Duration.ofMinutes(5), new Rot()))
                .onTimer(Rot.class, (chest, rot) -> chest.despawn(chest.state().owner()))
                .onMessage(Lift.class, (chest, lift, delivery) -> chest.despawn(delivery.sender()));

        heroes.onAction(Enter.class, (hero, enter) -> hero.spawn(new Race(List.of(hero.id()))));
        rules.match(Race.class).onTick(race -> {
            if (race.elapsedTicks() >= 100) {
                EntityId winner = race.state().runners().get(0);
                race.finish(List.of(new Standing(winner, "win", 1, Goods.of("coin", 10))));
            }
        });
    });

    @SimulatedTest(seeds = 5)
    void ofTwoTakersOneGetsTheCoinsAndTheOtherIsTold(Simulation sim) {
        TestClient ada = sim.start(GAME).connect("ada");
        List<TestClient> takers = List.of(sim.connect("bob"), sim.connect("eve"));
        ada.act(new Enter());
        sim.await("ada has won", () -> ada.balance("coin") == 10);
        EntityId chest = ada.act(new Drop(10)).result(Dropped.class).chest();

        takers.forEach(taker -> taker.send(new Open(chest)));
        sim.settle();

        assertThat(takers)
                .map(taker -> taker.balance("coin") + " coins, "
                        + taker.events(TooLate.class).size() + " notices")
                .containsExactlyInAnyOrder("10 coins, 0 notices", "0 coins, 1 notices");
    }
}
