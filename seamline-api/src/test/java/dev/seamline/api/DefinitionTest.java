package dev.seamline.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.api.trade.Trades;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each mistake fails at start, with a message that says how to mend it. */
class DefinitionTest {
    record Hero(int hp) {}

    record Drink() {}

    @RecordName("cell")
    record Reserved() {}

    @RecordName("a/b")
    record Slashed() {}

    record Loose(Object anything) {}

    record Nested(List<Loose> parts) {}

    record Keyed(Map<Hero, String> names) {}

    record Raw(Object[] things) {}

    record Page<T>(List<T> rows) {}

    record Nest<T>(T value, Optional<Nest<List<T>>> inner) {}

    record Endless(Nest<String> nest) {}

    record Row(int[] cells) {}

    record Rows(Set<Row> rows) {}

    record Whisper(Id<Drink> to) {}

    sealed interface Clashing {
        record Tagged(@JsonProperty("$type") String tag) implements Clashing {}
    }

    sealed interface Twins {
        record One() implements Twins {}

        @RecordName("One")
        record Two() implements Twins {}
    }

    sealed interface Mixed {
        enum Plain implements Mixed {}
    }

    record HoldsClashing(Clashing value) {}

    record HoldsTwins(Twins value) {}

    record Party(Map<String, List<Hero>> byRole) {}

    record Tree(List<Tree> branches) {}

    record OldTree(List<OldTree> twigs) {}

    static final class Other {
        record Drink() {}
    }

    private static PlayerRules<Hero> hero(Rules rules) {
        return rules.player(Hero.class, id -> new Hero(1));
    }

    private static Arguments mistake(String cure, Consumer<Rules> definition) {
        return Arguments.of(cure, definition);
    }

    private static Queues.Mode mode(int size, Duration readyTime) {
        return new Queues.Mode("duel", size, Goods.NONE, readyTime, parties -> new Drink());
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                mistake("Add rules.player(", rules -> {}),
                mistake("Put all its handlers on one definition", rules -> {
                    hero(rules);
                    rules.player(Drink.class, id -> new Drink());
                }),
                mistake("Hero is the state of two kinds", rules -> {
                    hero(rules);
                    rules.entity(Hero.class);
                }),
                mistake(
                        "two action handlers for Drink. Merge them",
                        rules -> hero(rules)
                                .onAction(Drink.class, (me, drink) -> {})
                                .onAction(Drink.class, (me, drink) -> {})),
                mistake(
                        "End its conditions with .run(handler)",
                        rules -> hero(rules).action(Drink.class).inSequence()),
                mistake(
                        "Keep one oncePer",
                        rules -> hero(rules)
                                .action(Drink.class)
                                .oncePer((me, drink) -> "a")
                                .oncePer((me, drink) -> "b")),
                mistake(
                        "mark Drink with @RecordName(",
                        rules -> hero(rules)
                                .onAction(Drink.class, (me, drink) -> {})
                                .onInput(Other.Drink.class, (me, drink) -> {})),
                mistake("The name cell is reserved", rules -> rules.record(Reserved.class)),
                mistake("Use 1 to 40 letters", rules -> rules.record(Slashed.class)),
                mistake("Nested.parts.anything has the type java.lang.Object", rules -> rules.entity(Nested.class)),
                mistake("Keyed.names is a map whose keys cannot be stored", rules -> rules.entity(Keyed.class)),
                mistake("Raw.things has the type java.lang.Object", rules -> rules.entity(Raw.class)),
                mistake("Page is generic", rules -> rules.record(Page.class)),
                mistake("type arguments over 8 deep", rules -> rules.record(Endless.class)),
                mistake("Rows.rows is a set of what holds an array", rules -> rules.record(Rows.class)),
                mistake(
                        "Whisper holds an Id<Drink>, but Drink is the state of no kind",
                        rules -> rules.player(Hero.class, id -> new Hero(1))
                                .onAction(Whisper.class, (hero, whisper) -> {})),
                mistake("Tagged has a field $type", rules -> rules.record(HoldsClashing.class)),
                mistake("are both variants of Twins named One", rules -> rules.record(HoldsTwins.class)),
                mistake(
                        "Mixed is neither a record nor a sealed interface of records",
                        rules -> rules.record(Mixed.class)),
                mistake(
                        "each of its variants has its own version",
                        rules -> rules.record(Clashing.class).version(2)),
                mistake(
                        "Add .upgradeFrom(1, ",
                        rules -> rules.record(Hero.class).version(2)),
                mistake(
                        "Raise its .version()",
                        rules -> rules.record(Hero.class).upgradeFrom(1, Drink.class, old -> new Hero(1))),
                mistake("Hero is at version 2, but Party holds it", rules -> {
                    rules.entity(Party.class);
                    rules.record(Hero.class).version(2).upgradeFrom(1, Drink.class, old -> new Hero(1));
                }),
                mistake("Hero is at version 2, but Party holds it", rules -> {
                    rules.record(Hero.class).version(2).upgradeFrom(1, Drink.class, old -> new Hero(1));
                    rules.record(Drink.class).version(2).upgradeFrom(1, Party.class, old -> new Drink());
                }),
                mistake("Hero is retired, but the game still has it", rules -> {
                    hero(rules);
                    rules.retire("Hero");
                }),
                mistake("Add rules.world(width, height)", rules -> hero(rules).view(me -> me)),
                mistake("Make it a positive number", rules -> rules.world(Double.NaN, 10)),
                mistake("Raise cellSize", rules -> {
                    hero(rules);
                    rules.world(10_000, 10_000).cellSize(1);
                }),
                mistake("more than 4096 cells", rules -> {
                    hero(rules);
                    rules.world(64, 64).cellSize(1).space("cave", 1, 1, Terrain.OPEN);
                }),
                mistake("Lower bufferWidth", rules -> {
                    hero(rules);
                    rules.world(100, 100).cellSize(10).bufferWidth(6);
                }),
                mistake(
                        "The space cave is defined twice",
                        rules -> rules.world(9, 9)
                                .space("cave", 9, 9, Terrain.OPEN)
                                .space("cave", 9, 9, Terrain.OPEN)),
                mistake("0 to 5 s", rules -> rules.world(9, 9).rewindLimit(Duration.ofMillis(5_001))),
                mistake("Use larger units", rules -> rules.world(1e9, 1)),
                mistake("Add rules.world(width, height)", rules -> rules.ephemeral(Drink.class, 1)),
                mistake("Make it 1 or more", rules -> mode(0, Duration.ofSeconds(1))),
                mistake("Make it positive", rules -> mode(2, Duration.ofSeconds(-1))),
                mistake("Two modes are named duel", rules -> {
                    Queues.Mode duel = mode(2, Duration.ofSeconds(1));
                    Queues.define(rules, hero(rules), duel, duel);
                }),
                mistake("A trade has a lifetime", rules -> Trades.define(rules, hero(rules), Duration.ZERO)),
                mistake("5 to 250 ms", rules -> rules.tick(Duration.ofMillis(4))),
                mistake("5 to 250 ms", rules -> rules.tick(Duration.ofMillis(251))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("mistakes")
    void aMistakeNamesItsCure(String cure, Consumer<Rules> definition) {
        assertThatThrownBy(() -> Game.define("game", definition))
                .isInstanceOf(DefinitionException.class)
                .hasMessageContaining(cure);
    }

    @Test
    void aRecordThatHoldsMoreOfItselfMayHaveAVersion() {
        Game game = Game.define("game", rules -> {
            hero(rules);
            rules.record(Tree.class).version(2).upgradeFrom(1, OldTree.class, old -> new Tree(List.of()));
        });

        assertThat(game.spec().records().get(Tree.class).version()).isEqualTo(2);
    }

    @Test
    void aRecordHasANameAndAVersionWithoutBeingAsked() {
        RecordSpec spec =
                Game.define("game", DefinitionTest::hero).spec().records().get(Hero.class);

        assertThat(spec.name()).isEqualTo("Hero");
        assertThat(spec.version()).isEqualTo(1);
    }
}
