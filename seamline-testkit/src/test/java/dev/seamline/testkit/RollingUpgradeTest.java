package dev.seamline.testkit;

import static dev.seamline.testkit.Builds.deploy;
import static dev.seamline.testkit.Builds.play;
import static dev.seamline.testkit.Builds.stateOf;
import static dev.seamline.testkit.Builds.withState;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.protocol.Outcome;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** An older build's handlers, on a state whose records have a field that only the newer build knows. */
class RollingUpgradeTest {
    static final class Was {
        record Gear(String name, int level) {}

        record Hero(Set<Gear> pile, List<Gear> row) {}
    }

    static final class Now {
        record Gear(String name, int level, int runes) {}

        record Hero(Set<Gear> pile, List<Gear> row) {}
    }

    record Work() {}

    record Carve() {}

    private static final Game NEWER = withState(
            new Now.Hero(Set.of(), List.of()),
            (rules, heroes) -> heroes.onAction(
                    Carve.class,
                    (hero, carve) -> hero.set(
                            new Now.Hero(Set.of(new Now.Gear("axe", 1, 7)), List.of(new Now.Gear("bow", 1, 8))))));

    private static TestClient onTheOlderBuild(Simulation sim, Consumer<Was.Hero> work) {
        Game older = withState(
                new Was.Hero(Set.of(), List.of()),
                (rules, heroes) -> heroes.onAction(Work.class, (hero, action) -> work.accept(hero.state())));
        TestClient ada = play(sim, older);
        deploy(sim, NEWER, ada);
        ada.act(new Carve());
        deploy(sim, older, ada);
        return ada;
    }

    @SimulatedTest
    void anEditedElementOfASetKeepsItsField(Simulation sim) {
        TestClient ada = onTheOlderBuild(sim, hero -> {
            Was.Gear axe = hero.pile().iterator().next();
            hero.pile().remove(axe);
            hero.pile().add(new Was.Gear(axe.name(), axe.level() + 1));
        });

        assertThat(ada.act(new Work()).applied()).isTrue();

        deploy(sim, NEWER, ada);
        assertThat(ada.status().state(Now.Hero.class).pile()).containsExactly(new Now.Gear("axe", 2, 7));
    }

    @SimulatedTest
    void anElementThatMayHaveBeenReplacedIsLeftToTheNewerBuild(Simulation sim) {
        TestClient ada = onTheOlderBuild(sim, hero -> hero.row().set(0, new Was.Gear("club", 1)));
        String before = stateOf(sim, ada);
        sim.expectFailures(failure -> failure.cause().getMessage().contains("field runes of a newer build"));

        assertThat(ada.act(new Work()).outcome()).isEqualTo(Outcome.FAILED);

        assertThat(stateOf(sim, ada)).isEqualTo(before);
    }
}
