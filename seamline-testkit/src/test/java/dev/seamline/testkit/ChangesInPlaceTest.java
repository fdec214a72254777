package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Player;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Lift;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** What a handler does to the collections in a state or an item counts, with or without a call that says so. */
class ChangesInPlaceTest {
    record Hero(List<String> bag) {}

    record Sword(List<String> runes) {}

    record Forge() {}

    record Look() {}

    record Log(List<String> lines) {}

    record Pet(String name, List<String> tricks) {
        @Override
        public boolean equals(Object other) {
            return other instanceof Pet pet && pet.name.equals(name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }
    }

    record Keeper(Pet pet) {}

    private static TestClient smith(Simulation sim, Consumer<Player<Hero>> onGo) {
        TestClient ada = sim.start(Game.define("smithy", rules -> {
                    rules.record(Sword.class);
                    rules.player(Hero.class, id -> new Hero(List.of()))
                            .onAction(Forge.class, (me, forge) -> {
                                me.wallet().grant("gold", 10);
                                me.wallet().mint(new Sword(List.of()));
                            })
                            .onAction(Look.class, (me, look) -> me.reply(sword(me)))
                            .onAction(Go.class, (me, go) -> onGo.accept(me));
                }))
                .connect("ada");
        ada.act(new Forge());
        return ada;
    }

    private static String swordId(Player<Hero> me) {
        return me.wallet().items(Sword.class).keySet().iterator().next();
    }

    private static Sword sword(Player<Hero> me) {
        return me.wallet().items(Sword.class).get(swordId(me));
    }

    private static String stateOf(Simulation sim, EntityId id) {
        return sim.stored().row(id).content().state().replace('"', '\'');
    }

    private static String swordOf(TestClient client) {
        return client.act(new Look()).detail().replace('"', '\'');
    }

    @SimulatedTest
    void aStateIsStoredWithTheRestOfTheHandler(Simulation sim) {
        TestClient ada = smith(sim, me -> {
            me.state().bag().add("rope");
            me.wallet().spend("gold", 10);
        });

        assertThat(ada.act(new Go()).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(ada.act(new Go()).outcome()).isEqualTo(Outcome.REJECTED);
        ada.act(new Look());

        assertThat(stateOf(sim, ada.id())).isEqualTo("{'bag':['rope']}");
    }

    @SimulatedTest
    void aChangeAfterSetIsKept(Simulation sim) {
        TestClient ada = smith(sim, me -> {
            me.state().bag().add("replaced");
            me.set(new Hero(new ArrayList<>(List.of("rope"))));
            me.state().bag().add("lamp");
        });

        ada.act(new Go());

        assertThat(stateOf(sim, ada.id())).isEqualTo("{'bag':['rope','lamp']}");
    }

    @SimulatedTest
    void readingChangesNothing(Simulation sim) {
        TestClient ada = smith(sim, me -> me.reply(new Hero(List.of(me.state() + " " + sword(me)))));
        sim.settle();
        long revision = ada.status().revision();

        ada.act(new Go());
        sim.settle();

        assertThat(ada.status().revision()).isEqualTo(revision);
    }

    @SimulatedTest
    void anEqualsOfTheGamesOwnHidesNoChange(Simulation sim) {
        TestClient ada = sim.start(Game.define(
                        "kennel",
                        rules -> rules.player(Keeper.class, id -> new Keeper(new Pet("rex", List.of())))
                                .onAction(
                                        Go.class,
                                        (me, go) -> me.state().pet().tricks().add("sit"))))
                .connect("ada");

        ada.act(new Go());

        assertThat(stateOf(sim, ada.id())).isEqualTo("{'pet':{'name':'rex','tricks':['sit']}}");
    }

    @SimulatedTest
    void aMatchKeepsItsChanges(Simulation sim) {
        TestClient ada = sim.start(Sandbox.game((rules, heroes) -> {
                    heroes.onAction(Go.class, (me, go) -> me.reply(new Sandbox.Open(me.spawn(new Log(List.of())))));
                    rules.match(Log.class)
                            .onSpawn(match -> {
                                match.state().lines().add("begun");
                                match.after(Duration.ofMillis(100), new Lift());
                            })
                            .onTimer(
                                    Lift.class,
                                    (match, lift) -> match.state().lines().add("lifted"));
                }))
                .connect("ada");

        EntityId match = ada.act(new Go()).result(Sandbox.Open.class).chest();
        sim.skip(Duration.ofSeconds(1));

        assertThat(stateOf(sim, match)).isEqualTo("{'lines':['begun','lifted']}");
    }

    @SimulatedTest
    void anItemIsStoredWithTheRestOfTheHandler(Simulation sim) {
        TestClient ada = smith(sim, me -> {
            sword(me).runes().add("fire");
            sword(me).runes().add("ice");
            me.wallet().spend("gold", 10);
        });

        assertThat(ada.act(new Go()).outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(ada.act(new Go()).outcome()).isEqualTo(Outcome.REJECTED);

        assertThat(swordOf(ada)).isEqualTo("{'runes':['fire','ice']}");
    }

    @SimulatedTest
    void anUpdateReplacesWhatWasReadAndLaterChangesCount(Simulation sim) {
        TestClient ada = smith(sim, me -> {
            sword(me).runes().add("replaced");
            me.wallet().update(swordId(me), new Sword(List.of("fire")));
            Sword sword = sword(me);
            me.wallet().update(swordId(me), sword);
            sword.runes().add("ice");
        });

        ada.act(new Go());

        assertThat(swordOf(ada)).isEqualTo("{'runes':['fire','ice']}");
    }

    @SimulatedTest
    void aMapOfItemsThatIsFirstReadAfterAnUpdateStillHoldsTheItemThatWasLent(Simulation sim) {
        TestClient ada = smith(sim, me -> {
            Map<String, Sword> swords = me.wallet().items(Sword.class);
            sword(me).runes().add("fire");
            me.wallet().update(swordId(me), sword(me));
            swords.values().forEach(sword -> sword.runes().add("ice"));
        });

        ada.act(new Go());

        assertThat(swordOf(ada)).isEqualTo("{'runes':['fire','ice']}");
    }

    @SimulatedTest
    void anItemLeavesWithItsChanges(Simulation sim) {
        TestClient ada = smith(sim, me -> {
            sword(me).runes().add("fire");
            me.give(EntityId.player("bob"), Goods.item(swordId(me)));
        });
        TestClient bob = sim.connect("bob");

        ada.act(new Go());
        sim.settle();

        assertThat(swordOf(bob)).isEqualTo("{'runes':['fire']}");
    }
}
