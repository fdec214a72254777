package dev.seamline.testkit;

import static dev.seamline.testkit.Range.at;
import static dev.seamline.testkit.Sandbox.game;
import static dev.seamline.testkit.Sandbox.onGo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.protocol.Outcome;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.Sandbox.Bag;
import dev.seamline.testkit.Sandbox.Boss;
import dev.seamline.testkit.Sandbox.Checked;
import dev.seamline.testkit.Sandbox.Chest;
import dev.seamline.testkit.Sandbox.Count;
import dev.seamline.testkit.Sandbox.Fortune;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import dev.seamline.testkit.Sandbox.Lift;
import dev.seamline.testkit.Sandbox.Open;
import dev.seamline.testkit.Sandbox.Price;
import dev.seamline.testkit.sim.Hold;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** No mistake of a game or a client stops a node, or stores what cannot be read. */
class CarelessGameTest {
    @SimulatedTest
    void noSnapshotShowsAnIdBeforeItsRowIsStored(Simulation sim) {
        sim.start(game((rules, heroes) -> {
            heroes.onAction(
                    Go.class,
                    (me, go) ->
                            me.set(new Hero(me.spawn(new Chest(), me.position()).text())));
            heroes.onAction(Open.class, (me, open) -> me.send(open.chest(), new Lift()));
            rules.entity(Chest.class).onMessage(Lift.class, (chest, lift) -> {});
        }));
        TestClient ada = at(sim, "ada", 15, 10);
        TestClient bob = at(sim, "bob", 28, 10);
        Hold<Batch> slow =
                sim.store().holdCommits(batch -> !batch.writes().created().isEmpty());
        ada.send(new Go());
        sim.skip(Duration.ofMillis(200));
        Supplier<String> shown = () -> bob.snapshot()
                .view(
                        bob.snapshot().others().stream()
                                .filter(body -> body.id().equals(ada.id().text()))
                                .findAny()
                                .orElseThrow(),
                        Hero.class)
                .orElseThrow()
                .note();
        assertThat(shown.get()).isEmpty();
        assertThat(bob.snapshot().others()).hasSize(1);
        assertThat(ada.snapshot().state(Hero.class).note()).isEmpty();

        slow.release();
        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.stored().exists(new EntityId(shown.get()))).isTrue();
    }

    @SimulatedTest
    void anArrayOfAClientsSizeFailsTheActionAndNotTheNode(Simulation sim) {
        sim.expectFailures(failure -> true);
        TestClient ada = sim.start(game((rules, heroes) ->
                        heroes.onAction(Count.class, (me, count) -> me.reply(new Count(new long[count.n()].length)))))
                .connect("ada");
        assertThat(ada.act(new Count(Integer.MAX_VALUE)).outcome()).isEqualTo(Outcome.FAILED);
    }

    @SimulatedTest
    void anErrorInAnActionsConstructorRefusesTheActionAndStopsNoNode(Simulation sim) {
        sim.expectFailures(failure -> true);
        TestClient ada = sim.start(game((rules, heroes) -> heroes.onAction(Checked.class, (me, checked) -> {})))
                .connect("ada");
        assertThat(ada.await(ada.process().call(machine -> machine.act(new Payload("Checked", "{\"n\":-1}"))))
                        .outcome())
                .isEqualTo(Outcome.INVALID);
    }

    @SimulatedTest
    void aLinkageErrorInAViewStopsNoNode(Simulation sim) {
        sim.expectFailures(failure -> true);
        sim.start(game((rules, heroes) -> {
            heroes.onAction(Go.class, (me, go) -> me.spawn(new Chest(), me.position()));
            rules.entity(Chest.class).view(chest -> {
                throw new ExceptionInInitializerError("a table of icons could not be loaded");
            });
        }));

        sim.connect("ada").act(new Go());
        sim.skip(Duration.ofSeconds(1));
        assertThat(sim.count(Branch.NODE_FENCED)).isZero();
    }

    @SimulatedTest
    void aStateThatItsOwnConstructorRefusesIsNeverStored(Simulation sim) {
        sim.expectFailures(failure -> true);
        TestClient ada = sim.start(Game.define(
                        "bags",
                        rules -> rules.player(Bag.class, id -> new Bag(List.of("rope")))
                                .onAction(Count.class, (me, count) -> me.reply(me.state()))
                                .onAction(Go.class, (me, go) -> {
                                    Bag bag = me.state();
                                    bag.items().add("sword");
                                    me.set(bag);
                                })))
                .connect("ada");
        ada.act(new Go());
        assertThat(ada.act(new Count(0)).outcome()).isEqualTo(Outcome.APPLIED);
    }

    @SimulatedTest
    void aNumberTooLongToReadBackIsNeverStored(Simulation sim) {
        TestClient ada = sim.start(Game.define(
                        "idle",
                        rules -> rules.player(Fortune.class, id -> new Fortune(BigInteger.ONE))
                                .onAction(Go.class, (me, go) -> me.set(new Fortune(BigInteger.TEN.pow(1_001))))))
                .connect("ada");
        sim.expectFailures(failure -> failure.what().startsWith("action"));
        assertThat(ada.act(new Go()).outcome()).isEqualTo(Outcome.FAILED);
        sim.ownerOf(ada.id()).crash();
        sim.skip(Duration.ofSeconds(5));
    }

    @SimulatedTest
    void aClientCannotSendNaN(Simulation sim) {
        TestClient ada = sim.start(game((rules, heroes) -> heroes.onAction(Price.class, (me, price) -> {
                    if (price.amount() < 0 || price.amount() > 10) {
                        me.reject("Out of range.");
                    }
                })))
                .connect("ada");
        assertThat(Builds.act(ada, "Price", "{'amount':'NaN'}").outcome()).isEqualTo(Outcome.INVALID);
        assertThat(Builds.act(ada, "Price", "{'amount':1e999}").outcome()).isEqualTo(Outcome.INVALID);
    }

    @SimulatedTest
    void aMessageForAMadeUpEphemeralComesBack(Simulation sim) {
        TestClient ada = sim.start(game((rules, heroes) -> {
                    rules.ephemeral(Boss.class, 1).onMessage(Lift.class, (boss, lift) -> {});
                    heroes.onAction(Open.class, (me, open) -> me.send(open.chest(), new Lift()))
                            .onReturned(Lift.class, (me, lift, from) -> me.emit(lift));
                }))
                .connect("ada");

        Stream.of("foo/bar@1", "9,9@1", "x", "/@").forEach(name -> ada.act(new Open(EntityId.of("Boss", name))));

        sim.settle();
        assertThat(ada.events(Lift.class)).hasSize(4);
    }

    @SimulatedTest
    void goodsForAMadeUpSystemAccountComeBack(Simulation sim) {
        sim.expectFailures(failure -> true);
        TestClient ada = sim.start(game((rules, heroes) -> heroes.onAction(Open.class, (me, open) -> {
                    me.wallet().grant("coin", 1);
                    me.give(open.chest(), Goods.of("coin", 1));
                })))
                .connect("ada");
        ada.act(new Open(new EntityId("system/made-up")));
        sim.skip(Duration.ofSeconds(15));
        assertThat(sim.stored().balance(new EntityId("system/made-up"), "coin")).isZero();
    }

    @SimulatedTest
    void anOverflowThatAHandlerTriesToCatchLeavesWalletAndLedgerEqual(Simulation sim) {
        sim.expectFailures(failure -> true);
        TestClient ada = sim.start(onGo("", me -> {
                    try {
                        for (int i = 0; i < 1_100; i++) {
                            me.wallet().grant("coin", Goods.MAX_AMOUNT);
                            me.wallet().spend("coin", Goods.MAX_AMOUNT);
                        }
                    } catch (RuntimeException e) {
                        me.set(new Hero("enough"));
                    }
                }))
                .connect("ada");
        ada.act(new Go());
        sim.skip(Duration.ofSeconds(1));
        assertThat(ada.balance("coin")).isEqualTo(sim.stored().balance(ada.id(), "coin"));
    }
}
