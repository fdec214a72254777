package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Player;
import dev.seamline.api.Position;
import dev.seamline.api.Terrain;
import dev.seamline.client.ClientListener;
import dev.seamline.client.GameSignal;
import dev.seamline.core.backend.Order;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.store.EntityRow;
import dev.seamline.testkit.Sandbox.Go;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What a handler's doings lead to: when they are stored, when they are shown, and whether the revision rises. */
class HandlerEffectsTest {
    record Pet() {}

    record Cart() {}

    record Seen(EntityId what) {}

    record Duel() {}

    record Farm() {}

    record Hen() {}

    record Fox() {}

    record Nod() {}

    /** Each changes one thing that may wait for a checkpoint. */
    enum Change {
        STATE(hero -> hero.set(new Sandbox.Hero("changed"))),
        PLACE(hero -> hero.moveTo(hero.position().plus(1, 0, 0))),
        HEADING(hero -> hero.face(2));

        @SuppressWarnings("ImmutableEnumChecker") // Each is a function without state.
        private final Consumer<Player<Sandbox.Hero>> handler;

        Change(Consumer<Player<Sandbox.Hero>> handler) {
            this.handler = handler;
        }
    }

    private static final Duration MOMENT = Duration.ofMillis(200);
    private static final Duration CHECKPOINT = MOMENT.plusMillis(Limit.CHECKPOINT_MS.byDefault());

    private final Simulation sim = new Simulation(1);

    @AfterEach
    void thePromisesHold() {
        sim.verify();
    }

    @ParameterizedTest
    @EnumSource
    void whatATickChangesIsStoredAtTheNextCheckpointAndAnIdleTickStoresNothing(Change change) {
        AtomicBoolean due = new AtomicBoolean();
        TestClient ada = play(Sandbox.game((rules, heroes) -> heroes.onTick(hero -> {
            if (due.getAndSet(false)) {
                change.handler.accept(hero);
            }
        })));
        sim.skip(CHECKPOINT);
        EntityRow.Content before = sim.stored().row(ada.id()).content();
        sim.skip(CHECKPOINT);
        assertThat(sim.stored().row(ada.id()).content()).isEqualTo(before);

        due.set(true);
        sim.skip(MOMENT);
        assertThat(sim.stored().row(ada.id()).content()).isEqualTo(before);
        sim.skip(CHECKPOINT);

        assertThat(sim.stored().row(ada.id()).content()).isNotEqualTo(before);
    }

    @Test
    void theRevisionRisesWithWhatAnActionChangesAndNotWithAnInput() {
        TestClient ada = play(Sandbox.game(
                (rules, heroes) -> heroes.onInput(Go.class, (hero, go) -> hero.set(new Sandbox.Hero("by an input")))
                        .onAction(Nod.class, (hero, nod) -> {})
                        .onAction(Sandbox.Lift.class, (hero, lift) -> hero.set(new Sandbox.Hero("by an action")))));
        long revision = ada.status().revision();

        ada.input(new Go());
        ada.act(new Nod());
        sim.skip(MOMENT);
        assertThat(ada.status().state(Sandbox.Hero.class).note()).isEqualTo("by an input");
        assertThat(ada.status().revision()).isEqualTo(revision);

        ada.act(new Sandbox.Lift());
        sim.skip(MOMENT);
        assertThat(ada.status().revision()).isEqualTo(revision + 1);
    }

    @Test
    void aBodyFacesTheWayThatItLastWalked() {
        TestClient ada = play(Sandbox.game((rules, heroes) -> {}));
        for (Range.Walk walk : List.of(new Range.Walk(0, 1), new Range.Walk(-1, 0))) {
            ada.input(walk);
            ada.input(new Range.Walk(0, 0));
            sim.skip(MOMENT);

            assertThat(ada.snapshot().self().orElseThrow().heading()).isEqualTo(Math.atan2(walk.dy(), walk.dx()));
        }
    }

    @Test
    void onlyASignalThatNamesANewEntityWaitsForItsRow() {
        List<String> heard = new ArrayList<>();
        sim.start(
                Sandbox.game((rules, heroes) -> {
                    rules.entity(Pet.class);
                    heroes.onAction(Go.class, (hero, go) -> {
                        hero.signal(new Seen(hero.spawn(new Pet())));
                        hero.signal(new Nod());
                    });
                }),
                1,
                1);
        TestClient ada = sim.client("ada", new ClientListener() {
                    @Override
                    public void onSignal(GameSignal signal) {
                        heard.add(signal.payload().type());
                    }
                })
                .start();
        sim.skip(MOMENT);
        sim.store().slow(500, 100);

        ada.send(new Go());
        sim.skip(MOMENT);
        assertThat(heard).containsExactly("Nod");

        sim.skip(Duration.ofSeconds(1));
        assertThat(heard).containsExactly("Nod", "Seen");
    }

    @Test
    void signalsPastANodesLimitAreReported() {
        List<String> reported = new ArrayList<>();
        sim.limit(Limit.TICK_SIGNALS, 9_000).limit(Limit.HANDLER_EFFECTS, 9_000);
        sim.expectFailures(failure -> failure.limit() == WorkLimit.NODE_SIGNALS && reported.add(failure.what()));

        play(Sandbox.onGo("", hero -> IntStream.rangeClosed(0, 4_096).forEach(i -> hero.signal(new Nod()))))
                .act(new Go());

        assertThat(reported).containsExactly("giving a signal");
    }

    @Test
    void whatWasAttachedToAnEntityThatEndsIsStoredAsFreeInTheSameCommit() {
        TestClient ada = play(Sandbox.game((rules, heroes) -> {
            rules.entity(Pet.class);
            rules.entity(Cart.class)
                    .onSpawn(cart -> {
                        cart.spawnAttached(new Pet());
                        cart.after(Duration.ofSeconds(1), new Nod());
                    })
                    .onTimer(Nod.class, (cart, nod) -> cart.despawn());
            heroes.onAction(Go.class, (hero, go) -> hero.spawn(new Cart(), hero.position()));
        }));
        ada.act(new Go());
        EntityId pet = sim.stored().entities("Pet").get(0);
        assertThat(sim.stored().row(pet).leader()).isNotNull();

        sim.await("the cart has ended", () -> sim.stored().entities("Cart").isEmpty());

        assertThat(sim.stored().row(pet).leader()).isNull();
        assertThat(sim.stored().position(pet)).isEqualTo(sim.stored().position(ada.id()));
    }

    @Test
    void whyAMatchIsStuckIsStoredAtOnce() {
        sim.expectFailures(failure -> failure.cause() instanceof UnsupportedOperationException);
        TestClient ada = play(Sandbox.game((rules, heroes) -> {
            rules.match(Duel.class).onTick(duel -> {
                if (duel.elapsedTicks() == 10) {
                    throw new UnsupportedOperationException();
                }
            });
            heroes.onAction(Go.class, (hero, go) -> hero.spawn(new Duel()));
        }));
        ada.act(new Go());

        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.stored()
                        .row(sim.stored().entities("Duel").get(0))
                        .content()
                        .runtime())
                .contains("threw UnsupportedOperationException");
    }

    @Test
    void aThingThatWasBornInAMatchsSpaceEndsWithTheMatch() {
        TestClient ada = play(Sandbox.game((rules, heroes) -> {
            rules.entity(Cart.class);
            rules.match(Duel.class).space(10, 10, Terrain.OPEN).onSpawn(duel -> duel.spawn(new Cart(), duel.at(5, 5)));
            heroes.onAction(Go.class, (hero, go) -> hero.spawn(new Duel()));
        }));
        ada.act(new Go());
        assertThat(sim.stored().entities("Cart")).hasSize(1);

        sim.order(Order.voidMatch(sim.stored().entities("Duel").get(0), "Called off."));
        sim.skip(MOMENT);

        assertThat(sim.stored().entities("Cart")).isEmpty();
    }

    @Test
    void aCellCountsWhatTheSameHandlerHasJustSpawnedInIt() {
        List<Integer> counts = new ArrayList<>();
        play(Sandbox.game((rules, heroes) -> {
            rules.ephemeral(Hen.class, 5);
            rules.ephemeral(Fox.class, 5);
            rules.cells(Farm.class, id -> new Farm()).onTick(farm -> {
                if (counts.isEmpty()) {
                    farm.spawnEphemeral(new Hen(), farm.position());
                    farm.spawnEphemeral(new Hen(), farm.position());
                    farm.spawnEphemeral(new Fox(), farm.position());
                    counts.add(farm.count(Hen.class));
                }
            });
        }));

        assertThat(counts).containsExactly(2);
    }

    @Test
    void anEntityThatIsKeptPastItsHandlerRefusesEveryCall() {
        List<Player<Sandbox.Hero>> kept = new ArrayList<>();
        play(Sandbox.onGo("", kept::add)).act(new Go());
        Player<Sandbox.Hero> hero = kept.get(0);
        List<Runnable> calls = List.of(
                hero::state,
                hero::position,
                hero::newLife,
                hero::despawn,
                hero::isOnline,
                hero::isInMatchSpace,
                () -> hero.set(new Sandbox.Hero("")),
                () -> hero.fits(new Nod()),
                () -> hero.face(1),
                () -> hero.moveTo(Position.of(1, 1)),
                () -> hero.cancel(Nod.class),
                () -> hero.reply(new Nod()),
                () -> hero.emit(new Nod()),
                () -> hero.spawn(new Pet()),
                () -> hero.mayDo(new Go()),
                () -> hero.get(Nod.class),
                () -> hero.put(new Nod()),
                () -> hero.wallet().balance("coin"));

        assertThat(calls)
                .allSatisfy(call -> assertThatThrownBy(call::run).hasMessageContaining("after its handler returned"));
    }

    @Test
    void withoutAWorldWhatATickChangesIsShownBeforeItIsStored() {
        AtomicBoolean due = new AtomicBoolean();
        TestClient ada = play(Builds.withState(
                new Sandbox.Count(0),
                (rules, heroes) -> heroes.onTick(hero -> {
                    if (due.getAndSet(false)) {
                        hero.set(new Sandbox.Count(1));
                    }
                })));
        sim.skip(MOMENT);

        due.set(true);
        sim.skip(MOMENT);

        assertThat(ada.status().state(Sandbox.Count.class).n()).isZero();
        assertThat(ada.snapshot().state(Sandbox.Count.class).n()).isEqualTo(1);
        long shownAt = ada.snapshot().tick();
        sim.skip(MOMENT);
        assertThat(ada.snapshot().tick()).as("an idle tick shows nothing").isEqualTo(shownAt);
    }

    private TestClient play(Game game) {
        return sim.start(game, 1, 1).connect("ada");
    }
}
