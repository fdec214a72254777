package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Standing;
import dev.seamline.core.feature.match.Replay;
import dev.seamline.testkit.Sandbox.Chest;
import dev.seamline.testkit.Sandbox.Count;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.sim.Cluster;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** Features that each have a spawn handler or a tick handler on one kind. */
class SeveralHooksTest {
    @SuppressWarnings("ArrayRecordComponent")
    record Duel(int[] seats) {}

    record Rolls(List<Integer> all) {}

    @SuppressWarnings("ArrayRecordComponent")
    record Board(int[] squares) {}

    @SimulatedTest
    void twoTickHandlersMayPayTheSameGoods(Simulation sim) {
        TestClient ada = sim.start(Builds.with(
                        (rules, heroes) -> heroes.onTick(hero -> hero.wallet().grant("coin", 1))
                                .onTick(hero -> hero.wallet().grant("coin", 1))))
                .connect("ada");
        sim.skip(Duration.ofSeconds(1));

        assertThat(ada.balance("coin")).isPositive().isEven();
    }

    @SimulatedTest
    void spawnHandlersTakeEffectOnceAndTogetherWithoutThoseThatReject(Simulation sim) {
        AtomicBoolean broken = new AtomicBoolean(true);
        sim.expectFailures(failure -> "On purpose.".equals(failure.cause().getMessage()));
        TestClient ada = sim.start(Builds.with((rules, heroes) -> heroes.onSpawn(
                                hero -> hero.wallet().grant("first", 1))
                        .onSpawn(hero -> {
                            hero.wallet().grant("second", 1);
                            hero.reject("No.");
                        })
                        .onSpawn(hero -> {
                            hero.wallet().grant("third", 1);
                            if (broken.get()) {
                                throw new IllegalStateException("On purpose.");
                            }
                        })))
                .connect("ada");
        assertThat(ada.status().balances()).isEmpty();

        broken.set(false);
        sim.skip(Duration.ofSeconds(10));

        assertThat(Stream.of("first", "second", "third")).map(ada::balance).containsExactly(1L, 0L, 1L);
    }

    @SimulatedTest
    void aTickHandlerOutlastsAnothersRejectionAndDoesNotRunAfterADespawn(Simulation sim) {
        TestClient ada = sim.start(Builds.with((rules, heroes) -> {
                    heroes.onAction(Go.class, (hero, go) -> hero.spawn(new Chest()));
                    rules.entity(Chest.class)
                            .component(new Count(0))
                            .onTick(chest -> chest.reject("No."))
                            .onTick(chest -> {
                                chest.put(new Count(chest.get(Count.class).n() + 1));
                                if (chest.get(Count.class).n() > 3) {
                                    chest.despawn(EntityId.player("ada"));
                                }
                            })
                            .onTick(chest -> chest.wallet().grant("coin", 1));
                }))
                .connect("ada");

        ada.act(new Go());
        sim.skip(Duration.ofSeconds(2));

        assertThat(ada.balance("coin")).isEqualTo(3);
    }

    @SimulatedTest
    void aRecordedMatchReplaysWithItsComponentsAndEachOfItsHandlers(Simulation sim) {
        Game game = Builds.with((rules, heroes) -> {
            heroes.onAction(Go.class, (hero, go) -> hero.spawn(new Duel(new int[] {3})));
            rules.match(Duel.class)
                    .recorded()
                    .component(new Rolls(List.of()))
                    .component(new Board(new int[] {1, 2}))
                    .onSpawn(duel -> duel.reject("No."))
                    .onSpawn(duel -> duel.get(Rolls.class).all().add(1_000))
                    .onTick(duel ->
                            duel.get(Rolls.class).all().add(duel.random().nextInt(6)))
                    .onTick(duel -> {
                        List<Integer> rolls = duel.get(Rolls.class).all();
                        duel.require(rolls.size() > 250, "Not yet.");
                        long sum = rolls.stream().mapToLong(roll -> roll).sum();
                        duel.settle(List.of(new Standing(EntityId.player("ada"), "win", sum, Goods.NONE)));
                    });
        });
        sim.start(game).connect("ada").act(new Go());
        sim.skip(Duration.ofSeconds(8));
        EntityId duel = sim.stored().entities("Duel").get(0);
        sim.ownerOf(duel).crash();

        sim.await("the duel is over", () -> !sim.stored().results().isEmpty());

        Replay.Finding finding = Replay.of(
                Cluster.rulesOf(game),
                sim.stored().results().get(0),
                sim.store().rows().pages(duel));
        assertThat(finding).isEqualTo(new Replay.Finding(252, 0, null));
    }
}
