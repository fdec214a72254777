package dev.seamline.testkit;

import static dev.seamline.testkit.Builds.deploy;
import static dev.seamline.testkit.Builds.play;
import static dev.seamline.testkit.Builds.stateOf;
import static dev.seamline.testkit.Builds.withState;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.api.RecordRules;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Changes of records that lie within each other, or within themselves. */
class NestedUpgradesTest {
    enum OldRank {
        NOVICE
    }

    enum Rank {
        RECRUIT
    }

    record OldStats(int power) {}

    record Stats(long tenths) {}

    record OldGear(int level, OldStats stats) {}

    record HalfOldGear(int level, Stats stats) {}

    record Gear(String level, Stats stats) {}

    record OldHero(List<OldGear> bag, OldStats own) {}

    record Hero(List<Gear> bag, Stats own) {}

    record OldSkill(int rank, List<OldSkill> next) {}

    record Skill(String title, List<Skill> next) {}

    record SkillSet(int rank, Set<SkillSet> next) {}

    private static final Game FIRST = withState(new OldHero(List.of(new OldGear(2, new OldStats(7))), new OldStats(3)));
    private static final String UPGRADED = "{'bag':[{'level':'2','stats':{'tenths':70}}],'own':{'tenths':30}}";

    private static Stats stats(OldStats old) {
        return new Stats(old.power() * 10L);
    }

    private static Gear gear(OldGear old) {
        return new Gear("" + old.level(), stats(old.stats()));
    }

    private static Skill skill(OldSkill old) {
        return new Skill(
                "rank " + old.rank(),
                old.next().stream().map(NestedUpgradesTest::skill).toList());
    }

    private static void assertUpgraded(Simulation sim, Consumer<RecordRules<Hero>> lines) {
        TestClient ada = play(sim, FIRST);

        deploy(
                sim,
                withState(new Hero(List.of(), new Stats(0)), (rules, heroes) -> lines.accept(rules.record(Hero.class))),
                ada);

        assertThat(stateOf(sim, ada)).isEqualTo(UPGRADED);
    }

    @SimulatedTest
    void aRecordAndOneWithinItAreConvertedInOneVersion(Simulation sim) {
        assertUpgraded(
                sim,
                hero -> hero.version(2)
                        .convertFrom(1, OldGear.class, Gear.class, NestedUpgradesTest::gear)
                        .convertFrom(1, OldStats.class, Stats.class, NestedUpgradesTest::stats));
    }

    @SimulatedTest
    void anOldRecordThatHoldsThePresentOneGetsItConverted(Simulation sim) {
        assertUpgraded(
                sim,
                hero -> hero.version(2)
                        .convertFrom(1, HalfOldGear.class, Gear.class, old -> new Gear("" + old.level(), old.stats()))
                        .convertFrom(1, OldStats.class, Stats.class, NestedUpgradesTest::stats));
    }

    @SimulatedTest
    void whatAConversionHasMadeIsNotConvertedAgainByALaterVersion(Simulation sim) {
        assertUpgraded(
                sim,
                hero -> hero.version(3)
                        .convertFrom(1, OldGear.class, Gear.class, NestedUpgradesTest::gear)
                        .convertFrom(2, OldStats.class, Stats.class, NestedUpgradesTest::stats));
    }

    @SimulatedTest
    void aTreeIsConvertedOnce(Simulation sim) {
        record Was(OldSkill root) {}
        record Now(Skill root) {}
        TestClient ada = play(sim, withState(new Was(new OldSkill(1, List.of(new OldSkill(2, List.of()))))));

        deploy(
                sim,
                withState(
                        new Now(new Skill("", List.of())),
                        (rules, heroes) -> rules.record(Now.class)
                                .version(2)
                                .convertFrom(1, OldSkill.class, Skill.class, NestedUpgradesTest::skill)),
                ada);

        assertThat(stateOf(sim, ada)).isEqualTo("{'root':{'title':'rank 1','next':[{'title':'rank 2','next':[]}]}}");
    }

    @SimulatedTest
    void aTreeWhoseListBecameASetIsRefusedWithACureThatWorks(Simulation sim) {
        TestClient ada = play(sim, withState(new OldSkill(1, List.of(new OldSkill(2, List.of())))));
        SkillSet first = new SkillSet(0, Set.of());

        assertThatThrownBy(() -> StoredRecordsTest.restartWith(sim, withState(first)))
                .hasMessageContaining(".version(2).retypeFrom(1, \"next\");");
        deploy(
                sim,
                withState(
                        first,
                        (rules, heroes) ->
                                rules.record(SkillSet.class).version(2).retypeFrom(1, "next")),
                ada);

        assertThat(stateOf(sim, ada)).isEqualTo("{'rank':1,'next':[{'rank':2,'next':[]}]}");
    }

    @SimulatedTest
    void anOldRecordWhoseEnumHasChangedSinceIsToldToKeepACopyOfIt(Simulation sim) {
        record FirstBadge(int year, OldRank rank) {}
        record OldBadge(int year, Rank rank) {}
        record Badge(String year, Rank rank) {}
        record Was(FirstBadge badge) {}
        record Now(Badge badge) {}
        Now first = new Now(new Badge("", Rank.RECRUIT));
        TestClient ada = play(sim, withState(new Was(new FirstBadge(5, OldRank.NOVICE))));
        Game sharing = withState(
                first,
                (rules, heroes) -> rules.record(Now.class)
                        .version(3)
                        .convertFrom(1, OldBadge.class, Badge.class, old -> new Badge("" + old.year(), old.rank()))
                        .renameFrom(2, Rank.class, "NOVICE", "RECRUIT"));
        Game copying = withState(
                first,
                (rules, heroes) -> rules.record(Now.class)
                        .version(3)
                        .convertFrom(1, FirstBadge.class, Badge.class, old -> new Badge("" + old.year(), Rank.RECRUIT))
                        .renameFrom(2, Rank.class, "NOVICE", "RECRUIT"));

        assertThatThrownBy(() -> StoredRecordsTest.restartWith(sim, sharing))
                .hasMessageContainingAll("Make OldBadge, which convertFrom(1, ...) reads", "its own copy");
        deploy(sim, copying, ada);

        assertThat(stateOf(sim, ada)).isEqualTo("{'badge':{'year':'5','rank':'RECRUIT'}}");
    }

    record Heading(double x, double y) {
        Heading {
            double length = Math.sqrt(x * x + y * y);
            x /= length;
            y /= length;
        }
    }

    @SimulatedTest
    void aConstructorThatOnlyRoundsDifferentlyKeepsNobodyOut(Simulation sim) {
        Heading diagonal = new Heading(1, 1);
        assertThat(new Heading(diagonal.x(), diagonal.y())).isNotEqualTo(diagonal);
        Game game = withState(diagonal);
        TestClient ada = play(sim, game);

        deploy(sim, game, ada);

        assertThat(stateOf(sim, ada)).contains("'x':0.70710678");
    }
}
