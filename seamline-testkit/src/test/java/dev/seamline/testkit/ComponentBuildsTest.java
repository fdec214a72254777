package dev.seamline.testkit;

import static dev.seamline.api.Visibility.OWNER;
import static dev.seamline.api.Visibility.SERVER;
import static dev.seamline.testkit.Builds.deploy;
import static dev.seamline.testkit.Builds.play;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.api.Visibility;
import dev.seamline.testkit.Sandbox.Go;

/** Components under one build after another. */
class ComponentBuildsTest {
    static final class First {
        record Rating(int points, double spread) {}
    }

    static final class Wider {
        record Rating(int points, double spread, int wins) {}
    }

    static final class Renamed {
        record Rating(int mmr, double spread) {}
    }

    private static final double SPREAD = 1e-7;
    private static final Game WITHOUT = Builds.with((rules, heroes) -> {});
    private static final Game FIRST = first(OWNER);

    private static Game first(Visibility visibility) {
        return Builds.with((rules, heroes) -> heroes.component(new First.Rating(1000, SPREAD), visibility)
                .onAction(
                        Go.class,
                        (hero, go) -> hero.put(
                                new First.Rating(hero.get(First.Rating.class).points() + 1, SPREAD))));
    }

    @SimulatedTest
    void anEarlierPlayerGainsItAndAnOlderBuildKeepsItUnseen(Simulation sim) {
        TestClient ada = play(sim, WITHOUT);
        deploy(sim, FIRST, ada);
        assertThat(ada.status().component(First.Rating.class).points()).isEqualTo(1000);
        ada.act(new Go());

        deploy(sim, WITHOUT, ada);
        assertThat(ada.status().hasComponent(First.Rating.class)).isFalse();

        deploy(sim, FIRST, ada);
        assertThat(ada.status().component(First.Rating.class)).isEqualTo(new First.Rating(1001, SPREAD));
    }

    @SimulatedTest
    void anOlderBuildKeepsAFieldThatItLacks(Simulation sim) {
        Game wider = Builds.with((rules, heroes) -> heroes.component(new Wider.Rating(0, 0, 0), OWNER)
                .onAction(Go.class, (hero, go) -> hero.put(new Wider.Rating(5, SPREAD, 3))));
        TestClient ada = play(sim, FIRST);
        deploy(sim, wider, ada);
        ada.act(new Go());

        deploy(sim, FIRST, ada);
        ada.act(new Go());
        assertThat(ada.status().text().toString()).doesNotContain("wins");

        deploy(sim, wider, ada);
        assertThat(ada.status().component(Wider.Rating.class)).isEqualTo(new Wider.Rating(6, SPREAD, 3));
    }

    @SimulatedTest
    void aBuildMayHideItAndShowItAgain(Simulation sim) {
        TestClient ada = play(sim, FIRST);

        deploy(sim, first(SERVER), ada);
        ada.act(new Go());
        assertThat(ada.status().hasComponent(First.Rating.class)).isFalse();

        deploy(sim, FIRST, ada);
        assertThat(ada.status().component(First.Rating.class).points()).isEqualTo(1001);
    }

    @SimulatedTest
    void aChangedShapeNeedsAnUpgrade(Simulation sim) {
        TestClient ada = play(sim, FIRST);
        ada.act(new Go());
        Game careless = Builds.with((rules, heroes) -> heroes.component(new Renamed.Rating(0, 0), OWNER));
        Game careful = Builds.with((rules, heroes) -> {
            heroes.component(new Renamed.Rating(0, 0), OWNER);
            rules.record(Renamed.Rating.class).version(2).renameFrom(1, "points", "mmr");
        });

        assertThatThrownBy(() -> deploy(sim, careless, ada)).hasMessageContaining("Rating.points is stored");
        deploy(sim, careful, ada);

        assertThat(ada.status().component(Renamed.Rating.class)).isEqualTo(new Renamed.Rating(1001, SPREAD));
    }

    @SimulatedTest
    void aNewBuildWithoutItMustRetireItWhichDropsItsData(Simulation sim) {
        TestClient ada = play(sim, FIRST);
        Game careless = Builds.with((rules, heroes) -> heroes.component(new Sandbox.Count(0)));

        assertThatThrownBy(() -> deploy(sim, careless, ada)).hasMessageContaining("retire(\"Rating\")");
        deploy(sim, Builds.with((rules, heroes) -> rules.retire("Rating")), ada);

        assertThat(ada.status().hasComponent(First.Rating.class)).isFalse();
        assertThat(sim.stored().row(ada.id()).content().runtime()).doesNotContain("Rating");
    }
}
