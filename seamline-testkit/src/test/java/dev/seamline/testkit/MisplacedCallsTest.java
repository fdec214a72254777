package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Match;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.api.Rules;
import dev.seamline.api.Standing;
import dev.seamline.api.Terrain;
import dev.seamline.core.backend.Order;
import dev.seamline.core.config.Limit;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A call that would strand goods, or that a match cannot make, is refused with its reason. */
class MisplacedCallsTest {
    record Wisp() {}

    record Chest() {}

    record Duel() {}

    record Arena() {}

    record Letter() {}

    private static final Goods COIN = Goods.of("coin", 1);
    private static final EntityId WISP = EntityId.of("Wisp", "1");
    private static final Duration MOMENT = Duration.ofMillis(300);

    private final Simulation sim = new Simulation(1);
    private final List<String> failures = new ArrayList<>();

    @AfterEach
    void thePromisesHold() {
        sim.verify();
    }

    /** Runs one action of a player, in a game with these further rules. */
    private TestClient play(Consumer<Rules> more, Consumer<Player<Hero>> action) {
        sim.expectFailures(failure -> failures.add(failure.cause().getMessage()));
        Game game = Sandbox.game((rules, heroes) -> {
            more.accept(rules);
            heroes.onAction(Go.class, (hero, go) -> action.accept(hero));
        });
        TestClient ada = sim.start(game, 1, 1).connect("ada");
        ada.act(new Go());
        sim.skip(MOMENT);
        return ada;
    }

    @Test
    void anEphemeralEntityIsGivenNoGoods() {
        play(rules -> rules.ephemeral(Wisp.class, 1), hero -> {
            hero.wallet().grant("coin", 1);
            hero.give(WISP, COIN);
        });

        assertThat(failures).singleElement().asString().contains("cannot hold goods");
    }

    @Test
    void anEphemeralEntityIsNobodysHeir() {
        List<Throwable> thrown = new ArrayList<>();
        play(
                rules -> {
                    rules.ephemeral(Wisp.class, 1);
                    rules.entity(Chest.class).onSpawn(chest -> thrown.add(catchThrowable(() -> chest.despawn(WISP))));
                },
                hero -> hero.spawn(new Chest()));

        assertThat(thrown).singleElement().asString().contains("cannot hold goods");
    }

    @Test
    void goodsThatAnEphemeralEntitySentComeBackToItsCell() {
        play(
                rules -> {
                    rules.entity(Chest.class).onMessage(Letter.class, (chest, letter) -> chest.reject("It is locked."));
                    rules.ephemeral(Sandbox.Mob.class, 1).onTick(mob -> {
                        mob.wallet().grant("coin", 1);
                        mob.send(mob.state().heir(), new Letter(), COIN);
                        mob.despawn();
                    });
                },
                hero -> hero.spawnEphemeral(new Sandbox.Mob(hero.spawn(new Chest())), Position.of(5, 5)));

        assertThat(sim.stored().balance(EntityId.of(EntityId.CELL, "0,0"), "coin"))
                .isEqualTo(1);
        assertThat(failures).isEmpty();
    }

    @Test
    void onlyPlayersPayEntryFees() {
        play(
                rules -> {
                    rules.entity(Chest.class);
                    rules.match(Duel.class);
                },
                hero -> hero.spawnMatch(new Duel(), Map.of(hero.spawn(new Chest()), Goods.NONE)));

        assertThat(failures).containsExactly("Only players can be in a match.");
    }

    @Test
    void aMatchWithoutASpaceHasNoPlacesAndNoLeavers() {
        List<Throwable> thrown = new ArrayList<>();
        play(
                rules -> rules.match(Duel.class).onSpawn(duel -> {
                    thrown.add(catchThrowable(() -> duel.at(1, 1)));
                    thrown.add(catchThrowable(duel::leavers));
                    duel.finish(List.of());
                }),
                hero -> hero.spawn(new Duel()));

        assertThat(thrown).hasSize(2).allSatisfy(each -> assertThat(each).hasMessageContaining("no private space"));
    }

    @Test
    void aMatchThatIsKeptPastItsHandlerTellsNothing() {
        List<Match<Duel>> kept = new ArrayList<>();
        play(
                rules -> rules.match(Duel.class).onSpawn(duel -> {
                    kept.add(duel);
                    duel.finish(List.of());
                }),
                hero -> hero.spawn(new Duel()));

        assertThatThrownBy(kept.get(0)::players).hasMessageContaining("after its handler returned");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void admissionsAndStandingsCountAsEffects(boolean admitting) {
        List<EntityId> crowd =
                IntStream.range(0, 9).mapToObj(i -> EntityId.player("p" + i)).toList();
        sim.limit(Limit.HANDLER_EFFECTS, 8);

        play(
                rules -> rules.match(Arena.class).space(10, 10, Terrain.OPEN).onTick(arena -> {
                    if (admitting) {
                        crowd.forEach(player -> arena.admit(player, arena.at(1, 1)));
                    } else {
                        arena.finish(crowd.stream()
                                .map(player -> new Standing(player, "win", 0, Goods.NONE))
                                .toList());
                    }
                }),
                hero -> hero.spawn(new Arena()));

        assertThat(failures).isNotEmpty().allMatch(failure -> failure.contains("at most 8 messages"));
        sim.order(Order.voidMatch(sim.stored().entities("Arena").get(0), "It is stuck."));
    }

    @ParameterizedTest
    @ValueSource(strings = {"Chest/1@1.1", "Duel/1@1.1", "player/ada@1.1"})
    void aMessageForAnEphemeralEntityWithAMadeUpHomeComesBack(String name) {
        List<Letter> returned = new ArrayList<>();
        Game game = Sandbox.game((rules, heroes) -> {
            rules.entity(Chest.class);
            rules.match(Duel.class);
            rules.ephemeral(Wisp.class, 1).onMessage(Letter.class, (wisp, letter) -> {});
            heroes.onAction(Go.class, (hero, go) -> hero.send(EntityId.of("Wisp", name), new Letter()))
                    .onReturned(Letter.class, (hero, letter, delivery) -> returned.add(letter));
        });

        sim.start(game, 1, 1).connect("ada").act(new Go());
        sim.skip(MOMENT);

        assertThat(returned).hasSize(1);
    }

    @Test
    void aMessageReachesAnEphemeralEntityInAMatchsSpace() {
        List<Letter> read = new ArrayList<>();
        play(
                rules -> {
                    rules.ephemeral(Wisp.class, 1)
                            .onSpawn(wisp -> wisp.send(wisp.id(), new Letter()))
                            .onMessage(Letter.class, (wisp, letter) -> read.add(letter));
                    rules.match(Arena.class).space(10, 10, Terrain.OPEN).onTick(arena -> {
                        if (arena.elapsedTicks() == 1) {
                            arena.spawnEphemeral(new Wisp(), arena.at(1, 1));
                        } else if (arena.elapsedTicks() > 4) {
                            arena.finish(List.of());
                        }
                    });
                },
                hero -> hero.spawn(new Arena()));

        assertThat(read).hasSize(1);
    }
}
