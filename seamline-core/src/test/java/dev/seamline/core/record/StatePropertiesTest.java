package dev.seamline.core.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.spec.RecordSpec;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.text.ChunkedText;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.RopeDiff;
import dev.seamline.protocol.FrameCodec;
import dev.seamline.protocol.FrameWriter;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.TextPatch;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.core.JacksonException;

/** Any run of changes to a state gives the JSON that reading, changing and writing the whole record would. */
class StatePropertiesTest {
    enum Slot {
        HEAD,
        HAND,
        FOOT
    }

    record Quest(String title, int progress, Optional<String> giver) {}

    record Pet(String name, List<String> tricks, Map<Slot, Integer> gear) {}

    record Sealed(List<Integer> rolls, Map<String, Quest> done) {
        Sealed {
            rolls = List.copyOf(rolls);
            done = Map.copyOf(done);
        }
    }

    record Sorted(List<String> names) {
        Sorted {
            names = new ArrayList<>(names);
            names.sort(Comparator.nullsFirst(Comparator.naturalOrder()));
        }
    }

    record Annotated(@JsonProperty("l") List<String> lines) {}

    record Hero(
            long gold,
            String motto,
            Map<String, Quest> quests,
            List<String> log,
            Set<String> seen,
            List<Pet> pets,
            Map<Integer, List<Long>> tabs,
            Sealed sealed,
            Sorted sorted,
            Annotated annotated,
            Optional<Pet> mount,
            BigInteger debt,
            Goods price,
            double speed) {}

    private static final RecordCodec CODEC =
            new RecordCodec(RecordSpec.of(Hero.class, "Hero", List.of()), new ItemUpgrader(Map.of()));
    private static final List<String> WORDS =
            List.of("", "a", "rope", "\"", "\\", "é", "😀", "😁", "😀😀", "\ud83d", "\0", "null", "x".repeat(700));

    private static Hero first() {
        return new Hero(
                0,
                "",
                Map.of(),
                List.of(),
                Set.of(),
                List.of(),
                Map.of(),
                new Sealed(List.of(), Map.of()),
                new Sorted(List.of()),
                new Annotated(List.of()),
                Optional.of(pet("mule")),
                BigInteger.ZERO,
                Goods.NONE,
                1);
    }

    private static Pet pet(String name) {
        return new Pet(name, new ArrayList<>(), new EnumMap<>(Slot.class));
    }

    private static String word(Random random) {
        return random.nextInt(4) == 0 ? WORDS.get(random.nextInt(WORDS.size())) : "w" + random.nextInt(60);
    }

    private static <T> void edit(List<T> list, T value, Random random) {
        int at = random.nextInt(list.size() + 1);
        switch (at == list.size() ? 0 : random.nextInt(12)) {
            case 0, 1, 2 -> list.add(value);
            case 3, 4 -> list.add(at, value);
            case 5 -> list.remove(at);
            case 6 -> list.set(at, value);
            case 7 -> Collections.swap(list, 0, at);
            case 8 -> {
                list.subList(0, Math.min(at, 3)).clear();
                list.add(value);
            }
            case 9 -> list.removeIf(each -> random.nextInt(20) == 0);
            case 10 -> Collections.rotate(list, 1);
            default ->
                list.addAll(
                        at,
                        list.subList(at, Math.min(list.size(), at + 2)).stream()
                                .filter(String.class::isInstance)
                                .toList());
        }
    }

    /** The same seed makes the same change to any equal record. */
    private static Hero change(Hero hero, Random random) {
        String word = word(random).replaceAll("\\p{Cs}", "?");
        Quest quest = random.nextInt(9) == 0 ? null : new Quest(word, random.nextInt(99), Optional.of(word(random)));
        Map<String, Quest> quests = hero.quests();
        List<String> log = hero.log();
        Sealed sealed = hero.sealed();
        switch (random.nextInt(16)) {
            case 0, 1 -> quests.put(word, quest);
            case 2 -> quests.remove(word);
            case 3 -> quests.entrySet().removeIf(entry -> entry.getKey().length() == 2);
            case 4 -> {
                quests = new HashMap<>(quests);
                quests.compute(word, (any, was) -> was == null ? quest : null);
            }
            case 5 -> edit(log, quest == null ? null : word, random);
            case 6 -> {
                log = new ArrayList<>(log);
                edit(log, word, random);
            }
            case 7 -> {
                hero.seen().add(word);
                hero.seen().removeIf(word(random)::equals);
            }
            case 8 -> edit(hero.pets(), pet(word), random);
            case 9 ->
                hero.pets().stream().skip(random.nextInt(5)).limit(2).forEach(pet -> {
                    edit(pet.tricks(), word, random);
                    assertThat(new EnumMap<>(pet.gear())).isEqualTo(pet.gear());
                    pet.gear().merge(Slot.values()[random.nextInt(3)], 1, Integer::sum);
                });
            case 10 ->
                edit(
                        hero.tabs().computeIfAbsent(random.nextInt(12), any -> new ArrayList<>()),
                        (long) random.nextInt(3),
                        random);
            case 11 -> {
                List<Integer> rolls = new ArrayList<>(sealed.rolls());
                edit(rolls, random.nextInt(2), random);
                Map<String, Quest> done = new HashMap<>(sealed.done());
                done.compute(word, (any, was) -> quest);
                sealed = new Sealed(rolls, done);
            }
            case 12 -> edit(hero.sorted().names(), word, random);
            case 13 -> edit(hero.annotated().lines(), word, random);
            case 14 -> edit(hero.mount().orElseThrow().tricks(), word, random);
            default -> quests.replaceAll((name, was) -> name.hashCode() % 7 == 0 ? quest : was);
        }
        return random.nextBoolean() && quests == hero.quests() && log == hero.log() && sealed == hero.sealed()
                ? hero
                : new Hero(
                        hero.gold() + random.nextInt(2),
                        random.nextInt(9) == 0 ? word : hero.motto(),
                        quests,
                        log,
                        hero.seen(),
                        hero.pets(),
                        hero.tabs(),
                        sealed,
                        hero.sorted(),
                        hero.annotated(),
                        hero.mount(),
                        hero.debt().add(BigInteger.valueOf(random.nextInt(2))),
                        Goods.of("coin", 1 + random.nextInt(2)),
                        random.nextInt(3) / 3.0);
    }

    static LongStream seeds() {
        return LongStream.rangeClosed(1, 6);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void memoryPatchesAndChunksAllGiveTheWholeRecord(long seed) {
        Random random = new Random(seed);
        State state = State.of(CODEC, first());
        String expected = state.json();
        List<State> versions = new ArrayList<>(List.of(state));
        CharSequence atClient = expected;
        ChunkedText written = ChunkedText.EMPTY;
        EntityRow stored = EntityRow.blank(EntityId.player("ada"), new NodeId(1));
        for (int step = 0; step < 500; step++) {
            long changeSeed = random.nextLong();
            Hero kept = (Hero) state.value();
            State before = state;
            state = state.with(change(kept, new Random(changeSeed)));
            // Neither what a handler keeps nor what one that is rolled back has done may reach a state.
            change(kept, random);
            change((Hero) state.value(), random);
            assertThat(before.json()).isEqualTo(expected);

            expected = CODEC.write(CODEC.read(
                    1, CODEC.write(change((Hero) CODEC.read(1, expected), new Random(changeSeed)))));
            assertThat(state.json()).isEqualTo(expected);
            assertThat(state.stored().bytes()).isEqualTo(Sizes.utf8(expected));
            assertThat(state.with(state.value())).isSameAs(state);

            atClient =
                    overTheWire(RopeDiff.patch(before.known(), state.known())).applyTo(atClient);
            State earlier = versions.get(random.nextInt(versions.size()));
            assertThat(overTheWire(RopeDiff.patch(earlier.known(), state.known()))
                            .applyTo(earlier.json()))
                    .hasToString(expected);
            versions.add(state);

            if (random.nextBoolean()) {
                ChunkedText next = written.next(state.stored(), Rope::headChars);
                stored = write(stored, written, next);
                written = next;
                assertThat(stored.whole().content().state()).isEqualTo(expected);
                assertThat(atClient).hasToString(expected);
            }
            if (random.nextInt(40) == 0 && stored.content().state() != null) {
                // A failover, which loses what was not stored.
                expected = stored.whole().content().state();
                state = State.read(CODEC, 1, expected);
                written = ChunkedText.EMPTY.stored(stored.content().state(), stored.chunks(), state.stored());
                atClient = expected;
            }
        }
        assertThat(stored.chunks()).hasSizeGreaterThan(3);
    }

    @Test
    void aKeyThatCouldNotBeReadBackIsRefused() {
        for (String key : List.of("\ud83d", "k".repeat(60_000))) {
            State state = State.of(CODEC, first());
            Hero hero = (Hero) state.value();
            hero.quests().put(key, null);

            assertThatThrownBy(() -> state.with(hero)).isInstanceOf(JacksonException.class);
        }
    }

    @Test
    void aListThatGrowsAtOnePlaceForLongRewritesFewChunks() {
        for (boolean atFront : List.of(true, false)) {
            State state = State.of(CODEC, first());
            ChunkedText written = ChunkedText.EMPTY;
            EntityRow stored = EntityRow.blank(EntityId.player("ada"), new NodeId(1));
            long writes = 0;
            for (int step = 0; step < 2_000; step++) {
                Hero hero = (Hero) state.value();
                hero.log().add(atFront ? 0 : step, step + "x".repeat(300));
                state = state.with(hero);
                ChunkedText next = written.next(state.stored(), Rope::headChars);
                List<Chunk> chunks = new ArrayList<>();
                next.addChangesSince(written, Chunk.Column.STATE, chunks);
                writes += chunks.size();
                stored = write(stored, written, next);
                written = next;
            }
            assertThat(stored.whole().content().state()).isEqualTo(state.json());
            assertThat(writes).isLessThan(3 * 2_000);
        }
    }

    private static EntityRow write(EntityRow stored, ChunkedText before, ChunkedText after) {
        List<Chunk> chunks = new ArrayList<>();
        after.addChangesSince(before, Chunk.Column.STATE, chunks);
        chunks.stream()
                .map(Chunk::text)
                .filter(Objects::nonNull)
                .forEach(text -> assertThat(viaUtf8(text)).isEqualTo(text).isNotEmpty());
        return stored.with(new EntityRow.Content(1, viaUtf8(after.head()), 1, "{}", "{}", "{}"))
                .withChunks(chunks)
                .over(stored.chunks());
    }

    private static TextPatch overTheWire(TextPatch patch) {
        ServerFrame frame = new ServerFrame.Status(2, 0, 1, ServerFrame.Status.Part.ONLY, patch, Map.of(), Map.of());
        return ((ServerFrame.Status) FrameCodec.readServerFrames(
                                new FrameWriter().write(frame).buffer())
                        .get(0))
                .state();
    }

    private static String viaUtf8(String text) {
        return new String(text.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
    }
}
