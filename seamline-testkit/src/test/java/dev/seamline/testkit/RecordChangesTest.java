package dev.seamline.testkit;

import static dev.seamline.testkit.Builds.deploy;
import static dev.seamline.testkit.Builds.play;
import static dev.seamline.testkit.Builds.stateOf;
import static dev.seamline.testkit.Builds.with;
import static dev.seamline.testkit.Builds.withState;
import static dev.seamline.testkit.RefusedBuildsTest.FIRST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.DefinitionException;
import dev.seamline.api.EntityId;
import dev.seamline.api.RecordRules;
import dev.seamline.testkit.RefusedBuildsTest.AsSet;
import dev.seamline.testkit.RefusedBuildsTest.Forge;
import dev.seamline.testkit.RefusedBuildsTest.NoEmail;
import dev.seamline.testkit.RefusedBuildsTest.Recruits;
import dev.seamline.testkit.RefusedBuildsTest.Renamed;
import dev.seamline.testkit.RefusedBuildsTest.TextLevel;
import dev.seamline.testkit.RefusedBuildsTest.Was;
import java.time.Duration;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** The lines that a refused start asks for. */
class RecordChangesTest {
    record Alarm() {}

    record Last(long coins, Set<String> labels, Recruits.Rank rank, Map<Recruits.Rank, TextLevel.Gear> worn) {}

    @SuppressWarnings("unchecked")
    private static <S extends Record> S upgraded(Simulation sim, S blank, Consumer<RecordRules<S>> lines) {
        Class<S> type = (Class<S>) blank.getClass();
        TestClient ada = play(sim, FIRST);
        deploy(sim, withState(blank, (rules, heroes) -> lines.accept(rules.record(type))), ada);
        assertThat(stateOf(sim, ada)).isEqualTo(Builds.plain(ada.status().stateJson()));
        return ada.status().state(type);
    }

    @SimulatedTest
    void aFieldIsRenamed(Simulation sim) {
        Renamed.Hero hero = upgraded(
                sim,
                new Renamed.Hero(0, "", null, null, null),
                record -> record.version(2).renameFrom(1, "gold", "coins"));

        assertThat(hero).isEqualTo(new Renamed.Hero(500, "a@b", Was.ADA.tags(), Was.ADA.rank(), Was.ADA.worn()));
    }

    @SimulatedTest
    void aFieldIsDropped(Simulation sim) {
        NoEmail.Hero hero = upgraded(
                sim,
                new NoEmail.Hero(0, null, null, null),
                record -> record.version(2).dropFrom(1, "email"));

        assertThat(hero.gold()).isEqualTo(500);
        assertThat(sim.stored().row(EntityId.player("ada")).content().state()).doesNotContain("a@b");
    }

    @SimulatedTest
    void aListBecomesASet(Simulation sim) {
        AsSet.Hero hero = upgraded(
                sim,
                new AsSet.Hero(0, "", null, null, null),
                record -> record.version(2).retypeFrom(1, "tags"));

        assertThat(hero.tags()).containsExactly("x");
    }

    @SimulatedTest
    void changesOfEverySortChainThroughVersions(Simulation sim) {
        Last hero = upgraded(
                sim,
                new Last(0, null, null, null),
                record -> record.version(4)
                        .renameFrom(1, "gold", "money")
                        .renameFrom(1, Recruits.Rank.class, "NOVICE", "RECRUIT")
                        .dropFrom(2, "email")
                        .renameFrom(2, "money", "coins")
                        .retypeFrom(2, "coins")
                        .renameFrom(3, "tags", "labels")
                        .retypeFrom(3, "labels")
                        .convertFrom(
                                3,
                                Was.Gear.class,
                                TextLevel.Gear.class,
                                old -> new TextLevel.Gear(old.name(), "+" + old.level())));

        assertThat(hero)
                .isEqualTo(new Last(
                        500,
                        Set.of("x"),
                        Recruits.Rank.RECRUIT,
                        Map.of(Recruits.Rank.RECRUIT, new TextLevel.Gear("axe", "+2"))));
    }

    @SimulatedTest
    void aChangeLeadsIntoALaterUpgrade(Simulation sim) {
        record Purse(long cents) {}
        Purse purse = upgraded(
                sim,
                new Purse(0),
                record -> record.version(3)
                        .renameFrom(1, "gold", "coins")
                        .upgradeFrom(2, Renamed.Hero.class, old -> new Purse(old.coins() * 100L)));

        assertThat(purse.cents()).isEqualTo(50_000);
    }

    @SimulatedTest
    void aTypeThatCannotHoldTheOldValuesIsNoRetyping(Simulation sim) {
        assertThatThrownBy(() -> upgraded(
                        sim,
                        new TextLevel.Hero(0, "", null, null, null),
                        record -> record.version(2).retypeFrom(1, TextLevel.Gear.class, "level")))
                .hasMessageContaining("Gear.level is stored in Hero at version 1 as int");
        StoredRecordsTest.restartWith(sim, FIRST);
    }

    @SimulatedTest
    void aRetiredRecordKeepsItsItemsAndLosesItsTimers(Simulation sim) {
        TestClient ada = play(sim, with((rules, heroes) -> {
            rules.record(Was.Sword.class);
            heroes.onTimer(Alarm.class, (hero, alarm) -> {}).onAction(Forge.class, (hero, forge) -> {
                hero.wallet().mint(new Was.Sword(7));
                hero.after(Duration.ofDays(1), new Alarm());
            });
        }));
        ada.act(new Forge());

        deploy(sim, with((rules, heroes) -> rules.retire("Sword", "Alarm")), ada);

        assertThat(ada.status().items(Was.Sword.class).values()).containsExactly(new Was.Sword(7));
        assertThat(sim.stored().row(ada.id()).content().runtime()).doesNotContain("Alarm");
    }

    @Test
    void aChangeThatDoesNotFitTheRecordIsADefinitionError() {
        Map<String, Consumer<RecordRules<Renamed.Hero>>> mistakes = Map.of(
                "has no money to rename to", record -> record.renameFrom(1, "gold", "money"),
                "still has email", record -> record.dropFrom(1, "email"),
                "holds no Sword", record -> record.dropFrom(1, Was.Sword.class, "edge"),
                "has no gold to retype", record -> record.retypeFrom(1, "gold"),
                "two fields renamed to coins",
                        record -> record.renameFrom(1, "a", "coins").renameFrom(1, "b", "coins"),
                "not from a version below 2", record -> record.dropFrom(1, "a").dropFrom(2, "b"),
                "both an upgradeFrom and single changes",
                        record -> record.dropFrom(1, "a").upgradeFrom(1, Was.Hero.class, old -> null));
        mistakes.forEach((message, lines) -> assertThatThrownBy(() -> with((rules, heroes) ->
                        lines.accept(rules.record(Renamed.Hero.class).version(2))))
                .isInstanceOf(DefinitionException.class)
                .hasMessageContaining(message));
    }
}
