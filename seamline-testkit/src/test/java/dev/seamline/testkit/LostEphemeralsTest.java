package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Match;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.api.TileGrid;
import dev.seamline.api.Travel;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.feature.match.Replay;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.store.Batch;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** The hook of a cell or a match whose ephemeral entities are gone. */
class LostEphemeralsTest {
    private static final EntityId CELL = EntityId.of(EntityId.CELL, "0,0");
    private static final TileGrid HALLS = TileGrid.of(2, "....#.....\n".repeat(8));
    private static final Duration FAILOVER = Duration.ofSeconds(6);

    record Hero() {}

    record Enter() {}

    record Swing() {}

    record Wound() {}

    record Dungeon(int bossHp) {}

    record Boss(EntityId dungeon, int hp) {}

    record Hurt(int hpLeft) {}

    /** It counts the runs of its hook, and the ticks at which its guard was missing. */
    record Camp(int losses, int unguardedTicks) {}

    record Guard(String luggage) {}

    record Muster(int guards, int chars) {}

    private static Game dungeon() {
        return Game.define("dungeon", rules -> {
            rules.world(10, 10).cellSize(10);
            rules.player(Hero.class, id -> new Hero())
                    .onAction(
                            Enter.class,
                            (hero, enter) -> hero.spawnMatch(new Dungeon(3), Map.of(hero.id(), Goods.NONE)))
                    .onAction(
                            Swing.class,
                            (hero, swing) -> hero.attack(new Wound()).area(hero.position(), 2));
            rules.match(Dungeon.class)
                    .space(20, 20, HALLS)
                    .recorded()
                    .onSpawn(dungeon -> {
                        dungeon.players().forEach(hero -> dungeon.admit(hero, dungeon.at(2, 2)));
                        spawnBoss(dungeon);
                    })
                    .onEphemeralsLost(dungeon -> spawnBoss(dungeon))
                    .onMessage(Hurt.class, LostEphemeralsTest::hurt);
            rules.ephemeral(Boss.class, 0)
                    .onTick(boss -> boss.nearby(30).stream().findFirst().ifPresent(hero -> {
                        assertThat(boss.moveToward(hero.position(), 20)).isNotEqualTo(Travel.UNREACHABLE);
                    }))
                    .onHit(Wound.class, (boss, wound, delivery) -> {
                        boss.set(new Boss(boss.state().dungeon(), boss.state().hp() - 1));
                        boss.send(boss.state().dungeon(), new Hurt(boss.state().hp()));
                    });
        });
    }

    private static void spawnBoss(Match<Dungeon> dungeon) {
        dungeon.spawnEphemeral(new Boss(dungeon.id(), dungeon.state().bossHp()), dungeon.at(18, 2));
    }

    private static void hurt(Match<Dungeon> dungeon, Hurt hurt) {
        dungeon.set(new Dungeon(hurt.hpLeft()));
        if (hurt.hpLeft() <= 0) {
            dungeon.finish(List.of(new Standing(dungeon.players().get(0), "win", 1, Goods.of("coin", 100))));
        }
    }

    private static Game camp(AtomicBoolean broken) {
        return Game.define("camp", rules -> {
            rules.world(10, 10).cellSize(10);
            rules.player(Hero.class, id -> new Hero()).onAction(Muster.class, (hero, muster) -> {
                for (int i = 0; i < muster.guards(); i++) {
                    hero.spawnEphemeral(new Guard("x".repeat(muster.chars())), hero.position());
                }
            });
            rules.ephemeral(Guard.class, 0);
            rules.cells(Camp.class, id -> new Camp(0, 0))
                    .onSpawn(cell -> cell.spawnEphemeral(new Guard(""), cell.position()))
                    .onEphemeralsLost(cell -> {
                        assertThat(broken).isFalse();
                        assertThat(cell.count(Guard.class)).isZero();
                        cell.set(
                                new Camp(cell.state().losses() + 1, cell.state().unguardedTicks()));
                        cell.spawnEphemeral(new Guard(""), cell.position());
                    })
                    .onTick(cell -> {
                        if (cell.count(Guard.class) == 0) {
                            cell.set(
                                    new Camp(cell.state().losses(), cell.state().unguardedTicks() + 1));
                        }
                    });
        });
    }

    private static Simulation startCamp(Simulation sim, int servers) {
        sim.start(camp(new AtomicBoolean()), servers, 1).skip(Duration.ofSeconds(2));
        return sim;
    }

    private static Camp afterFailover(Simulation sim) {
        sim.skip(FAILOVER);
        return sim.stored().state(CELL, Camp.class);
    }

    private static void fight(Simulation sim, TestClient ada, EntityId dungeon, int untilHp) {
        for (int swings = 0; sim.stored().state(dungeon, Dungeon.class).bossHp() > untilHp; swings++) {
            assertThat(swings).as("swings").isLessThan(30);
            assertThat(ada.snapshot().others().size()).as("bosses").isLessThan(2);
            ada.act(new Swing());
            sim.skip(Duration.ofMillis(500));
        }
    }

    @SimulatedTest(seeds = 3)
    void aDungeonWhoseBossIsLostInACrashIsStillWonPaysOnceAndReplays(Simulation sim) {
        Game game = dungeon();
        // Ways take several ticks to find, and the replay has the default budget.
        TestClient ada = sim.limit(Limit.PATH_STEPS, 20).start(game).connect("ada");
        ada.act(new Enter());
        EntityId dungeon = sim.stored().entities("Dungeon").get(0);
        fight(sim, ada, dungeon, 2);

        sim.ownerOf(dungeon).crash();
        fight(sim, ada, dungeon, 1);
        sim.ownerOf(dungeon).drain();
        sim.skip(Duration.ofSeconds(3));
        fight(sim, ada, dungeon, 0);
        sim.settle();

        assertThat(sim.stored().supply("coin")).isEqualTo(100);
        assertThat(ada.balance("coin")).isEqualTo(100);
        MatchResult result = sim.stored().results().get(0);
        // The spawn, the hook and three wounds.
        assertThat(Replay.of(Cluster.rulesOf(game), result, sim.store().rows().pages(dungeon)))
                .isEqualTo(new Replay.Finding(5, 0, null));
    }

    @SimulatedTest(seeds = 2)
    void itRunsBeforeTheNextTickAfterACrashAnEvictionOrARestartAndNotAfterADrain(Simulation sim) {
        startCamp(sim, 3).ownerOf(CELL).drain();
        assertThat(afterFailover(sim)).isEqualTo(new Camp(0, 0));

        sim.ownerOf(CELL).freeze(5_000);
        assertThat(afterFailover(sim)).isEqualTo(new Camp(1, 0));

        sim.ownerOf(CELL).crash();
        assertThat(afterFailover(sim)).isEqualTo(new Camp(2, 0));

        SimServer last = sim.ownerOf(CELL);
        last.drain();
        sim.await("it has stopped", () -> !last.isUp());
        last.start();
        assertThat(afterFailover(sim)).isEqualTo(new Camp(3, 0));
    }

    @SimulatedTest(seeds = 2)
    void aCrashSoonAfterAHandoffIsALossToo(Simulation sim) {
        SimServer first = startCamp(sim, 3).ownerOf(CELL);
        first.drain();
        sim.await("it has stopped", () -> !first.isUp());
        sim.skip(Duration.ofSeconds(1));

        sim.ownerOf(CELL).crash();

        assertThat(afterFailover(sim)).isEqualTo(new Camp(1, 0));
    }

    @SimulatedTest(seeds = 2)
    void aSecondCrashBeforeItsEffectsAreStoredLeavesOneRun(Simulation sim) {
        startCamp(sim, 3);
        Hold<Batch> hooks = sim.store()
                .holdCommits(batch -> batch.writes().updated().stream()
                        .anyMatch(update ->
                                String.valueOf(update.row().content().state()).contains("\"losses\":1")));
        sim.ownerOf(CELL).crash();
        sim.await("the hook has run", hooks::hasCaught);

        sim.ownerOf(CELL).crash();
        hooks.stop();

        assertThat(afterFailover(sim)).isEqualTo(new Camp(1, 0));
    }

    @SimulatedTest
    void oneThatFailsIsKeptUntilItHasRunOnce(Simulation sim) {
        AtomicBoolean broken = new AtomicBoolean(true);
        sim.expectFailures(failure -> broken.get());
        sim.start(camp(broken)).skip(Duration.ofSeconds(2));
        for (int crashes = 0; crashes < 2; crashes++) {
            sim.ownerOf(CELL).crash();
            sim.skip(FAILOVER);
            assertThat(sim.stored().failedTimers())
                    .extracting(FailedTimer::type)
                    .containsExactly("(ephemerals lost)");
        }

        broken.set(false);
        sim.await("it has run", () -> sim.stored().failedTimers().isEmpty());

        assertThat(afterFailover(sim).losses()).isOne();
    }

    @SimulatedTest
    void aHandoffThatCannotCarryThemAllIsALoss(Simulation sim) {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.HANDOFF_BYTES);
        startCamp(sim, 2).connect("ada").act(new Muster(150, 15_000));

        sim.ownerOf(CELL).drain();

        assertThat(afterFailover(sim)).isEqualTo(new Camp(1, 0));
    }

    @SimulatedTest(seeds = 3)
    void aMatchThatItEndsHasNoFurtherTick(Simulation sim) {
        AtomicBoolean ended = new AtomicBoolean();
        sim.start(Game.define("dungeon", rules -> {
            rules.world(10, 10).cellSize(10);
            rules.player(Hero.class, id -> new Hero())
                    .onAction(
                            Enter.class,
                            (hero, enter) -> hero.spawnMatch(new Dungeon(3), Map.of(hero.id(), Goods.NONE)));
            rules.match(Dungeon.class)
                    .space(20, 20, HALLS)
                    .onEphemeralsLost(dungeon -> {
                        dungeon.voidAndRefund("The boss is gone.");
                        ended.set(true);
                    })
                    .onTick(dungeon -> assertThat(ended).isFalse());
        }));
        sim.connect("ada").act(new Enter());

        sim.ownerOf(sim.stored().entities("Dungeon").get(0)).crash();
        sim.skip(FAILOVER);

        assertThat(sim.stored().results()).extracting(MatchResult::voidReason).containsExactly("The boss is gone.");
    }

    @Test
    void aKindThatCanHaveNoEphemeralsCannotHaveIt() {
        assertThatThrownBy(() ->
                        Game.define("wrong", rules -> rules.entity(Guard.class).onEphemeralsLost(any -> {})))
                .hasMessageContaining("rules.cells or a match");
        assertThatThrownBy(() ->
                        Game.define("wrong", rules -> rules.match(Dungeon.class).onEphemeralsLost(any -> {})))
                .hasMessageContaining("no space");
    }
}
