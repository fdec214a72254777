package dev.seamline.testkit;

import static dev.seamline.testkit.Builds.deploy;
import static dev.seamline.testkit.Builds.play;
import static dev.seamline.testkit.Builds.stateOf;
import static dev.seamline.testkit.Builds.with;
import static dev.seamline.testkit.Builds.withState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.protocol.Outcome;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A build that would misread its store does not start, and says how to mend it. */
class RefusedBuildsTest {
    static final class Was {
        enum Rank {
            NOVICE,
            SAGE
        }

        record Gear(String name, int level) {}

        record Hero(int gold, String email, List<String> tags, Rank rank, Map<Rank, Gear> worn) {}

        record Sword(int damage) {}

        record Loot(int coins) {}

        static final Hero ADA =
                new Hero(500, "a@b", List.of("x", "x"), Rank.NOVICE, Map.of(Rank.NOVICE, new Gear("axe", 2)));
    }

    static final class Renamed {
        record Hero(int coins, String email, List<String> tags, Was.Rank rank, Map<Was.Rank, Was.Gear> worn) {}

        record Blade(int damage) {}

        record Loot(int gold) {}
    }

    static final class AsSet {
        record Hero(int gold, String email, Set<String> tags, Was.Rank rank, Map<Was.Rank, Was.Gear> worn) {}
    }

    static final class NoEmail {
        record Hero(int gold, List<String> tags, Was.Rank rank, Map<Was.Rank, Was.Gear> worn) {}
    }

    static final class Recruits {
        enum Rank {
            RECRUIT,
            SAGE
        }

        record Hero(int gold, String email, List<String> tags, Rank rank, Map<Rank, Was.Gear> worn) {}
    }

    static final class TextLevel {
        record Gear(String name, String level) {}

        record Hero(int gold, String email, List<String> tags, Was.Rank rank, Map<Was.Rank, Gear> worn) {}
    }

    static final class Mana {
        record Hero(int gold, String email, List<String> tags, Was.Rank rank, Map<Was.Rank, Was.Gear> worn, int mana) {}
    }

    record Forge() {}

    static final Game FIRST = withState(Was.ADA);
    static final Game SMITHY = with((rules, heroes) -> {
        rules.record(Was.Sword.class);
        heroes.onAction(Forge.class, (hero, forge) -> hero.wallet().mint(new Was.Sword(7)));
    });

    /** The refusal leaves the store as it was, so the first build starts again. */
    private static void assertRefused(Simulation sim, Game first, Game next, String... parts) {
        TestClient ada = play(sim, first);
        String before = stateOf(sim, ada);

        assertThatThrownBy(() -> StoredRecordsTest.restartWith(sim, next)).hasMessageContainingAll(parts);

        deploy(sim, first, ada);
        assertThat(stateOf(sim, ada)).isEqualTo(before);
    }

    @SimulatedTest
    void aRenamedField(Simulation sim) {
        assertRefused(
                sim,
                FIRST,
                withState(new Renamed.Hero(0, "", null, null, null)),
                "Hero.gold is stored",
                "rules.record(Hero.class).version(2).renameFrom(1, \"gold\", \"coins\");");
    }

    @SimulatedTest
    void aListThatBecameASet(Simulation sim) {
        assertRefused(
                sim,
                FIRST,
                withState(new AsSet.Hero(0, "", null, null, null)),
                "Hero.tags is stored as List<String>, but this build has Set<String>",
                ".version(2).retypeFrom(1, \"tags\");");
    }

    @SimulatedTest
    void aRemovedField(Simulation sim) {
        assertRefused(
                sim, FIRST, withState(new NoEmail.Hero(0, null, null, null)), ".version(2).dropFrom(1, \"email\");");
    }

    @SimulatedTest
    void aRenamedConstant(Simulation sim) {
        assertRefused(
                sim,
                FIRST,
                withState(new Recruits.Hero(0, "", null, null, null)),
                "Rank.NOVICE is stored in Hero",
                ".version(2).renameFrom(1, Rank.class, \"NOVICE\", \"RECRUIT\");");
    }

    @SimulatedTest
    void aChangedRecordWithin(Simulation sim) {
        assertRefused(
                sim,
                FIRST,
                withState(new TextLevel.Hero(0, "", null, null, null)),
                "Gear.level is stored in Hero as int, but this build has String",
                ".version(2).convertFrom(1, OldGear.class, Gear.class, old -> new Gear(...));");
    }

    @SimulatedTest
    void aRenamedItemClass(Simulation sim) {
        Game renamed = with((rules, heroes) -> rules.record(Renamed.Blade.class));

        assertRefused(sim, SMITHY, renamed, "mark Blade with @RecordName(\"Sword\")", "rules.retire(\"Sword\");");
    }

    @SimulatedTest
    void anUpgradeWhoseOldRecordIsNotWhatWasStored(Simulation sim) {
        Mana.Hero next = new Mana.Hero(0, "", null, null, null, 0);
        Game wrong = withState(
                next,
                (rules, heroes) ->
                        rules.record(Mana.Hero.class).version(2).upgradeFrom(1, Renamed.Hero.class, old -> next));

        assertRefused(sim, FIRST, wrong, "Hero.gold is stored at version 1", "which upgradeFrom(1, ...) reads");
    }

    @SimulatedTest
    void anEventThatOnlyAHandlerHadNamed(Simulation sim) {
        Game looting = with((rules, heroes) -> heroes.onConnect(hero -> hero.emit(new Was.Loot(99))));
        TestClient ada = play(sim, looting);
        sim.skip(Duration.ofSeconds(1));

        assertThatThrownBy(() ->
                        StoredRecordsTest.restartWith(sim, with((rules, heroes) -> rules.record(Renamed.Loot.class))))
                .hasMessageContaining("renameFrom(1, \"coins\", \"gold\")");
        deploy(sim, looting, ada);
    }

    @SimulatedTest
    void anEventWhoseArrayBecameAListHasACureThatWorks(Simulation sim) {
        class Before {
            record Volley(int[] hits) {}
        }
        record Volley(List<Integer> hits) {}
        TestClient ada = play(
                sim, with((rules, heroes) -> heroes.onConnect(hero -> hero.emit(new Before.Volley(new int[] {3})))));
        sim.skip(Duration.ofSeconds(1));

        assertThatThrownBy(
                        () -> StoredRecordsTest.restartWith(sim, with((rules, heroes) -> rules.record(Volley.class))))
                .hasMessageContaining("retypeFrom(1, \"hits\")");
        deploy(
                sim,
                with((rules, heroes) -> rules.record(Volley.class).version(2).retypeFrom(1, "hits")),
                ada);
    }

    @SimulatedTest
    void anActionWhoseVersionsDifferOnlyInAFieldThatMayBeLeftOut(Simulation sim) {
        class Before {
            record Buy(int count) {}
        }
        record Buy(int count, Optional<String> coupon) {}
        Game inDozens = with((rules, heroes) -> heroes.onAction(Before.Buy.class, (hero, buy) -> {}));
        Game singly = with((rules, heroes) -> {
            rules.record(Buy.class)
                    .version(2)
                    .upgradeFrom(1, Before.Buy.class, old -> new Buy(old.count() * 12, Optional.empty()));
            heroes.onAction(Buy.class, (hero, buy) -> {});
        });

        assertRefused(sim, inDozens, singly, "Clients send Buy, whose versions 1 and 2");
    }

    @SimulatedTest
    void aRollbackAfterAnAddedFieldStartsButANewBuildWithoutItDoesNot(Simulation sim) {
        TestClient ada = play(sim, FIRST);
        deploy(sim, withState(new Mana.Hero(0, "", null, null, null, 0)), ada);

        deploy(sim, FIRST, ada);
        ada.crash().forget().start();
        ada.act(new Builds.Poke());

        assertThat(stateOf(sim, ada)).contains("'mana':0");
        assertThat(ada.status().stateJson()).doesNotContain("mana");
        Game branched = withState(Was.ADA, (rules, heroes) -> rules.record(Was.Sword.class));
        assertThatThrownBy(() -> StoredRecordsTest.restartWith(sim, branched))
                .hasMessageContaining("Hero.mana is stored");
        deploy(sim, FIRST, ada);
    }

    @SimulatedTest
    void anActionThatIsGoneAndAPlayersClassWithANewNameNeedNoLine(Simulation sim) {
        record Knight() {}
        TestClient ada = play(sim, with((rules, heroes) -> heroes.onAction(Forge.class, (hero, forge) -> {})));

        deploy(sim, withState(new Knight()), ada);

        assertThat(ada.act(new Forge()).outcome()).isEqualTo(Outcome.INVALID);
    }
}
