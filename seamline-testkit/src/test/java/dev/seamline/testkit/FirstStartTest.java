package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.core.store.Batch;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The hook that runs once in a store's life. */
class FirstStartTest {
    private static final EntityId BANK = EntityId.of("Bank", "royal");
    private static final Duration AMPLE = Duration.ofSeconds(8);

    record Hero() {}

    record Bank() {}

    record Smith(String name) {}

    private static Game game(Consumer<Rules> more) {
        return Game.define("realm", rules -> {
            rules.player(Hero.class, id -> new Hero());
            rules.named(Bank.class, id -> new Bank());
            rules.entity(Smith.class);
            more.accept(rules);
        });
    }

    private static Game town() {
        return game(rules -> {
            rules.world(100, 100).cellSize(50);

            rules.onFirstStart(world -> {
                world.spawn(new Smith("Edda"), Position.of(80, 20));
                world.wallet().grant("coin", 1_000);
                world.give(world.named(Bank.class, "royal"), Goods.of("coin", 1_000));
            });
        });
    }

    private static void found(Entity<?> world) {
        world.spawn(new Smith("Edda"));
        world.wallet().grant("coin", 1_000);
        world.give(BANK, Goods.of("coin", 1_000));
    }

    private static void assertItRanOnce(Simulation sim) {
        sim.skip(AMPLE);
        assertThat(sim.stored().entities("Smith")).hasSize(1);
        assertThat(sim.stored().supply("coin")).isEqualTo(1_000);
        assertThat(sim.stored().balance(BANK, "coin")).isEqualTo(1_000);
    }

    private static void restart(Simulation sim, Game build) {
        for (SimServer server : sim.cluster().servers()) {
            server.crash();
            server.install(build);
        }
        sim.cluster().servers().forEach(SimServer::start);
    }

    @SimulatedTest(seeds = 3)
    void itRunsOnceThoughServersStartTogetherAndAgain(Simulation sim) {
        assertItRanOnce(sim.start(town(), 3, 2));

        restart(sim, town());

        assertItRanOnce(sim);
    }

    @SimulatedTest(seeds = 4)
    void itRunsOnceInAGameWithNoWorldWhetherOrNotACrashTakesItsCommit(Simulation sim) {
        Game game = game(rules -> rules.onFirstStart(FirstStartTest::found));
        Hold<Batch> founding = sim.seed() % 2 == 0
                ? sim.store().holdCommits(batch -> !batch.writes().transfers().isEmpty())
                : sim.store().loseReplies(batch -> !batch.writes().transfers().isEmpty());
        sim.start(game).await("it has run", founding::hasCaught);

        founding.stop();
        restart(sim, game);

        assertItRanOnce(sim);
    }

    @SimulatedTest
    void addedToAStoreItRunsThenAndNotAgainAfterARollback(Simulation sim) {
        sim.start(game(rules -> {})).connect("ada");

        sim.server(2).install(game(rules -> rules.onFirstStart(FirstStartTest::found)));
        sim.server(2).crash();
        sim.server(2).start();
        assertItRanOnce(sim);

        restart(sim, game(rules -> {}));
        sim.skip(AMPLE);
        restart(sim, game(rules -> rules.onFirstStart(FirstStartTest::found)));
        assertItRanOnce(sim);
    }

    @SimulatedTest
    void oneThatThrowsOrRejectsIsReportedAndLeftToABuildThatMendsIt(Simulation sim) {
        List<String> causes = new ArrayList<>();
        sim.expectFailures(failure -> causes.add(String.valueOf(failure.cause().getMessage())));
        sim.start(game(rules -> rules.onFirstStart(world -> {
                    found(world);
                    world.require(!causes.isEmpty(), "Not yet.");
                    throw new IllegalStateException("A bug.");
                })))
                .skip(AMPLE);
        assertThat(causes).contains("A bug.").anyMatch(cause -> cause.endsWith("Not yet."));
        assertThat(sim.stored().ledger()).isEmpty();

        restart(sim, game(rules -> {}));
        sim.skip(AMPLE);
        restart(sim, game(rules -> rules.onFirstStart(FirstStartTest::found)));

        assertItRanOnce(sim);
    }
}
