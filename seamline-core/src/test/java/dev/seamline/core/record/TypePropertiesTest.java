package dev.seamline.core.record;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Id;
import dev.seamline.api.RecordName;
import dev.seamline.api.spec.RecordShape;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.core.text.RopeDiff;
import dev.seamline.protocol.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Sealed interfaces, generic records, arrays, decimals and typed IDs, in random values and under random changes. */
class TypePropertiesTest {
    sealed interface Ability {}

    sealed interface Spell extends Ability {}

    record Rest() implements Ability {}

    record Fireball(int power, BigDecimal cost) implements Spell {}

    @RecordName("Ice")
    record Frost(int[] waves) implements Spell {}

    record Combo(List<Ability> steps) implements Ability {}

    sealed interface Mood {
        record Calm() implements Mood {}

        record Angry(Id<Mage> at, Optional<Mood> before) implements Mood {}
    }

    sealed interface Result<T> {
        record Ok<T>(T value) implements Result<T> {}

        record Failed<T>(String why) implements Result<T> {}
    }

    record Pair<A, B>(A first, B second) {}

    record Mage(
            Ability ready,
            List<Ability> book,
            Map<Id<Mage>, Ability> taught,
            Spell[] bar,
            Optional<Ability> last,
            Mood mood,
            List<? extends Mood> moods,
            Pair<Mood, List<Pair<String, Ability>>> pair,
            Result<Mood> verdict,
            List<Result<Ability>> tries,
            long[][] grid,
            double[] aim,
            String[] names,
            byte[] fog,
            BigDecimal debt) {}

    private static final RecordCodec CODEC = codecOf(Mage.class);

    private static RecordCodec codecOf(Class<? extends Record> type) {
        RecordSpec spec = RecordSpec.of(type, type.getSimpleName(), List.of());
        return new RecordCodec(spec.withIdKinds(Map.of(Mage.class, "player")), new ItemUpgrader(Map.of()));
    }

    private static <T> List<T> some(Random random, Supplier<T> element) {
        return new ArrayList<>(Stream.generate(element).limit(random.nextInt(3)).toList());
    }

    private static BigDecimal decimal(Random random) {
        return new BigDecimal(new BigInteger(random.nextInt(100), random), random.nextInt(-120, 120));
    }

    private static Id<Mage> id(Random random) {
        return Id.player("p" + random.nextInt(9));
    }

    private static Spell spell(Random random) {
        return random.nextBoolean()
                ? new Fireball(random.nextInt(3), decimal(random))
                : new Frost(random.ints(random.nextInt(4), 0, 3).toArray());
    }

    private static Ability ability(Random random) {
        return switch (random.nextInt(4)) {
            case 0 -> new Rest();
            case 1 -> new Combo(some(random, () -> ability(random)));
            default -> spell(random);
        };
    }

    private static Mood mood(Random random) {
        return random.nextBoolean()
                ? new Mood.Calm()
                : new Mood.Angry(id(random), random.nextBoolean() ? Optional.empty() : Optional.of(mood(random)));
    }

    private static <T> Result<T> result(Random random, T value) {
        return random.nextInt(4) == 0 ? new Result.Failed<>("no") : new Result.Ok<>(value);
    }

    private static Mage mage(Random random) {
        return new Mage(
                ability(random),
                some(random, () -> ability(random)),
                new HashMap<>(Map.of(id(random), ability(random))),
                new Spell[] {spell(random), null, spell(random)},
                Optional.of(ability(random)),
                mood(random),
                some(random, () -> mood(random)),
                new Pair<>(mood(random), some(random, () -> new Pair<>("é", ability(random)))),
                result(random, mood(random)),
                some(random, () -> result(random, ability(random))),
                new long[][] {random.longs(3).toArray(), {}},
                random.doubles(2).toArray(),
                some(random, () -> "n" + random.nextInt(3)).toArray(String[]::new),
                new byte[] {(byte) random.nextInt(), 0},
                decimal(random));
    }

    private static void changeInPlace(Ability ability, Random random) {
        if (ability instanceof Frost frost && frost.waves().length > 0) {
            frost.waves()[random.nextInt(frost.waves().length)]++;
        } else if (ability instanceof Combo combo) {
            combo.steps().forEach(step -> changeInPlace(step, random));
            combo.steps().add(spell(random));
        }
    }

    /** The same seed makes the same change to any equal record. */
    private static Mage change(Mage mage, Random random) {
        switch (random.nextInt(14)) {
            case 0 -> changeInPlace(mage.ready(), random);
            case 1 -> mage.book().add(random.nextInt(mage.book().size() + 1), ability(random));
            case 2 -> mage.book().stream().skip(random.nextInt(4)).limit(1).forEach(one -> changeInPlace(one, random));
            case 3 -> mage.book().replaceAll(was -> random.nextInt(4) == 0 ? ability(random) : was);
            case 4 -> mage.taught().put(id(random), ability(random));
            case 5 -> changeInPlace(mage.taught().getOrDefault(id(random), new Rest()), random);
            case 6 -> mage.bar()[random.nextInt(3)] = spell(random);
            case 7 -> changeInPlace(mage.bar()[0], random);
            case 8 -> changeInPlace(mage.last().orElseThrow(), random);
            case 9 -> mage.pair().second().add(new Pair<>("", ability(random)));
            case 10 -> mage.tries().add(result(random, ability(random)));
            case 11 -> mage.grid()[0][random.nextInt(3)]++;
            case 12 -> mage.grid()[1] = Arrays.copyOf(mage.grid()[0], random.nextInt(6));
            default -> {
                mage.fog()[1]++;
                mage.aim()[0] /= 3;
                Arrays.fill(mage.names(), "m" + random.nextInt(2));
            }
        }
        Mage other = mage(random);
        return random.nextInt(4) > 0
                ? mage
                : new Mage(
                        other.ready(),
                        mage.book(),
                        mage.taught(),
                        mage.bar(),
                        other.last(),
                        other.mood(),
                        other.moods(),
                        mage.pair(),
                        other.verdict(),
                        mage.tries(),
                        mage.grid(),
                        mage.aim(),
                        other.names(),
                        mage.fog(),
                        other.debt());
    }

    /** As a client may write it. */
    private static JsonNode withDiscriminatorsLast(JsonNode node) {
        node.forEach(TypePropertiesTest::withDiscriminatorsLast);
        if (node instanceof ObjectNode fields && fields.has("$type")) {
            fields.set("$type", fields.remove("$type"));
        }
        return node;
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void anyValueComesBackFromTheStoreAndFromAClient(long seed) {
        Random random = new Random(seed);
        RecordShape stored = ShapeJson.read(ShapeJson.write(CODEC.spec().shape()));
        for (int i = 0; i < 40; i++) {
            Mage mage = mage(random);
            String json = CODEC.write(mage);
            Record sent = CODEC.readStrictly(Json.write(withDiscriminatorsLast(Json.LENIENT.readTree(json))));

            assertThat(CODEC.read(1, json))
                    .usingRecursiveComparison()
                    .withStrictTypeChecking()
                    .comparingOnlyFields("mood", "verdict", "grid", "aim", "fog", "debt")
                    .isEqualTo(mage);
            assertThat(CODEC.write(sent)).isEqualTo(json);
            assertThat(State.of(CODEC, mage).json()).isEqualTo(json);
            assertThat(CanonicalPayload.of(sent))
                    .isEqualTo(CanonicalPayload.of(mage))
                    .isNotEqualTo(CanonicalPayload.of(mage(random)));
            assertThat(ShapeMatch.EXACT.firstIn(stored, Json.LENIENT.readTree(json)))
                    .isNull();
        }
        assertThat(ShapeDiff.between(stored, CODEC.spec().shape())).isEmpty();
        assertThat(ShapeDiff.between(CODEC.spec().shape(), stored)).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void changesInPlaceAreKeptAndRolledBackOnesAreNot(long seed) {
        Random random = new Random(seed);
        State state = State.of(CODEC, mage(random));
        String expected = state.json();
        for (int step = 0; step < 200; step++) {
            long changeSeed = random.nextLong();
            Mage kept = (Mage) state.value();
            State before = state;
            state = state.with(change(kept, new Random(changeSeed)));
            change(kept, random);
            change((Mage) state.value(), random);

            assertThat(CODEC.write(before.value())).isEqualTo(expected);
            expected = CODEC.write(change((Mage) CODEC.read(1, expected), new Random(changeSeed)));
            assertThat(state.json()).isEqualTo(expected);
            assertThat(state.with(state.value())).isSameAs(state);
            assertThat(RopeDiff.patch(before.known(), state.known()).applyTo(before.json()))
                    .hasToString(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aNewerBuildsFieldInEachVariantSurvivesAChangeElsewhere(long seed) {
        Random random = new Random(seed);
        for (int i = 0; i < 10; i++) {
            String newer = CODEC.write(mage(random)).replace("\"Fireball\",", "\"Fireball\",\"new\":7,");
            State state = State.read(CODEC, 1, newer);
            Mage mage = (Mage) state.value();
            mage.grid()[1] = new long[] {5};

            JsonNode expected = Json.LENIENT.readTree(newer.replace("],[]],\"aim\"", "],[5]],\"aim\""));
            assertThat(Json.LENIENT.readTree(state.with(mage).json())).isEqualTo(expected);
        }
    }

    record Library(List<Ability> book, Map<Integer, Ability> byId, int[] tiles) {}

    @Test
    void aChangeEncodesOnlyWhatChanged() {
        Library first = new Library(new ArrayList<>(), new HashMap<>(), new int[50_000]);
        IntStream.range(0, 10_000).forEach(i -> {
            first.book().add(new Frost(new int[] {i, i}));
            first.byId().put(i, new Combo(List.of(new Rest())));
        });
        State before = State.of(codecOf(Library.class), first);
        Library library = (Library) before.value();
        ((Frost) library.book().get(5_000)).waves()[1] = -1;
        library.book().set(7, new Rest());
        ((Combo) requireNonNull(library.byId().get(9))).steps().add(new Fireball(1, BigDecimal.TEN));
        library.tiles()[30_000] = 4;

        State after = before.with(library);

        assertThat(after.encodedChars()).isBetween(1L, 100L);
        assertThat(after.json()).contains("[5000,-1]", "{\"$type\":\"Fireball\",\"power\":1,\"cost\":\"10\"}", ",4,0");
        assertThat(RopeDiff.patch(before.known(), after.known()).toString()).hasSizeLessThan(1_000);
    }

    record Volley(double[] angles, float[] speeds) {}

    @Test
    void aClientsArrayHoldsOnlyFiniteNumbers() {
        RecordCodec codec = codecOf(Volley.class);

        assertThat(codec.write(codec.readStrictly("{\"angles\":[1,0.5],\"speeds\":[3e38]}")))
                .isEqualTo("{\"angles\":[1.0,0.5],\"speeds\":[3.0E38]}");
        assertThatThrownBy(() -> codec.readStrictly("{\"angles\":[1e999],\"speeds\":[]}"))
                .hasMessageContainingAll("angles", "finite");
        assertThatThrownBy(() -> codec.readStrictly("{\"angles\":[],\"speeds\":[1e39]}"))
                .hasMessageContainingAll("speeds", "finite");
    }

    record Price(BigDecimal amount) {}

    @Test
    void aDecimalKeepsItsScaleUpToItsLimits() {
        RecordCodec codec = codecOf(Price.class);
        for (String text :
                List.of("0.00000010", "1E+10000", "1E-10000", "-0." + "9".repeat(1_000), "9".repeat(1_000))) {
            String json = "{\"amount\":\"" + text + "\"}";
            assertThat(codec.write(codec.readStrictly(json))).isEqualTo(json);
        }
        for (String text : List.of("1E+10001", "1E-10001", "9".repeat(1_001))) {
            assertThatThrownBy(() -> codec.readStrictly("{\"amount\":\"" + text + "\"}"))
                    .hasMessageContaining("1000 digits");
            assertThatThrownBy(() -> State.of(codec, new Price(new BigDecimal(text))))
                    .hasMessageContaining("Round it");
        }
        assertThat(CanonicalPayload.of(new Price(new BigDecimal("1.50"))))
                .isEqualTo(CanonicalPayload.of(new Price(new BigDecimal("1.5"))));
    }

    @Test
    void anArrayOrAVariantThatCouldNotBeReadBackIsRefused() {
        State state = State.of(CODEC, mage(new Random(1)));
        Mage lost = (Mage) state.value();
        lost.aim()[1] = Double.NaN;
        Mage endless = (Mage) state.value();
        Combo combo = new Combo(new ArrayList<>());
        combo.steps().add(combo);
        endless.book().add(combo);

        assertThatThrownBy(() -> state.with(lost)).hasMessageContaining("Mage.aim");
        assertThatThrownBy(() -> state.with(endless)).hasMessageContaining("nesting depth");
    }
}
