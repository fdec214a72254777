package dev.seamline.core.record;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.model.Digest;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

/** Stored keys hold digests of these texts. If one changes, a repeated action is taken for another. */
class CanonicalPayloadTest {
    enum Rank {
        SAGE
    }

    record Gem(int size, String cut) {}

    record Order(String note, int count, double price, boolean gift, Rank rank) {}

    record Bag(List<Integer> list, Set<String> set, Map<String, Integer> map) {}

    record Ring(
            Optional<Gem> gem, List<Gem> spares, @Nullable Integer boxed, char mark) {}

    @Test
    void fieldsAreSortedByName() {
        assertThat(CanonicalPayload.of(new Order("a \"b\"", 2, 1.5, true, Rank.SAGE)))
                .isEqualTo("[\"count\":2,\"gift\":true,\"note\":\"a \\\"b\\\"\",\"price\":1.5,\"rank\":\"SAGE\"]");
    }

    @Test
    void setsAndKeysAreSortedButListsAreNot() {
        Map<String, Integer> map = new LinkedHashMap<>();
        map.put("z", 0);
        map.put("a", 1);

        assertThat(CanonicalPayload.of(new Bag(List.of(2, 0, 1), new LinkedHashSet<>(List.of("z", "a")), map)))
                .isEqualTo("[\"list\":[2,0,1],\"map\":[\"a\":1,\"z\":0],\"set\":[\"a\",\"z\"]]");
    }

    @Test
    void whatAnAddedFieldWouldReadAsIsLeftOut() {
        assertThat(CanonicalPayload.of(new Bag(List.of(), Set.of(), Map.of()))).isEqualTo("[]");
        assertThat(CanonicalPayload.of(new Ring(Optional.empty(), List.of(), null, '\0')))
                .isEqualTo("[]");
        assertThat(CanonicalPayload.of(new Order("", 0, 0, false, Rank.SAGE)))
                .isEqualTo("[\"note\":\"\",\"rank\":\"SAGE\"]");
    }

    @Test
    void innerRecordsFollowTheSameRulesAndABoxedZeroIsSomething() {
        assertThat(CanonicalPayload.of(new Ring(Optional.of(new Gem(0, "oval")), List.of(new Gem(3, "pear")), 0, 'x')))
                .isEqualTo(
                        "[\"boxed\":0,\"gem\":[\"cut\":\"oval\"],\"mark\":\"x\",\"spares\":[[\"cut\":\"pear\",\"size\":3]]]");
    }

    @Test
    void theDigestIsTheStartOfTheSha256OfLabelAndText() {
        assertThat(Digest.of("Gem", "[\"cut\":\"é\"]")).isEqualTo(0xA2AAA19A90CABB49L);
    }
}
