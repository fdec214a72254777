package dev.seamline.testkit;

import static dev.seamline.testkit.Builds.act;
import static dev.seamline.testkit.Builds.deploy;
import static dev.seamline.testkit.Builds.play;
import static dev.seamline.testkit.Builds.stateOf;
import static dev.seamline.testkit.Builds.with;
import static dev.seamline.testkit.Builds.withState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Id;
import dev.seamline.api.RecordRules;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.protocol.Outcome;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;

/** Builds that differ in their sealed interfaces, generic records, arrays, decimals and typed IDs. */
class VariantUpgradesTest {
    record Slot<T>(T held) {}

    static final class Was {
        sealed interface Ability {}

        record Fire(int heat, String art) implements Ability {}

        record Frost(int cold) implements Ability {}

        record Heal(int points) implements Ability {}

        record Hero(List<Ability> book, Slot<Ability> ready) {}

        record Learn(Ability ability) {}

        static final Hero ADA =
                new Hero(List.of(new Fire(3, "x"), new Frost(2), new Heal(4)), new Slot<>(new Frost(9)));
    }

    static final class Added {
        sealed interface Ability {}

        record Blink() implements Ability {}

        record Fire(int heat, String art, int runes) implements Ability {}

        record Frost(int cold) implements Ability {}

        record Heal(int points) implements Ability {}

        record Hero(List<Ability> book, Slot<Ability> ready) {}
    }

    static final class Reworked {
        sealed interface Ability {}

        record Fireball(int power) implements Ability {}

        record Heal(String dice) implements Ability {}

        record Hero(List<Ability> book, Slot<Ability> ready) {}

        record Learn(Ability ability) {}

        record Frost(int cold) {}

        record OldHeal(int points) {}

        static final Hero BLANK = new Hero(List.of(), new Slot<>(new Fireball(0)));

        static void upgrade(RecordRules<?> record) {
            record.version(2)
                    .renameFrom(1, Ability.class, "Fire", "Fireball")
                    .renameFrom(1, Fireball.class, "heat", "power")
                    .dropFrom(1, Fireball.class, "art")
                    .convertFrom(1, OldHeal.class, Heal.class, old -> new Heal("d" + old.points()))
                    .convertFrom(1, Frost.class, Ability.class, old -> new Fireball(-old.cold()));
        }
    }

    record Work() {}

    private static final Game FIRST = withState(
            Was.ADA,
            (rules, heroes) -> heroes.onAction(
                    Was.Learn.class, (hero, learn) -> hero.state().book().add(0, learn.ability())));

    private static Game adding(Added.Ability ability) {
        return withState(
                new Added.Hero(List.of(), new Slot<>(new Added.Blink())),
                (rules, heroes) -> heroes.onAction(
                        Work.class, (hero, work) -> hero.state().book().add(ability)));
    }

    @SimulatedTest
    void aRemovedOrRenamedVariantStopsTheStartAndNamesBothCures(Simulation sim) {
        TestClient ada = play(sim, FIRST);

        assertThatThrownBy(() -> StoredRecordsTest.restartWith(sim, withState(Reworked.BLANK)))
                .hasMessageContainingAll(
                        "Ability.Fire is stored in Hero, but this build has no such variant",
                        ".version(2).renameFrom(1, Ability.class, \"Fire\", \"Fireball\");",
                        ".version(2).convertFrom(1, Frost.class, Ability.class, old -> ...);",
                        "Heal.points is stored in Hero");
        deploy(sim, FIRST, ada);
    }

    @SimulatedTest
    void upgradesReachEachVariantInAStateAndInAnOlderClientsAction(Simulation sim) {
        TestClient ada = play(sim, FIRST);
        Game reworked = withState(Reworked.BLANK, (rules, heroes) -> {
            Reworked.upgrade(rules.record(Reworked.Hero.class));
            rules.record(Reworked.Learn.class)
                    .version(2)
                    .renameFrom(1, Reworked.Ability.class, "Fire", "Fireball")
                    .renameFrom(1, Reworked.Fireball.class, "heat", "power")
                    .dropFrom(1, Reworked.Fireball.class, "art")
                    .convertFrom(
                            1,
                            Reworked.OldHeal.class,
                            Reworked.Heal.class,
                            old -> new Reworked.Heal("d" + old.points()))
                    .convertFrom(1, Reworked.Frost.class, Reworked.Ability.class, old -> new Reworked.Heal("ice"));
            heroes.onAction(
                    Reworked.Learn.class, (hero, learn) -> hero.state().book().add(learn.ability()));
        });

        deploy(sim, reworked, ada);
        ada.act(new Was.Learn(new Was.Fire(7, "y")));
        ada.act(new Was.Learn(new Was.Frost(1)));

        assertThat(ada.status().state(Reworked.Hero.class))
                .isEqualTo(new Reworked.Hero(
                        List.of(
                                new Reworked.Fireball(3),
                                new Reworked.Fireball(-2),
                                new Reworked.Heal("d4"),
                                new Reworked.Fireball(7),
                                new Reworked.Heal("ice")),
                        new Slot<>(new Reworked.Fireball(-9))));
    }

    @SimulatedTest
    void anOlderBuildKeepsAVariantsNewField(Simulation sim) {
        TestClient ada = play(sim, FIRST);
        deploy(sim, adding(new Added.Fire(1, "z", 8)), ada);
        ada.act(new Work());
        deploy(sim, FIRST, ada);

        assertThat(ada.act(new Was.Learn(new Was.Heal(1))).applied()).isTrue();

        assertThat(stateOf(sim, ada))
                .startsWith("{'book':[{'$type':'Heal','points':1},")
                .contains("{'$type':'Fire','heat':1,'art':'z','runes':8}");
        assertThat(ada.status().stateJson()).doesNotContain("runes");
    }

    @SimulatedTest
    void anOlderBuildSetsAsideAStateWithAVariantThatItLacks(Simulation sim) {
        TestClient ada = play(sim, FIRST);
        Game newer = adding(new Added.Blink());
        deploy(sim, newer, ada);
        ada.act(new Work());
        String stored = stateOf(sim, ada);
        assertThatThrownBy(() -> ada.status().state(Was.Hero.class)).hasMessageContaining("no variant \"Blink\"");
        sim.expectFailures(failure -> RecordCodec.reason(failure.cause()).contains("no variant \"Blink\""));

        StoredRecordsTest.restartWith(sim, FIRST);
        sim.await("the row is set aside", () -> sim.stored().row(ada.id()).problem() != null);

        assertThat(stateOf(sim, ada)).isEqualTo(stored);
        deploy(sim, newer, ada);
        assertThat(ada.status().state(Added.Hero.class).book()).contains(new Added.Blink());
    }

    static final class Plain {
        record Hero(EntityId friend, Map<EntityId, Integer> debts, double price, List<String> names) {}

        record Greet(EntityId friend) {}
    }

    static final class Typed {
        record Hero(Id<Hero> friend, Map<Id<Hero>, Integer> debts, BigDecimal price, String[] names, int[] added) {}

        record Greet(Id<Builds.Blank> friend, int warmth) {}
    }

    @SimulatedTest
    void anIdBecomesTypedWithNoLineAndANumberOrAListWithARetype(Simulation sim) {
        EntityId bob = EntityId.player("bob");
        TestClient ada = play(sim, withState(new Plain.Hero(bob, Map.of(bob, 2), 0.1, List.of("a"))));
        Typed.Hero blank = new Typed.Hero(Id.player("x"), Map.of(), BigDecimal.ONE, new String[0], new int[0]);

        deploy(
                sim,
                withState(
                        blank,
                        (rules, heroes) -> rules.record(Typed.Hero.class)
                                .version(2)
                                .retypeFrom(1, "price")
                                .retypeFrom(1, "names")),
                ada);

        assertThat(Builds.plain(ada.status().stateJson()))
                .isEqualTo("{'friend':'player/bob','debts':{'player/bob':2},'price':'0.1','names':['a'],'added':[]}");
    }

    @SimulatedTest
    void anEarlierShapeIsNoWayAroundATypedId(Simulation sim) {
        TestClient ada = play(sim, with((rules, heroes) -> heroes.onAction(Plain.Greet.class, (hero, greet) -> {})));
        deploy(sim, with((rules, heroes) -> heroes.onAction(Typed.Greet.class, (hero, greet) -> {})), ada);

        assertThat(act(ada, "Greet", "{'friend':'player/bob'}").outcome()).isEqualTo(Outcome.APPLIED);
        assertThat(act(ada, "Greet", "{'friend':'Guild/red'}").outcome()).isEqualTo(Outcome.INVALID);
    }
}
