package dev.seamline.testkit;

import static dev.seamline.testkit.Builds.play;
import static dev.seamline.testkit.Builds.stateOf;
import static dev.seamline.testkit.Builds.with;
import static dev.seamline.testkit.Builds.withState;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Player;
import dev.seamline.protocol.Outcome;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Consumer;

/** Records that would not read back as they were meant. */
class RecordValuesTest {
    static final class Guild {
        record Joined(String name) {}

        record Result(int members) {}
    }

    static final class Party {
        record Joined(String name) {}

        record Result(int size) {}
    }

    static final class Events {
        record Join(String text) {}
    }

    record Join(boolean guild) {}

    record Fighter(int attack, int bonus, List<String> log) {
        @Override
        public int attack() {
            return attack + bonus;
        }
    }

    record Compounding(int attack, int bonus) {
        Compounding {
            attack += bonus;
        }
    }

    record Aim(double accuracy) {}

    record Spread(double[] shots) {}

    record Divide(String where) {}

    @SimulatedTest
    void twoEventsOfOneNameAreNotBothSent(Simulation sim) {
        TestClient ada = play(
                sim,
                with((rules, heroes) -> heroes.onAction(
                        Join.class,
                        (hero, join) -> hero.emit(join.guild() ? new Guild.Joined("g") : new Party.Joined("p")))));
        sim.expectFailures(failure -> failure.cause().getMessage().contains("@RecordName"));

        assertThat(ada.act(new Join(true)).applied()).isTrue();
        assertThat(ada.act(new Join(false)).outcome()).isEqualTo(Outcome.FAILED);
        sim.settle();
        assertThat(ada.events(Guild.Joined.class)).containsExactly(new Guild.Joined("g"));
    }

    @SimulatedTest
    void resultsMayShareANameAndSoMayAnActionAndAnEvent(Simulation sim) {
        Game game = with((rules, heroes) -> heroes.action(Join.class)
                .oncePer((hero, join) -> "join:" + join.guild())
                .run((hero, join) -> {
                    hero.reply(join.guild() ? new Guild.Result(3) : new Party.Result(2));
                    hero.emit(new Events.Join("hello"));
                }));
        TestClient ada = play(sim, game);
        ada.act(new Join(true));
        ada.act(new Join(false));
        sim.settle();

        Builds.deploy(sim, game, ada);

        assertThat(ada.act(new Join(true)).detail()).isEqualTo("{\"members\":3}");
        assertThat(ada.act(new Join(false)).detail()).isEqualTo("{\"size\":2}");
        assertThat(ada.events(Events.Join.class)).hasSize(2);
    }

    @SimulatedTest
    void anAccessorThatAddsABonusDoesNotCompound(Simulation sim) {
        TestClient ada = play(
                sim,
                withState(
                        new Fighter(10, 5, List.of()),
                        (rules, heroes) -> heroes.onAction(
                                Join.class, (hero, join) -> hero.state().log().add("joined"))));

        ada.act(new Join(true));
        ada.act(new Join(true));

        assertThat(stateOf(sim, ada)).isEqualTo("{'attack':10,'bonus':5,'log':['joined','joined']}");
        assertThat(ada.status().state(Fighter.class).attack()).isEqualTo(15);
    }

    @SimulatedTest
    void aConstructorThatWouldCompoundFailsAtOnce(Simulation sim) {
        TestClient ada = play(sim, with((rules, heroes) -> {
            rules.entity(Compounding.class);
            heroes.onAction(Join.class, (hero, join) -> hero.spawn(new Compounding(10, 5)));
        }));
        sim.expectFailures(failure -> failure.cause().getMessage().contains("each load would change them again"));

        assertThat(ada.act(new Join(true)).outcome()).isEqualTo(Outcome.FAILED);
    }

    @SimulatedTest
    void noNumberThatJsonLacksLeavesAHandler(Simulation sim) {
        Aim nan = new Aim(Double.NaN);
        Map<String, Consumer<Player<Aim>>> ways = Map.of(
                "state", hero -> hero.set(nan),
                "infinite", hero -> hero.set(new Aim(Double.NEGATIVE_INFINITY)),
                "result", hero -> hero.reply(nan),
                "event", hero -> hero.emit(nan),
                "array", hero -> hero.emit(new Spread(new double[] {1, Double.NaN})),
                "signal", hero -> hero.signal(nan),
                "published", hero -> hero.publish(nan),
                "item", hero -> hero.wallet().mint(nan),
                "message", hero -> hero.send(hero.id(), nan));
        TestClient ada = play(sim, withState(new Aim(1), (rules, heroes) -> {
            rules.world(10, 10);
            heroes.onMessage(Aim.class, (hero, aim) -> {})
                    .onAction(
                            Divide.class,
                            (hero, divide) -> ways.get(divide.where()).accept(hero))
                    .onAction(Join.class, (hero, join) -> hero.emit(new Events.Join("NaN")));
        }));
        sim.expectFailures(
                failure -> failure.cause().getMessage().matches("(Aim.accuracy|Spread.shots) is \\S+, which JSON.*"));

        for (String where : new TreeSet<>(ways.keySet())) {
            assertThat(ada.act(new Divide(where)).outcome()).as(where).isEqualTo(Outcome.FAILED);
        }
        assertThat(ada.act(new Join(true)).applied()).isTrue();
        assertThat(stateOf(sim, ada)).isEqualTo("{'accuracy':1.0}");
    }
}
