package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.client.ActionResult;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.protocol.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A handler is a transaction. */
class HandlersTest {
    record Hero(List<String> bag) {}

    record Run() {}

    record Ping() {}

    record Thing() {}

    record Bank() {}

    private static Game game(Consumer<Player<Hero>> handler) {
        return Game.define("handlers", rules -> {
            rules.world(10, 10).cellSize(10);
            rules.player(Hero.class, id -> new Hero(List.of()))
                    .onAction(Run.class, (hero, run) -> handler.accept(hero))
                    .onTimer(Ping.class, (hero, ping) -> hero.emit(ping));
            rules.entity(Thing.class);
            rules.named(Bank.class, id -> new Bank())
                    .onMessage(Ping.class, (bank, ping) -> bank.wallet().grant("ping", 1));
        });
    }

    static Stream<Arguments> endings() {
        return Stream.of(
                ending(Outcome.REJECTED, "No.", hero -> hero.reject("No.")),
                ending(Outcome.REJECTED, "Not enough gem", hero -> hero.wallet().spend("gem", 1)),
                ending(
                        Outcome.FAILED,
                        "the limit is 2097152",
                        hero -> hero.set(new Hero(List.of("x".repeat(2_100_000))))),
                ending(Outcome.FAILED, "the limit is 16384", hero -> hero.emit(new Hero(List.of("x".repeat(17_000))))),
                ending(Outcome.FAILED, "at most 65536 messages", hero -> forever(() -> hero.emit(new Ping()))),
                ending(Outcome.FAILED, "At most 64 entities", hero -> forever(() -> hero.spawnAttached(new Thing()))),
                ending(Outcome.FAILED, "timers may take", hero -> forever(() -> hero.after(Duration.ZERO, new Ping()))),
                ending(
                        Outcome.FAILED,
                        "The wallet cannot hold",
                        hero -> forever(() ->
                                hero.wallet().grant("asset " + hero.random().nextLong(), 1))),
                ending(Outcome.FAILED, "log", hero -> hero.state().bag().get(99)),
                ending(Outcome.FAILED, "log", HandlersTest::recurse),
                ending(Outcome.FAILED, "log", hero -> hero.send(hero.id(), new Ping())),
                ending(Outcome.FAILED, "log", Player::despawn));
    }

    private static Arguments ending(Outcome outcome, String reason, Consumer<Player<Hero>> ending) {
        return Arguments.of(outcome, reason, ending);
    }

    private static void forever(Runnable effect) {
        Stream.generate(() -> effect).forEach(Runnable::run);
    }

    private static void recurse(Player<Hero> hero) {
        recurse(hero);
    }

    private static void doEverything(Player<Hero> hero) {
        hero.state().bag().add("changed in place");
        hero.set(hero.state());
        hero.moveTo(Position.of(1, 1));
        hero.wallet().grant("coin", 2);
        hero.send(hero.named(Bank.class, "main"), new Ping(), Goods.of("coin", 1));
        hero.spawn(new Thing());
        hero.after(Duration.ofMillis(10), new Ping());
        hero.emit(new Ping());
    }

    @SimulatedTest
    void aRepeatedInputIsAsItWasSentThoughAHandlerChangedTheLast(Simulation sim) {
        record Pack(List<String> things) {}
        TestClient ada = sim.start(Game.define(
                        "packing",
                        rules -> rules.player(Hero.class, id -> new Hero(List.of()))
                                .onInput(Pack.class, (hero, pack) -> {
                                    pack.things().addAll(hero.state().bag());
                                    hero.set(new Hero(pack.things()));
                                })))
                .connect("ada");
        for (int i = 0; i < 3; i++) {
            ada.input(new Pack(List.of("rope")));
        }
        sim.skip(Duration.ofSeconds(1));
        assertThat(ada.snapshot().state(Hero.class).bag()).hasSize(3);
    }

    @SimulatedTest
    void aHandlerThatReturnsKeepsAllThatItDid(Simulation sim) {
        TestClient ada = sim.start(game(HandlersTest::doEverything)).connect("ada");

        ada.act(new Run());
        sim.settle();

        assertThat(ada.status().state(Hero.class).bag()).hasSize(1);
        assertThat(sim.stored().position(ada.id())).isEqualTo(Position.of(1, 1));
        assertThat(sim.stored().row(EntityId.of("Bank", "main")).content().wallet())
                .isEqualTo("{\"coin\":1,\"ping\":1}");
        assertThat(sim.stored().entities("Thing")).hasSize(1);
        assertThat(ada.events(Ping.class)).hasSize(2);
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("endings")
    void aHandlerThatRejectsOrThrowsLeavesNothing(Outcome outcome, String reason, Consumer<Player<Hero>> ending) {
        Simulation sim = new Simulation(1);
        sim.expectFailures(failure -> outcome == Outcome.FAILED);
        Consumer<Player<Hero>> everything = HandlersTest::doEverything;
        TestClient ada = sim.start(game(everything.andThen(ending))).connect("ada");

        ActionResult result = ada.act(new Run());
        sim.verify();

        assertThat(result.outcome()).isEqualTo(outcome);
        assertThat(result.reason()).contains(reason);
        assertThat(ada.snapshot().state(Hero.class).bag()).isEmpty();
        assertThat(sim.stored().position(ada.id())).isEqualTo(Position.of(5, 5));
        assertThat(sim.stored().ledger()).isEmpty();
        assertThat(sim.stored().entities("Thing")).isEmpty();
        assertThat(ada.events(Ping.class)).isEmpty();
    }

    @SimulatedTest
    void aCancelledTimerNeverFires(Simulation sim) {
        TestClient ada = sim.start(game(hero -> {
                    hero.cancel(Ping.class);
                    hero.after(Duration.ofSeconds(1), new Ping());
                }))
                .connect("ada");

        IntStream.range(0, 3).forEach(i -> ada.act(new Run()));
        sim.skip(Duration.ofSeconds(5));

        assertThat(ada.events(Ping.class)).hasSize(1);
    }

    @SimulatedTest
    void anEntityIsUselessOnceItsHandlerHasReturned(Simulation sim) {
        List<Player<Hero>> leaked = new ArrayList<>();
        sim.start(game(leaked::add)).connect("ada").act(new Run());

        assertThatThrownBy(() -> leaked.get(0).wallet().grant("coin", 1)).hasMessageContaining("Keep its ID instead");
    }

    @SimulatedTest
    void aFullNodeFailsSpawns(Simulation sim) {
        sim.expectFailures(failure -> failure.limit() == WorkLimit.NODE_ENTITIES);
        sim.limit(Limit.NODE_ENTITIES, 4).start(game(hero -> hero.spawn(new Thing(), hero.position())), 1, 1);
        TestClient ada = sim.connect("ada");

        List<Boolean> applied =
                Stream.generate(() -> ada.act(new Run()).applied()).limit(3).toList();

        assertThat(applied).containsExactly(true, true, false);
    }
}
