package dev.seamline.core.record;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.seamline.api.spec.RecordShape;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShapeJsonTest {
    enum Rank {
        SAGE,
        NOVICE
    }

    interface Prize<A, B> {}

    record Gear(Rank rank, List<Gear> parts) {}

    record Hero(int hp, Map<Rank, Map<String, Set<Long>>> seen, Optional<Gear> gear, Prize<String, Long> prize) {}

    static final class Shop {
        record Gear(double price) {}
    }

    record Both(Gear worn, Shop.Gear offered) {}

    @Test
    void eachRecordAndEnumIsStoredOnceWithItsPartsSorted() {
        assertThat(ShapeJson.write(RecordShape.of(Gear.class)))
                .isEqualTo("{\"Gear\":{\"parts\":\"List<Gear>\",\"rank\":\"Rank\"},\"Rank\":[\"NOVICE\",\"SAGE\"]}");
    }

    @Test
    void twoRecordsOfOneNameAreKeptApart() {
        assertThat(ShapeJson.write(RecordShape.of(Both.class)))
                .contains("\"offered\":\"Gear\",\"worn\":\"Gear'\"", "List<Gear'>");
    }

    @ParameterizedTest
    @ValueSource(classes = {Gear.class, Hero.class, Both.class})
    void aStoredShapeIsReadBackAsItWas(Class<? extends Record> type) {
        RecordShape shape = RecordShape.of(type);
        String stored = ShapeJson.write(shape);

        RecordShape read = ShapeJson.read(stored);

        assertThat(ShapeJson.write(read)).isEqualTo(stored);
        assertThat(ShapeDiff.between(read, shape)).isEmpty();
        assertThat(ShapeDiff.between(shape, read)).isEmpty();
    }

    @Test
    void aQuestionMarkIsNoPartOfAFieldsName() {
        String stored = "{\"Pet\":{\"age\":\"int\",\"name?\":\"String\"}}";

        RecordShape read = ShapeJson.read(stored);

        assertThat(read.fields())
                .extracting(RecordShape.Field::name, RecordShape.Field::mayBeAbsent)
                .containsExactly(tuple("age", false), tuple("name", true));
        assertThat(ShapeJson.write(read)).isEqualTo(stored);
    }
}
