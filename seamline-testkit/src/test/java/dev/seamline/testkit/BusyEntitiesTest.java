package dev.seamline.testkit;

import static dev.seamline.testkit.Town.MILL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.api.trade.Trades.TradeUpdate;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Town.Post;
import dev.seamline.testkit.Town.Toil;
import dev.seamline.testkit.campaign.Bystanders;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.List;
import java.util.function.LongSupplier;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An entity with more work than time makes steady progress and is named, while nobody is evicted or kept waiting. */
class BusyEntitiesTest {
    private static final Duration PROMPTLY = Duration.ofMillis(250);

    /** In each second, a busy entity gets at least this much of its node's time. */
    private static final int LEAST_SHARE_MS = 400;

    private static void slow(Simulation sim, EntityId entity, int costMs) {
        sim.handlers().handling(Toil.class).of(entity).take(Duration.ofMillis(costMs));
    }

    private static void assertSteady(Town town, LongSupplier done, long all, int costMs, Runnable start) {
        town.servingWithin(PROMPTLY, () -> {
            start.run();
            for (long before = 0; before < all; before = done.getAsLong()) {
                town.skip(1);
                assertThat(done.getAsLong()).isBetween(Math.min(all, before + LEAST_SHARE_MS / costMs), all);
            }
        });
        assertThat(town.nodesLost() + town.sim.count(Branch.WORLD_PAUSED)).isZero();
    }

    private static void assertNamed(Simulation sim, String... handlers) {
        assertThat(sim.cluster().observer().busy()).containsExactlyInAnyOrder(handlers);
        sim.verify();
    }

    @ParameterizedTest
    @CsvSource({"600, 20", "100, 150"})
    void aLongInbox(int messages, int costMs) {
        Town town = new Town(new Simulation(1), false);
        TestClient ada = town.sim.connect("ada");
        slow(town.sim, MILL, costMs);
        assertSteady(town, () -> town.done(MILL), messages, costMs, () -> ada.send(new Post(MILL, messages)));
        assertNamed(town.sim, "message Toil of Mill/m0");
    }

    @ParameterizedTest
    @CsvSource({"6000, 20", "1000, 150"})
    void whatHasWaitedTooLongInATenfoldInboxGoesBackButNoAward(int messages, int costMs) {
        Simulation sim = new Simulation(1);
        Town town = new Town(sim, false);
        town.expect(WorkLimit.INBOX_WAIT_MS);
        TestClient ada = sim.connect("ada");
        slow(sim, MILL, costMs);
        int waitS = Limit.INBOX_WAIT_MS.byDefault() / 1_000;
        town.servingWithin(PROMPTLY, () -> {
            ada.act(new Post(MILL, messages));
            ada.act(new Town.Award(MILL));
            town.skip(waitS - 1);
            assertThat(ada.balance("BUSY")).isZero();
            town.skip(5);
        });

        assertThat(town.done(MILL)).isGreaterThan(waitS * LEAST_SHARE_MS / costMs);
        assertThat(ada.balance("BUSY")).isPositive().isEqualTo(messages - town.done(MILL));
        assertThat(ada.balance(Town.COIN)).isEqualTo(ada.balance("BUSY"));
        assertThat(ada.balance("cup")).isZero();
        assertThat(sim.stored().balance(MILL, "cup")).isEqualTo(1);
        assertThat(town.nodesLost()).isZero();
        assertNamed(sim, "message Toil of Mill/m0");
    }

    @SimulatedTest(seeds = 1)
    void returnsWaitForAsLongAsItTakes(Simulation sim) {
        Town town = new Town(sim.limit(Limit.INBOX_WAIT_MS, 1_000), false);
        TestClient ada = sim.connect("ada");
        slow(sim, ada.id(), 20);
        EntityId nobody = EntityId.player("nobody");
        assertSteady(town, () -> ada.balance("NO_RECEIVER"), 200, 20, () -> ada.send(new Post(nobody, 200)));
        assertThat(ada.balance(Town.COIN)).isEqualTo(200);
    }

    /** Bob is sent ten times what he has time for, so most of it goes back. */
    private static TestClient swampedBob(Simulation sim) {
        new Town(sim.limit(Limit.INBOX_WAIT_MS, 500), false).expect(WorkLimit.INBOX_WAIT_MS);
        TestClient bob = sim.connect("bob");
        TestClient eve = sim.connect("eve");
        bob.act(new Town.Ping());
        sim.handlers().handling(Toil.class).of(bob.id()).take(Duration.ofMillis(100));
        int[] rounds = {100};
        sim.cluster().scheduler().every(100, () -> {
            eve.send(new Post(bob.id(), 10));
            return --rounds[0] > 0;
        });
        sim.await("his senders are pushed back", () -> eve.balance("BUSY") > 0);
        return bob;
    }

    private static <E extends Record> E awaitEvent(Simulation sim, TestClient to, Class<E> type, Predicate<E> which) {
        for (int i = 0; i < 30 && to.events(type).stream().noneMatch(which); i++) {
            sim.skip(Duration.ofMillis(100));
        }
        return to.events(type).stream().filter(which).findFirst().orElseThrow();
    }

    @SimulatedTest(seeds = 2)
    void aSwampedPlayerHearsEveryStepOfItsTrade(Simulation sim) {
        TestClient bob = swampedBob(sim);
        TestClient ada = sim.connect("ada");
        // He opens and confirms last, since an ask of him may be refused as any other is.
        bob.act(new Trades.OpenTrade(ada.id()));
        EntityId trade = awaitEvent(sim, bob, TradeUpdate.class, any -> true).trade();
        bob.act(new Trades.OfferTrade(trade, Goods.of(Town.COIN, 1)));
        awaitEvent(sim, bob, TradeUpdate.class, update -> update.revision() == 1);
        ada.act(new Trades.ConfirmTrade(trade, 1));
        bob.act(new Trades.ConfirmTrade(trade, 1));
        awaitEvent(sim, bob, TradeUpdate.class, update -> update.stage() == Trades.Stage.DONE);
        sim.await("she is paid", () -> ada.balance(Town.COIN) == 1);
    }

    @SimulatedTest(seeds = 2)
    void aSwampedPlayerHearsEveryStepFromItsQueue(Simulation sim) {
        TestClient bob = swampedBob(sim);
        TestClient ada = sim.connect("ada");
        ada.act(new Town.Ping());
        List.of(ada, bob).forEach(each -> each.act(new Queues.JoinQueue("duo", List.of())));
        EntityId check =
                awaitEvent(sim, bob, Queues.MatchFound.class, any -> true).readyCheck();
        List.of(ada, bob).forEach(each -> each.act(new Queues.AcceptMatch(check)));
        EntityId match =
                awaitEvent(sim, bob, Queues.MatchStarted.class, any -> true).match();
        assertThat(sim.stored().balance(match, Town.COIN)).isEqualTo(2);
    }

    /** Ten times as many do not fit in one entity. */
    @SimulatedTest(seeds = 1)
    void thousandsOfTimers(Simulation sim) {
        Town town = new Town(sim, false);
        TestClient ada = sim.connect("ada");
        slow(sim, MILL, 5);
        assertSteady(town, () -> town.done(MILL), 4_000, 5, () -> ada.send(new Town.Wind(MILL, 4_000)));
        assertNamed(sim, "timer Toil of Mill/m0");
    }

    @SimulatedTest(seeds = 1)
    void tenTimesAsManyInTenEntities(Simulation sim) {
        Town town = new Town(sim, false);
        TestClient ada = sim.connect("ada");
        List<EntityId> mills = IntStream.range(0, 10).mapToObj(Town::mill).toList();
        mills.forEach(mill -> slow(sim, mill, 5));
        assertSteady(
                town,
                () -> sim.stored().supply(Town.DONE),
                40_000,
                5,
                () -> mills.forEach(mill -> ada.send(new Town.Wind(mill, 4_000))));
    }

    @SimulatedTest(seeds = 2)
    void manyLongInboxesAtOnceTakeTurns(Simulation sim) {
        Town town = new Town(sim, false);
        TestClient ada = sim.connect("ada");
        List<EntityId> mills = IntStream.range(0, 40).mapToObj(Town::mill).toList();
        mills.forEach(mill -> slow(sim, mill, 20));
        town.servingWithin(PROMPTLY, () -> {
            mills.forEach(mill -> ada.send(new Post(mill, 60)));
            town.skip(4);
        });
        assertThat(mills).allSatisfy(mill -> assertThat(town.done(mill)).isBetween(2L, 59L));
        assertSteady(town, () -> sim.stored().supply(Town.DONE), 40 * 60, 20, () -> {});
    }

    @SimulatedTest(seeds = 1)
    void aSlowTick(Simulation sim) {
        Town town = new Town(sim, true);
        TestClient ada = sim.connect("ada");
        sim.handlers().ticks().of(ada.id()).take(Duration.ofMillis(150));
        town.servingWithin(PROMPTLY, () -> town.skip(5));
        assertThat(town.nodesLost()).isZero();
        assertNamed(sim, "tick player of player/ada");
    }

    @SimulatedTest(seeds = 1)
    void slowTicksInEverybody(Simulation sim) {
        Town town = new Town(sim, false);
        sim.handlers().ticks().take(Duration.ofMillis(20));
        town.servingWithin(PROMPTLY, () -> town.skip(5));
        assertThat(town.nodesLost()).isZero();
    }

    /** They ask for more time than the node has, though none of them is busy. */
    @SimulatedTest(seeds = 1)
    void tooManyInputsFromEverybodyLeaveTimeForActions(Simulation sim) {
        sim.start(Town.game(false), 1, 1);
        TestClient ada = sim.connect("ada");
        List<TestClient> crowd =
                IntStream.range(0, 30).mapToObj(each -> sim.connect("p" + each)).toList();
        sim.handlers().handling(Toil.class).take(Duration.ofMillis(2));
        int[] rounds = {100};
        sim.cluster().scheduler().every(50, () -> {
            crowd.forEach(each -> each.input(new Toil()));
            return --rounds[0] > 0;
        });
        Bystanders waiting = new Bystanders(sim, List.of(ada), new Town.Ping(), Duration.ofSeconds(1));
        sim.skip(Duration.ofSeconds(5));
        waiting.finish();
    }

    @SimulatedTest(seeds = 1)
    void aSlowView(Simulation sim) {
        Town town = new Town(sim, true);
        TestClient ada = sim.connect("ada");
        sim.handlers().views().of(ada.id()).take(Duration.ofMillis(150));
        town.servingWithin(PROMPTLY, () -> {
            IntStream.rangeClosed(1, 50).forEach(hat -> {
                ada.send(new Town.Dress(hat));
                sim.skip(Duration.ofMillis(50));
            });
            town.skip(1);
        });
        assertThat(ada.snapshot().self().orElseThrow().viewJson()).contains("50");
        assertNamed(sim, "view player of player/ada");
    }

    @ParameterizedTest
    @CsvSource({"200, 20", "60, 150"})
    void slowInputs(int inputs, int costMs) {
        Town town = new Town(new Simulation(1), false);
        TestClient ada = town.sim.connect("ada");
        slow(town.sim, ada.id(), costMs);
        assertSteady(
                town,
                () -> town.done(ada.id()),
                inputs,
                costMs,
                () -> IntStream.range(0, inputs).forEach(any -> ada.input(new Toil())));
        assertNamed(town.sim, "input Toil of player/ada");
    }

    @SimulatedTest(seeds = 1)
    void inputsThatWaitDoNotTakeTheNumbersOfARestartedClient(Simulation sim) {
        TestClient ada = sim.start(Town.game(false), 1, 1).connect("ada");
        slow(sim, ada.id(), 150);
        IntStream.range(0, 30).forEach(any -> ada.input(new Toil()));
        sim.skip(Duration.ofMillis(500));
        ada.crash().start();
        sim.await("she is back", ada::hasStatus);
        IntStream.range(0, 5).forEach(any -> ada.input(new Town.Ping()));
        sim.skip(Duration.ofSeconds(10));
        assertThat(ada.balance(Town.COIN)).isEqualTo(5);
    }

    @SimulatedTest(seeds = 1)
    void slowHitsLandUntilTheyAreTooOld(Simulation sim) {
        Town town = new Town(sim, true);
        TestClient ada = sim.connect("ada");
        TestClient bob = sim.connect("bob");
        town.skip(1);
        slow(sim, bob.id(), 20);
        assertSteady(
                town, () -> town.done(bob.id()) + ada.balance("MISSED"), 600, 20, () -> ada.send(new Town.Strike(600)));
        assertThat(town.done(bob.id())).isGreaterThan(Limit.HIT_MS.byDefault() / 1_000 * LEAST_SHARE_MS / 20);
        assertNamed(sim, "hit Toil of player/bob");
    }

    @ParameterizedTest
    @CsvSource({"600, 20, false", "600, 20, true", "100, 150, false", "100, 150, true"})
    void slowActions(int actions, int costMs, boolean keyed) {
        Simulation sim = new Simulation(1);
        Town town = new Town(sim, false);
        // What has waited too long is dropped, so progress also depends on how soon it is sent again.
        TestClient ada = sim.client("ada", new ClientListener() {})
                .options(options -> options.withResends(250, 250, 1_000))
                .start();
        sim.handlers().actions().of(ada.id()).take(Duration.ofMillis(costMs));
        assertSteady(
                town,
                () -> town.done(ada.id()),
                actions,
                costMs,
                () -> IntStream.range(0, actions)
                        .forEach(key -> ada.send(keyed ? new Town.KeyedToil(key) : new Toil())));
        assertNamed(sim, "action " + (keyed ? "KeyedToil" : "Toil") + " of player/ada");
    }

    /** Such a handler runs twice, since the goods may be in the inbox, and its first run uses up the slice. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSlowActionThatLacksGoodsIsRefused(boolean keyed) {
        Town town = new Town(new Simulation(1), false);
        TestClient ada = town.sim.connect("ada");
        town.sim.handlers().actions().of(ada.id()).take(Duration.ofMillis(30));
        PendingAction splurge = ada.send(keyed ? new Town.KeyedSplurge() : new Town.Splurge());
        town.servingWithin(PROMPTLY, () -> town.skip(1));
        assertThat(ada.await(splurge).outcome()).isEqualTo(Outcome.REJECTED);
    }

    @SimulatedTest(seeds = 1)
    void aSlowTimerThatLacksGoodsLetsTheNextOneFire(Simulation sim) {
        Town town = new Town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().handling(Town.Splurge.class).take(Duration.ofMillis(30));
        ada.act(new Town.Plan());
        town.servingWithin(PROMPTLY, () -> town.skip(2));
        assertThat(town.done(ada.id())).isEqualTo(1);
    }

    @SimulatedTest(seeds = 1)
    void aCrowdThatComesToLifeAtOnce(Simulation sim) {
        Town town = new Town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().spawns().of("Well").take(Duration.ofMillis(5));

        town.servingWithin(Duration.ofMillis(1_500), () -> {
            ada.send(new Town.Dig(2_000));
            town.skip(15);
        });

        assertThat(town.nodesLost()).isZero();
        assertThat(sim.stored().supply(Town.DONE)).isEqualTo(2_000);
    }

    @SimulatedTest(seeds = 1)
    void aCrowdOfSpawnHandlers(Simulation sim) {
        Town town = new Town(sim, false);
        TestClient ada = sim.connect("ada");
        sim.handlers().spawns().of("Hut").take(Duration.ofMillis(5));
        town.servingWithin(Duration.ofMillis(1_500), () -> {
            ada.send(new Town.BuildMany(2_000));
            town.skip(15);
        });
        assertThat(town.nodesLost()).isZero();
        assertThat(sim.stored().supply(Town.DONE)).isEqualTo(2_000);
    }

    @SimulatedTest(seeds = 1)
    void aBusyPlayerIsHandedOff(Simulation sim) {
        Town town = new Town(sim, true);
        TestClient ada = sim.connect("ada");
        TestClient bob = sim.connect("bob");
        slow(sim, bob.id(), 20);
        town.skip(1);
        Object firstOwner = sim.stored().row(bob.id()).owner();
        town.servingWithin(PROMPTLY, () -> {
            ada.act(new Post(bob.id(), 300));
            town.skip(1);
            bob.act(new Town.Leap(Position.of(70, 5)));
            town.skip(1);
        });
        assertThat(sim.stored().row(bob.id()).owner()).isNotEqualTo(firstOwner);
        assertThat(town.done(bob.id())).isLessThan(300);
        assertSteady(town, () -> town.done(bob.id()), 300, 20, () -> {});
    }

    @SimulatedTest(seeds = 2)
    void aDrainDoesNotWaitForABusyEntity(Simulation sim) {
        Town town = new Town(sim, false);
        TestClient ada = sim.connect("ada");
        slow(sim, MILL, 20);
        ada.act(new Post(MILL, 300));
        ada.act(new Town.Wind(MILL, 100));
        town.skip(1);
        SimServer leaving = sim.ownerOf(MILL);
        // The server's own clients have to connect again.
        town.servingWithin(Bystanders.PROMISED, () -> {
            leaving.drain();
            town.skip(2);
        });
        assertThat(leaving.isUp()).isFalse();
        assertThat(town.done(MILL)).isLessThan(400);
        town.servingWithin(PROMPTLY, () -> town.skip(10));
        assertThat(town.done(MILL)).isEqualTo(400);
        assertThat(sim.count(Branch.NODE_FENCED)).isZero();
    }
}
