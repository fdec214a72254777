package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.api.Standing;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.config.Limit;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.testkit.Sandbox.Count;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import dev.seamline.testkit.Sandbox.Open;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A timer whose handler fails is kept, is tried again, and takes effect once. */
class FailedTimersTest {
    record Clock() {}

    record Start(int timers, boolean repeating) {}

    record Ring(boolean repeating) {}

    record Chime() {}

    record Stop(boolean despawning) {}

    record Spark() {}

    record Race() {}

    record Season() {}

    private static final Duration SECOND = Duration.ofSeconds(1);
    private static final Duration MINUTE = Duration.ofMinutes(1);

    /** Past this, the next try is so far off that only a new node or an operator can explain an earlier one. */
    private static final Duration LONG_BROKEN = Duration.ofSeconds(140);

    private final AtomicBoolean broken = new AtomicBoolean(true);
    private final List<String> failures = new ArrayList<>();
    private EntityId clock = EntityId.LOST_AND_FOUND;

    private void failIfBroken() {
        if (broken.get()) {
            throw new IllegalStateException("The bell is cracked.");
        }
    }

    private void ring(Entity<?> entity, Ring ring) {
        if (ring.repeating()) {
            entity.after(SECOND, ring);
        }
        entity.wallet().grant("ring", 1);
        failIfBroken();
    }

    private Game game(BiConsumer<Rules, PlayerRules<Hero>> more) {
        return Game.define("clocks", rules -> {
            PlayerRules<Hero> heroes = rules.player(Hero.class, id -> new Hero(""))
                    .onAction(Go.class, (me, go) -> me.reply(new Open(me.spawn(new Clock()))))
                    .onAction(Start.class, (me, start) -> me.send(clock, start))
                    .onAction(Chime.class, (me, chime) -> me.send(clock, chime))
                    .onAction(Stop.class, (me, stop) -> me.send(clock, stop));
            rules.entity(Clock.class)
                    .onMessage(
                            Start.class,
                            (it, start) -> IntStream.range(0, start.timers())
                                    .forEach(i -> it.after(SECOND, new Ring(start.repeating()))))
                    .onMessage(Chime.class, (it, chime) -> it.after(SECOND, chime))
                    .onMessage(Stop.class, (it, stop) -> {
                        if (stop.despawning()) {
                            it.despawn();
                        } else {
                            it.cancel(Ring.class);
                        }
                    })
                    .onTimer(Ring.class, this::ring)
                    .onTimer(Chime.class, (it, chime) -> it.wallet().grant("chime", 1));
            more.accept(rules, heroes);
        });
    }

    private TestClient start(Simulation sim, Game game, int servers) {
        sim.expectFailures(failure -> failures.add(failure.what() + " " + failure.limit()));
        return sim.start(game, servers, 1).connect("ada");
    }

    private TestClient withFailedTimer(Simulation sim, int servers, Start start) {
        TestClient ada = start(sim, game((rules, heroes) -> {}), servers);
        clock = ada.act(new Go()).result(Open.class).chest();
        ada.act(start);
        sim.await("the timers have failed", () -> sim.stored().failedTimers().size() == start.timers());
        return ada;
    }

    private TestClient withFailedTimer(Simulation sim, int servers) {
        return withFailedTimer(sim, servers, new Start(1, false));
    }

    private static void assertRangOnce(Simulation sim) {
        assertThat(sim.stored().failedTimers()).isEmpty();
        sim.skip(MINUTE);
        sim.verify();
        assertThat(sim.stored().supply("ring")).isEqualTo(1);
    }

    @Test
    void itIsKeptWithItsReasonAndNamedByTheAuditAndByVerify() {
        Simulation sim = new Simulation(1);
        withFailedTimer(sim, 1);

        FailedTimer kept = sim.stored().failedTimers().get(0);
        assertThat(List.of(kept.entity(), kept.type(), kept.reason()))
                .containsExactly(clock, "Ring", "IllegalStateException: The bell is cracked.");
        assertThat(Audit.of(sim.store().rows()).violations()).containsExactly(kept.described());
        assertThatThrownBy(sim::verify).hasMessageContainingAll("P10", clock.text(), "The bell is cracked.");
        assertThat(sim.stored().supply("ring")).isZero();
    }

    @Test
    void aTestMayExpectItAndItsTriesGrowRare() {
        Simulation sim = new Simulation(1);
        withFailedTimer(sim, 1);
        sim.expectFailedTimers(timer -> timer.type().equals("Ring"));
        sim.skip(LONG_BROKEN);
        sim.verify();
        assertThat(failures).hasSize(8).containsOnly("timer Ring null");
    }

    @Test
    void aRepeatingTimerSurvivesOneBadRound() {
        Simulation sim = new Simulation(1);
        withFailedTimer(sim, 1, new Start(1, true));
        broken.set(false);
        sim.skip(Duration.ofSeconds(11));
        sim.verify();
        assertThat(failures).hasSize(1);
        assertThat(sim.stored().supply("ring")).isBetween(10L, 11L);
    }

    @SimulatedTest(seeds = 5)
    void itOutlastsDormancyHandoffsAndCrashesAndThenFiresOnce(Simulation sim) {
        withFailedTimer(sim, 3);
        sim.ownerOf(clock).drain();
        sim.skip(SECOND.multipliedBy(2));
        sim.ownerOf(clock).crash();
        sim.await("it is dormant", () -> sim.stored().row(clock).owner() == null);
        sim.storm();
        sim.skip(SECOND.multipliedBy(10));
        assertThat(sim.stored().failedTimers()).hasSize(1);

        broken.set(false);
        sim.skip(SECOND.multipliedBy(5));
        sim.settle();
        sim.cluster().servers().forEach(SimServer::crash);
        sim.verify();
        assertRangOnce(sim);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aRestartUnderTheSameBuildNameTriesItAtOnceThoughItsEntityIsDormant(int servers) {
        Simulation sim = new Simulation(1);
        withFailedTimer(sim, servers);
        sim.skip(LONG_BROKEN);
        assertThat(sim.stored().row(clock).owner()).isNull();

        broken.set(false);
        for (SimServer server : sim.cluster().servers()) {
            server.drain();
            sim.await("it has left", () -> !server.isUp());
            server.start();
            sim.skip(SECOND);
        }
        assertRangOnce(sim);
    }

    @Test
    void aBuildThatNeedsFewerEffectsPaysAll1400Winners() {
        AtomicInteger effectsEach = new AtomicInteger(3);
        Simulation sim = new Simulation(1).limit(Limit.HANDLER_EFFECTS, 4_096);
        start(
                        sim,
                        game((rules, heroes) -> heroes.onAction(Season.class, (me, season) -> me.after(SECOND, season))
                                .onTimer(Season.class, (me, season) -> {
                                    me.wallet().grant("gold", 1_400);
                                    for (int i = 0; i < 1_400; i++) {
                                        if (effectsEach.get() == 3) {
                                            me.wallet().grant("gold", 1);
                                        }
                                        me.award(EntityId.player("winner-" + i), Goods.of("gold", 1));
                                    }
                                })),
                        1)
                .act(new Season());
        sim.skip(LONG_BROKEN);
        assertThat(sim.stored().failedTimers())
                .singleElement()
                .extracting(FailedTimer::reason)
                .asString()
                .contains("HANDLER_EFFECTS", "--limit.handler-effects");

        effectsEach.set(2);
        sim.server(1).crash();
        sim.server(1).start();
        sim.skip(SECOND.multipliedBy(10));
        assertThat(sim.stored().supply("gold")).isEqualTo(1_400);
        assertThat(sim.stored().balance(EntityId.player("winner-1399"), "gold")).isEqualTo(1);
        sim.verify();
    }

    @Test
    void anOperatorTriesItAgain() {
        Simulation sim = new Simulation(1);
        withFailedTimer(sim, 2);
        sim.skip(LONG_BROKEN);
        Order retry = Order.retryTimer(clock, 1);

        Reply again = sim.order(retry);
        assertThat(again.status()).isEqualTo(Reply.Status.REFUSED);
        assertThat(again.json()).contains("The bell is cracked.");
        broken.set(false);
        assertThat(sim.order(retry).status()).isIn(Reply.Status.DONE, Reply.Status.REPEATED);
        assertThat(sim.order(retry).status()).isEqualTo(Reply.Status.REPEATED);
        assertThat(sim.order(Order.retryTimer(clock, 2)).status()).isEqualTo(Reply.Status.NOT_FOUND);
        assertRangOnce(sim);
    }

    @Test
    void anOperatorsTriesDoNotPutOffItsOwnNext() {
        Simulation sim = new Simulation(1);
        withFailedTimer(sim, 1);
        IntStream.range(0, 20).forEach(i -> sim.order(Order.retryTimer(clock, 1)));
        broken.set(false);
        sim.skip(SECOND.multipliedBy(5));
        assertRangOnce(sim);
    }

    @ParameterizedTest
    @ValueSource(strings = {"discard", "cancel", "despawn"})
    void itCanBeEnded(String how) {
        Simulation sim = new Simulation(1);
        TestClient ada = withFailedTimer(sim, 1);
        if (how.equals("discard")) {
            assertThat(sim.order(Order.discardTimer(clock, 1)).status()).isEqualTo(Reply.Status.DONE);
        } else {
            ada.act(new Stop(how.equals("despawn")));
        }
        broken.set(false);
        sim.skip(MINUTE);
        sim.verify();
        assertThat(sim.stored().supply("ring")).isZero();
    }

    @Test
    void anOperatorCannotDiscardATimerThatOnlyWaits() {
        Simulation sim = new Simulation(1);
        withFailedTimer(sim, 1).act(new Chime());
        assertThat(sim.order(Order.discardTimer(clock, 2)).status()).isEqualTo(Reply.Status.NOT_FOUND);
        sim.skip(SECOND.multipliedBy(2));
        assertThat(sim.stored().supply("chime")).isEqualTo(1);
    }

    @Test
    void manyAreBoundedWithoutLossAndHoldUpNoOtherTimer() {
        Simulation sim = new Simulation(1).limit(Limit.TIMER_BYTES, 65_536);
        TestClient ada = withFailedTimer(sim, 1, new Start(500, true));
        ada.act(new Start(500, true));
        sim.await("those have failed too", () -> sim.stored().failedTimers().size() == 1_000);
        ada.act(new Start(1, true));
        ada.act(new Chime());
        sim.skip(SECOND.multipliedBy(2));
        assertThat(failures).contains("message Start FAILED_TIMERS");
        assertThat(sim.stored().failedTimers()).hasSize(1_000);
        assertThat(sim.stored().supply("chime")).isEqualTo(1);

        // Each takes its own place, though the rest are still over the limit.
        broken.set(false);
        sim.skip(SECOND.multipliedBy(4));
        assertThat(sim.stored().supply("ring")).isGreaterThan(500);
    }

    @Test
    void aRejectionIsAnAnswerAndEndsTheTimer() {
        Simulation sim = new Simulation(1);
        start(
                sim,
                game((rules, heroes) -> heroes.onSpawn(me -> me.after(SECOND, new Spark()))
                        .onTimer(Spark.class, (me, spark) -> {
                            me.after(SECOND, spark);
                            me.require(!broken.getAndSet(false), "Enough.");
                            me.wallet().grant("spark", 1);
                        })),
                1);
        sim.skip(MINUTE);
        sim.verify();
        assertThat(failures).isEmpty();
        assertThat(sim.stored().supply("spark")).isZero();
    }

    @SimulatedTest(seeds = 3)
    void aTimerSetByEveryOutlastsRejectedAndFailedRoundsUntilItCancelsItself(Simulation sim) {
        TestClient ada = start(
                sim,
                game((rules, heroes) -> heroes.onSpawn(me -> me.every(SECOND, new Spark()))
                        .onAction(Count.class, (me, count) -> me.wallet().grant("coin", count.n()))
                        .onTimer(Spark.class, (me, rent) -> {
                            me.wallet().spend("coin", 1);
                            me.wallet().grant("receipt", 1);
                            if (me.wallet().balance("receipt") == 5) {
                                me.cancel(Spark.class);
                            }
                            failIfBroken();
                        })),
                2);
        sim.skip(SECOND.multipliedBy(5));
        assertThat(failures).isEmpty();
        ada.act(new Count(9));
        sim.await("a round has failed", () -> !sim.stored().failedTimers().isEmpty());
        sim.ownerOf(ada.id()).crash();
        sim.skip(SECOND.multipliedBy(10));
        assertThat(sim.stored().failedTimers()).hasSize(1);

        broken.set(false);
        sim.skip(MINUTE);
        sim.verify();
        assertThat(sim.stored().supply("receipt")).isEqualTo(5);
        assertThat(sim.stored().supply("coin")).isEqualTo(4);
    }

    @Test
    void aTimerSetByEveryKeepsItsBeat() {
        Simulation sim = new Simulation(1);
        broken.set(false);
        start(
                sim,
                game((rules, heroes) -> heroes.onSpawn(me -> me.every(Duration.ofMillis(130), new Ring(false)))
                        .onTimer(Ring.class, this::ring)),
                1);
        sim.skip(Duration.ofSeconds(13));
        assertThat(sim.stored().supply("ring")).isBetween(99L, 100L);
    }

    @Test
    void aSpawnHandlerIsKeptThroughACrashAndSetsItsTimerLater() {
        Simulation sim = new Simulation(1);
        start(
                sim,
                game((rules, heroes) -> heroes.onTimer(Ring.class, this::ring).onSpawn(me -> {
                    me.after(SECOND, new Ring(false));
                    failIfBroken();
                })),
                1);
        assertThat(sim.stored().failedTimers()).extracting(FailedTimer::type).containsExactly("(spawn)");
        sim.server(1).crash();
        broken.set(false);
        sim.verify();
        assertRangOnce(sim);
    }

    @Test
    void aMatchGoesOnAfterItsTimerFailedOnce() {
        Simulation sim = new Simulation(1);
        TestClient ada = start(
                sim,
                game((rules, heroes) -> {
                    heroes.onAction(Race.class, (me, race) -> me.spawnMatch(race, Map.of(me.id(), Goods.NONE)));
                    rules.match(Race.class)
                            .onSpawn(race -> race.after(SECOND, new Spark()))
                            .onTimer(Spark.class, (race, spark) -> {
                                race.finish(
                                        List.of(new Standing(race.players().get(0), "win", 1, Goods.of("ring", 1))));
                                failIfBroken();
                            });
                }),
                1);
        ada.act(new Race());
        sim.await("it has failed", () -> !sim.stored().failedTimers().isEmpty());
        broken.set(false);
        sim.verify();
        assertRangOnce(sim);
    }

    @Test
    void anEphemeralEntitysTimerIsTriedAgainInMemory() {
        Simulation sim = new Simulation(1);
        start(
                        sim,
                        Sandbox.game((rules, heroes) -> {
                            heroes.onAction(Go.class, (me, go) -> me.spawnEphemeral(new Spark(), me.position()));
                            rules.ephemeral(Spark.class, 1)
                                    .onSpawn(spark -> spark.after(SECOND, new Ring(false)))
                                    .onTimer(Ring.class, this::ring);
                        }),
                        1)
                .act(new Go());
        sim.skip(SECOND.multipliedBy(3));
        assertThat(failures).isNotEmpty();
        broken.set(false);
        assertRangOnce(sim);
    }
}
