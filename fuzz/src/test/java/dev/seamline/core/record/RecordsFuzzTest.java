package dev.seamline.core.record;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Id;
import dev.seamline.api.Position;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.fuzz.Corpus;
import dev.seamline.fuzz.Decoding;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JacksonException;

/** A game's records: as a client sends them in an action or an input, and as another build has stored them. */
class RecordsFuzzTest {
    enum Mood {
        CALM,
        ANGRY
    }

    record Step(double dx, float dy, int ticks) {}

    /** A field of each sort that a game may declare. */
    record Everything(
            Step step,
            List<Step> path,
            Set<Double> weights,
            Optional<Float> share,
            Map<EntityId, Long> scores,
            Map<Integer, Mood> moods,
            String text,
            Character letter,
            Boolean flag,
            Byte tiny,
            BigInteger huge,
            UUID uuid,
            Instant at,
            Duration lasts,
            LocalDate day,
            Position where,
            Goods goods) {}

    sealed interface Ability {}

    record Heal(Id<Step> target, BigDecimal share, double[] aim, byte[] seed) implements Ability {}

    record Combo(Ability[] steps) implements Ability {}

    record Slot<T>(T held) {}

    /** The sorts that have no equality by value, or are told apart by a name. */
    record Cast(Slot<Ability> slot) {}

    private static final Rulebook RULES = new Rulebook(
            Game.define(
                    "fuzz",
                    rules -> rules.player(Step.class, id -> new Step(0, 0, 0))
                            .onAction(Everything.class, (player, action) -> {})
                            .onAction(Cast.class, (player, action) -> {})),
            "");
    private static final RecordCodec CODEC = RULES.codecOf(Everything.class);
    private static final RecordCodec CAST = RULES.codecOf(Cast.class);

    static Stream<byte[]> seeds() {
        return Stream.concat(
                Corpus.texts(
                        "{'step':{'dx':1.5e3,'dy':-0.25,'ticks':3},'path':[],'weights':[0.5],'scores':{},'moods':{'1':'CALM'},"
                                + "'text':'','letter':'x','flag':true,'tiny':1,'huge':1,'uuid':null,'at':null,'lasts':'PT1S','day':null,"
                                + "'where':{'x':1,'y':2,'z':0},'goods':{'gold':5}}",
                        "{'path':[{'dx':1,'dy':2,'ticks':3,'newer':[1]},{'dx':0,'dy':0,'ticks':0}],'later':{'a':null}}",
                        "{'slot':{'held':{'$type':'Combo','steps':[{'target':'player/ada','share':'-1.50E+9','aim':[0.5],"
                                + "'seed':'AQI=','$type':'Heal'}]}}}",
                        "{'slot':{'held':{'$type':'Heal','aim':[1e999],'target':null,'share':null,'seed':null}}}",
                        "{'weights':[1e308,0.1],'share':3e38}",
                        "{'scores':{'player/ada':9007199254740993},'moods':{'-1':'CALM'}}",
                        "{'text':'\\u00e9\\ud83c\\udfb2\\n','letter':'x','flag':true,'tiny':-128}",
                        "{'huge':123456789012345678901234567890,'uuid':'123e4567-e89b-12d3-a456-426614174000'}",
                        "{'at':'2026-01-02T03:04:05.678Z','lasts':'PT1H2.5S','day':'2026-01-02'}",
                        "{'where':{'x':1,'y':2,'z':0,'space':'cave'}}",
                        "{'goods':{'gold':5,'item:Axe:1':{'type':'Axe','version':1,'json':'{}'}}}"),
                Corpus.kept("Records"));
    }

    @MethodSource("seeds")
    @FuzzTest
    void decode(byte[] input) {
        String json = new String(input, StandardCharsets.UTF_8);
        read(input, () -> (Everything) CODEC.readStrictly(json)).ifPresent(sent -> {
            assertTrue(decimalsOf(sent).allMatch(number -> Double.isFinite(number.doubleValue())), "finite");
            // A handler may put any of it in a state or a message.
            String written = CODEC.write(sent);
            requireStorable(written);
            assertEquals(sent, CODEC.read(1, written));
        });
        read(input, () -> State.read(CODEC, 1, json)).ifPresent(RecordsFuzzTest::change);
        read(input, () -> CAST.readStrictly(json)).ifPresent(sent -> {
            String written = CAST.writeReadable(sent);
            requireStorable(written);
            assertEquals(written, State.read(CAST, 1, written).json());
        });
    }

    /** The fields that this build does not know are merged into its next write, which must still read as that write. */
    private static void change(State stored) {
        Everything was = (Everything) stored.value();
        List<Step> path = Stream.concat(Stream.of(new Step(1, 2, 3)), elements(was.path()))
                .toList();
        Step step = was.step() == null ? null : new Step(0, 0, 7);
        Record next = new Everything(
                step,
                path,
                null,
                Optional.empty(),
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                was.where(),
                null);
        assertEquals(next, CODEC.read(1, stored.with(next).json()));
    }

    private static <T> Optional<T> read(byte[] input, Supplier<T> decoder) {
        return Decoding.bounded(input, () -> {
            try {
                return Optional.of(decoder.get());
            } catch (JacksonException | IllegalArgumentException refusal) {
                // The reason goes into a receipt.
                requireStorable(RecordCodec.reason(refusal));
                return Optional.empty();
            }
        });
    }

    private static Stream<Number> decimalsOf(Everything sent) {
        Stream<Number> ofSteps = Stream.concat(Stream.of(sent.step()), elements(sent.path()))
                .filter(Objects::nonNull)
                .flatMap(step -> Stream.of(step.dx(), step.dy()));
        return Stream.of(
                        ofSteps,
                        elements(sent.weights()),
                        Stream.ofNullable(sent.share()).flatMap(Optional::stream))
                .<Number>flatMap(Function.identity())
                .filter(Objects::nonNull);
    }

    private static <T> Stream<T> elements(Collection<T> orNull) {
        return Stream.ofNullable(orNull).flatMap(Collection::stream);
    }

    private static void requireStorable(String text) {
        assertFalse(
                text.codePoints().anyMatch(point -> point == 0 || Character.getType(point) == Character.SURROGATE),
                "a NUL or half of a surrogate pair would fail a whole batch");
    }
}
