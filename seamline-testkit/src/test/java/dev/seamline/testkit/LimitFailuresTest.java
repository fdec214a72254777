package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameSignal;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Sandbox.Count;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Work that meets one of Seamline's limits, at its default, fails the test and names the limit. */
class LimitFailuresTest {
    record Season() {}

    record Payout(int winners) {}

    record Boss(int contributors) {}

    record Slay() {}

    record Score(EntityId player, long points) {}

    record Board(List<Score> scores) {}

    private final Simulation sim = new Simulation(1);

    private TestClient ada(BiConsumer<Rules, PlayerRules<Hero>> more) {
        Game game = Game.define("limits", rules -> more.accept(rules, rules.player(Hero.class, id -> new Hero(""))));
        return sim.start(game, 1, 1).connect("ada");
    }

    private static void pay(Entity<?> payer, int winner) {
        payer.wallet().grant("gold", 10);
        payer.award(EntityId.player("winner-" + winner), Goods.of("gold", 10));
    }

    private TestClient season(BiConsumer<Entity<?>, Integer> payOne) {
        return ada((rules, heroes) -> {
            heroes.onAction(Count.class, (me, count) -> me.send(me.named(Season.class, "1"), count));
            rules.named(Season.class, id -> new Season())
                    .onMessage(
                            Count.class, (season, count) -> season.after(Duration.ofSeconds(1), new Payout(count.n())))
                    .onTimer(
                            Payout.class,
                            (season, payout) ->
                                    IntStream.range(0, payout.winners()).forEach(i -> payOne.accept(season, i)));
        });
    }

    private void assertFailsNaming(TestClient client, Record action, String... parts) {
        assertThatThrownBy(() -> {
                    client.act(action);
                    sim.skip(Duration.ofSeconds(2));
                    sim.verify();
                })
                .isInstanceOf(SimulationFailure.class)
                .hasMessageContaining("P10")
                .hasMessageContainingAll(parts);
    }

    @Test
    void aTimerPays10000Winners() {
        season(LimitFailuresTest::pay).act(new Count(10_000));
        sim.skip(Duration.ofSeconds(2));
        sim.verify();
        assertThat(sim.stored().supply("gold")).isEqualTo(100_000);
    }

    @Test
    void aTimerThatCannotPay22000WinnersFails() {
        assertFailsNaming(
                season(LimitFailuresTest::pay),
                new Count(22_000),
                "Season/1",
                "timer Payout",
                "HANDLER_EFFECTS",
                "--limit.handler-effects");
    }

    @Test
    void aHandlerThatCatchesEverythingFailsAllTheSameAndPaysNobody() {
        List<Throwable> swallowed = new ArrayList<>();
        TestClient ada = season((season, winner) -> {
            try {
                pay(season, winner);
            } catch (Throwable e) {
                swallowed.add(e);
            }
        });
        assertFailsNaming(ada, new Count(22_000), "HANDLER_EFFECTS");
        assertThat(swallowed).isNotEmpty();
        assertThat(sim.stored().supply("gold")).isZero();
    }

    @Test
    void aBossThatCannotPay22000ContributorsFails() {
        TestClient ada = ada((rules, heroes) -> {
            heroes.onAction(Count.class, (me, count) -> me.send(me.spawn(new Boss(count.n())), new Slay()));
            rules.entity(Boss.class).onMessage(Slay.class, (boss, slay) -> {
                IntStream.range(0, boss.state().contributors()).forEach(i -> pay(boss, i));
                boss.despawn();
            });
        });
        assertFailsNaming(ada, new Count(22_000), "Boss/", "message Slay", "HANDLER_EFFECTS");
    }

    @Test
    void aBoardThatCannotKeep50000ScoresFails() {
        TestClient ada = ada((rules, heroes) -> {
            heroes.onAction(Count.class, (me, count) -> me.send(me.named(Board.class, "all"), count));
            rules.named(Board.class, id -> new Board(List.of()))
                    .onMessage(
                            Count.class,
                            (board, count) -> IntStream.range(0, count.n())
                                    .forEach(i -> board.state()
                                            .scores()
                                            .add(new Score(EntityId.player("a-contender-" + i), 100_000 + i))));
        });
        assertFailsNaming(ada, new Count(50_000), "Board/all", "message Count", "STATE_BYTES");
    }

    private TestClient collector(int bagSlots) {
        return ada((rules, heroes) -> heroes.bag(bagSlots)
                .onAction(
                        Count.class,
                        (me, count) -> IntStream.range(0, count.n())
                                .forEach(i -> me.wallet().grant("card-" + i, 1)))
                .onAction(Slay.class, (me, slay) -> {
                    me.wallet().grant("gold", Goods.MAX_AMOUNT);
                    me.wallet().grant("gold", 1);
                }));
    }

    @Test
    void aFullBagIsAnAnswer() {
        assertThat(collector(16_384).act(new Count(16_385)).outcome()).isEqualTo(Outcome.REJECTED);
        sim.verify();
    }

    @Test
    void aFullWalletIsAFailureEvenInALargerBag() {
        assertFailsNaming(collector(20_000), new Count(16_385), "action Count", "WALLET_ASSETS");
    }

    @Test
    void theLargestBalanceIsAFailure() {
        assertFailsNaming(collector(10), new Slay(), "action Slay", "AMOUNT");
    }

    @Test
    void aRewardThatWaitsForOurLimitIsAFailure() {
        TestClient ada = ada((rules, heroes) -> {
            heroes.onAction(Count.class, (me, count) -> {
                IntStream.range(0, count.n()).forEach(i -> me.wallet().grant("card-" + i, 1));
                me.send(me.named(Season.class, "1"), new Go());
            });
            rules.named(Season.class, id -> new Season()).onMessage(Go.class, (season, go, delivery) -> {
                season.wallet().grant("gold", 1);
                season.award(delivery.sender(), Goods.of("gold", 1));
            });
        });
        assertFailsNaming(ada, new Count(16_384), "player/ada", "WALLET_ASSETS");
    }

    @Test
    void moreEventsThanAPlayerCanKeepAreAFailure() {
        Hero news = new Hero("x".repeat(16_000));
        TestClient ada = ada((rules, heroes) -> heroes.onAction(
                Count.class, (me, count) -> IntStream.range(0, count.n()).forEach(i -> me.emit(news))));
        assertFailsNaming(ada, new Count(1_100), "player/ada", "EVENT_BYTES");
    }

    @Test
    void signalsThatAreDroppedAreAFailure() {
        sim.start(Sandbox.game((rules, heroes) -> heroes.onAction(
                Count.class, (me, count) -> IntStream.range(0, count.n()).forEach(i -> me.signal(new Go())))));
        assertFailsNaming(Range.at(sim, "ada", 10, 10), new Count(33), "player/ada", "TICK_SIGNALS");
    }

    @Test
    void aSignalOfANewEntityWaitsForItsRowAndIsNotDropped() {
        sim.start(Sandbox.game((rules, heroes) -> {
            heroes.onAction(Go.class, (me, go) -> me.spawn(new Season(), me.position()));
            rules.entity(Season.class).onSpawn(season -> season.signal(new Slay()));
        }));
        List<GameSignal> heard = new ArrayList<>();
        ClientListener ear = new ClientListener() {
            @Override
            public void onSignal(GameSignal signal) {
                assertThat(sim.stored().entities("Season")).hasSize(1);
                heard.add(signal);
            }
        };
        Range.at(sim, sim.client("ada", ear), 10, 10).act(new Go());
        sim.skip(Duration.ofSeconds(1));
        assertThat(heard).hasSize(1);
    }

    @Test
    void aSpawnThatAFullCellOnAnotherNodeDropsIsAFailure() {
        sim.start(Sandbox.game((rules, heroes) -> {
            rules.ephemeral(Slay.class, 1);
            heroes.onAction(
                    Count.class,
                    (me, count) -> IntStream.range(0, count.n())
                            .forEach(i ->
                                    me.spawnEphemeral(new Slay(), me.position().plus(45, 45, 0))));
        }));
        TestClient ada = Range.at(sim, "ada", 10, 10);
        assertThat(ada.act(new Count(4_096)).outcome()).isEqualTo(Outcome.APPLIED);
        assertFailsNaming(ada, new Count(1), "cell/", "CELL_EPHEMERALS");
    }

    @Test
    void ephemeralsThatAHandoffLeavesBehindAreAFailure() {
        sim.start(Sandbox.game((rules, heroes) -> {
            rules.ephemeral(FixedLimitsTest.Scroll.class, 1);
            heroes.onAction(
                    Go.class,
                    (me, go) -> IntStream.range(0, 40)
                            .forEach(i ->
                                    me.spawnEphemeral(new FixedLimitsTest.Scroll("x".repeat(60_000)), me.position())));
        }));
        TestClient ada = Range.at(sim, "ada", 10, 10);
        ada.act(new Go());
        sim.ownerOf(ada.id()).drain();
        assertThatThrownBy(() -> sim.skip(Duration.ofSeconds(5))).hasMessageContainingAll("cell/", "HANDOFF_BYTES");
    }
}
