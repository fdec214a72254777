package dev.seamline.core.content;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.Id;
import dev.seamline.api.InvalidContentException;
import dev.seamline.api.Position;
import dev.seamline.api.spec.ContentSpec;
import dev.seamline.fuzz.Corpus;
import dev.seamline.fuzz.Decoding;
import dev.seamline.protocol.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

/** A designer's files, each read as a CSV table and as JSON. */
class ContentFuzzTest {
    enum Rarity {
        COMMON,
        VERY_RARE
    }

    sealed interface Effect {}

    record Heal(BigDecimal share, Optional<Id<Hero>> target) implements Effect {}

    record Combo(List<Effect> steps) implements Effect {}

    /** A column of each sort. Most may be left out, so that a short input can be valid. */
    record Item(
            String id,
            Optional<Integer> price,
            Optional<Byte> tiny,
            Optional<BigInteger> huge,
            Optional<Float> rate,
            Optional<BigDecimal> cost,
            Optional<Boolean> bound,
            Optional<Character> letter,
            Optional<Rarity> rarity,
            Optional<Set<Double>> weights,
            Optional<Map<Integer, List<String>>> tags,
            Optional<Effect> effect,
            Optional<Duration> lasts,
            Optional<Instant> at,
            Optional<LocalDate> day,
            Optional<Position> where,
            Optional<Goods> goods) {}

    record Items(Map<String, Item> byId) {}

    record Hero() {}

    /** Two bytes can be a bad cell, whose explanation takes a regular expression, with Jazzer's hooks. */
    private static final long BYTES_PER_INPUT_BYTE = 256 << 10;

    private static final List<ContentSpec> FILES = Stream.of("items.csv", "items.json")
            .map(file -> Game.define("fuzz", rules -> {
                        rules.player(Hero.class, id -> new Hero());
                        rules.content(Items.class, file);
                    })
                    .spec()
                    .content()
                    .get(0))
            .toList();

    static Stream<byte[]> seeds() {
        return Stream.concat(
                Corpus.texts(
                        "id,price,tiny,huge,rate,cost,bound,letter,rarity\n'a, b',100,-1,12345678901234567890,0.25,1e3,yes,x,very rare\n",
                        "\uFEFFsep=;\r\nID;Rate;weights;# Notes\r\n\r\nsword ;0,25;1|2,5;ask Ben\r\n",
                        "id\tlasts\tat\tday\na\tPT1.5S\t2030-12-31T18:00:00Z\t2030-12-31\n",
                        "id;weights;tags;where;goods\na;[0.5];{'1':['x']};{'x':1,'y':2,'z':0,'space':'cave'};{'gold':5}\n",
                        "id;effect\na;{'$type':'Combo','steps':[{'share':0.10,'target':'player/ada','$type':'Heal'}]}\n",
                        "id;cost;weights\na;1e999;[1e99999999999]\nb;;[1e999]\n",
                        "{'byId':{'a':{'id':'a','price':1,'rate':0.5,'cost':'1.50','rarity':'COMMON','lasts':'PT1S'}}}",
                        "{'byId':{'a':{'id':'a','weights':[1],'effect':{'share':1,'$type':'Heal'},'goods':{'gold':5}}}}"),
                Corpus.kept("Content"));
    }

    @MethodSource("seeds")
    @FuzzTest
    void decode(byte[] input) {
        String text = new String(input, StandardCharsets.UTF_8);
        for (ContentSpec file : FILES) {
            Decoding.bounded(input, BYTES_PER_INPUT_BYTE, () -> read(file, text))
                    .ifPresent(draft -> {
                        Items items = draft.content().get(Items.class);
                        assertEquals(
                                items,
                                ContentReader.readPast(List.of(file), 1, draft.files())
                                        .get(Items.class),
                                "another server reads the same from the store");
                        String served = Json.writeRecord(items);
                        assertEquals(items, Json.LENIENT.readValue(served, Items.class), "and so does a client");
                    });
        }
    }

    private static Optional<Draft> read(ContentSpec file, String text) {
        try {
            return Optional.of(Draft.of(List.of(file), Map.of(file.file(), text), Content.NONE));
        } catch (InvalidContentException refusal) {
            // These records have no code, so it would be the reader that threw.
            for (String problem : refusal.problems()) {
                assertFalse(problem.contains("code threw") && !text.contains("code threw"), problem);
            }
            return Optional.empty();
        }
    }
}
