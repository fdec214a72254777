package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.api.Standing;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** One handler deals with ten thousand players, items or timers, under the default limits. */
class CrowdsTest {
    private static final int MANY = 10_000;
    private static final EntityId BOB = EntityId.player("bob");

    record Hero(int rings) {}

    record Boss(Map<EntityId, Long> damage) {}

    record Royale() {}

    record Chest(EntityId heir) {}

    record Gem(int carats) {}

    record Slay() {}

    record Host() {}

    record Join(EntityId match) {}

    record End() {}

    record Mine() {}

    record Give() {}

    record Bequeath() {}

    record Melt() {}

    record Plant() {}

    record Ring(int number) {}

    private static final Game GAME = Game.define("crowds", rules -> {
        rules.record(Gem.class);
        rules.entity(Boss.class).onSpawn(boss -> {
            boss.wallet().grant("gold", MANY);
            boss.state().damage().keySet().forEach(player -> boss.award(player, Goods.of("gold", 1)));
            boss.despawn();
        });
        rules.entity(Chest.class)
                .onMessage(
                        End.class, (chest, end) -> chest.despawn(chest.state().heir()));
        rules.match(Royale.class)
                .onMessage(Join.class, (match, join) -> match.wallet().grant("cheer", 1))
                .onMessage(
                        End.class,
                        (match, end) -> match.finish(match.players().stream()
                                .map(player -> new Standing(player, "win", 1, Goods.of("cup", 1)))
                                .toList()));
        rules.player(Hero.class, id -> new Hero(0))
                .onAction(Slay.class, (me, slay) -> me.spawn(new Boss(crowd(n -> 7L))))
                .onAction(Host.class, (me, host) -> {
                    Map<EntityId, Goods> fees =
                            crowd(n -> Goods.item(me.wallet().mint(new Gem(n))));
                    me.reply(new Join(me.spawnMatch(new Royale(), fees)));
                })
                .onAction(Join.class, (me, join) -> me.send(join.match(), join))
                .onAction(Chest.class, (me, match) -> me.send(match.heir(), new End()))
                .onAction(
                        Mine.class,
                        (me, mine) -> IntStream.range(0, MANY)
                                .forEach(n -> me.wallet().mint(new Gem(n))))
                .onAction(Give.class, (me, give) -> me.give(BOB, gems(me)))
                .onAction(Bequeath.class, (me, all) -> me.send(me.spawn(new Chest(BOB)), new End(), gems(me)))
                .onAction(Melt.class, (me, melt) -> gems(me).amounts().forEach(me.wallet()::spend))
                .onAction(
                        Plant.class,
                        (me, plant) -> IntStream.range(0, MANY)
                                .forEach(n -> me.after(Duration.ofSeconds(5 - n % 2), new Ring(n))))
                .onTimer(Ring.class, (me, ring) -> {
                    int rings = me.state().rings();
                    // Those that were due first come first, each in the order in which they were set.
                    me.require(ring.number() == (rings < MANY / 2 ? 2 * rings + 1 : 2 * rings - MANY), "Out of order.");
                    me.set(new Hero(rings + 1));
                });
    });

    private static <V> Map<EntityId, V> crowd(IntFunction<V> value) {
        return IntStream.range(0, MANY).boxed().collect(Collectors.toMap(n -> EntityId.player("p" + n), value::apply));
    }

    private static Goods gems(Player<Hero> me) {
        return me.wallet().items(Gem.class).keySet().stream().map(Goods::item).reduce(Goods.NONE, Goods::and);
    }

    private static void apply(TestClient client, Record action) {
        assertThat(client.act(action).outcome()).as("%s", action).isEqualTo(Outcome.APPLIED);
    }

    @SimulatedTest(seeds = 1)
    void aBossAwardsEachContributorAndNoBatchWakesThemAll(Simulation sim) {
        TestClient online = sim.start(GAME, 2, 1).connect("p7");
        CommitMeter meter = new CommitMeter(sim);

        apply(sim.connect("ada"), new Slay());

        sim.await("the online one is paid", () -> online.balance("gold") == 1);
        sim.settle();
        assertThat(sim.stored().entities("player")).hasSize(MANY + 1);
        assertThat(sim.connect("p9999").balance("gold")).isEqualTo(1);
        assertThat(meter.mostClaims).isLessThanOrEqualTo(Limit.BATCH_ROWS.byDefault());
    }

    @SimulatedTest(seeds = 1)
    void aMatchPaysEachEntrantAndItsChangesDoNotRewriteThem(Simulation sim) {
        TestClient ada = sim.start(GAME, 2, 1).connect("ada");
        Join join = ada.act(new Host()).result(Join.class);
        CommitMeter meter = new CommitMeter(sim);

        apply(ada, join);
        sim.await("the match has it", () -> sim.stored().supply("cheer") == 1);
        assertThat(meter.chars).isLessThan(5_000);

        apply(ada, new Chest(join.match()));
        sim.await("it is settled", () -> !sim.stored().results().isEmpty());
        assertThat(sim.stored().supply("cup")).isEqualTo(MANY);
        TestClient winner = sim.connect("p9999");
        sim.await("a winner has its cup", () -> winner.balance("cup") == 1);
    }

    @SimulatedTest(seeds = 1)
    void itemsAreGivenInheritedAndBurnedInOneGo(Simulation sim) {
        TestClient ada = sim.start(GAME, 2, 1).connect("ada");
        TestClient bob = sim.connect("bob");
        for (Record way : List.of(new Give(), new Bequeath())) {
            apply(ada, new Mine());
            assertThat(ada.status().items(Gem.class))
                    .as("no answer overtakes its status")
                    .hasSize(MANY);

            apply(ada, way);
            assertThat(ada.status().balances()).isEmpty();
            sim.await("Bob has them", () -> bob.status().balances().size() == MANY);
            assertThat(bob.status().items(Gem.class).values()).contains(new Gem(0), new Gem(MANY - 1));

            apply(bob, new Melt());
            assertThat(bob.status().balances()).isEmpty();
        }
    }

    @SimulatedTest(seeds = 1)
    void timersFireInOrderAfterAFailover(Simulation sim) {
        TestClient ada = sim.start(GAME, 2, 1).connect("ada");
        apply(ada, new Plant());

        sim.ownerOf(ada.id()).crash();

        sim.await("all have rung", () -> ada.status().state(Hero.class).rings() == MANY);
    }
}
