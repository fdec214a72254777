package dev.seamline.protocol;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PersistentMapTest {
    private static final PersistentMap<Integer, String> EMPTY = PersistentMap.empty(Comparator.<Integer>naturalOrder());

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void itAgreesWithATreeMapAndEachOldVersionStays(long seed) {
        Random random = new Random(seed);
        List<PersistentMap<Integer, String>> versions = new ArrayList<>(List.of(EMPTY));
        List<TreeMap<Integer, String>> models = new ArrayList<>(List.of(new TreeMap<>()));
        for (int step = 0; step < 1_000; step++) {
            int key = random.nextInt(200);
            boolean removes = random.nextInt(3) == 0;
            TreeMap<Integer, String> model = new TreeMap<>(models.get(step));
            String value = "v" + step;
            model.compute(key, (any, was) -> removes ? null : value);
            PersistentMap<Integer, String> map = removes
                    ? versions.get(step).without(key)
                    : versions.get(step).with(key, value, value.length());
            versions.add(map);
            models.add(model);

            int earlier = random.nextInt(step + 1);
            TreeMap<Integer, String> patched = new TreeMap<>(models.get(earlier));
            map.compare(versions.get(earlier), (changed, was, is) -> {
                assertThat(was).isNotEqualTo(is);
                patched.compute(changed, (any, old) -> is == null ? null : is.getValue());
            });
            assertThat(patched).isEqualTo(model);
            assertThat(List.copyOf(map.entrySet())).isEqualTo(List.copyOf(model.entrySet()));
            assertThat(map.weight()).isEqualTo(String.join("", model.values()).length());
        }
    }

    @Test
    void comparingTwoVersionsOfALargeMapPassesOverWhatTheyShare() {
        PersistentMap<Integer, String> before = EMPTY;
        for (int key = 0; key < 100_000; key++) {
            before = before.with(key, "old");
        }
        List<String> steps = new ArrayList<>();

        before.with(40_000, "new").without(70_000).compare(before, new PersistentMap.Comparison<>() {
            @Override
            public void same(int weight) {
                steps.add("same");
            }

            @Override
            public void differ(
                    Integer key, PersistentMap.Node<Integer, String> was, PersistentMap.Node<Integer, String> is) {
                steps.add(key.toString());
            }
        });

        assertThat(steps).containsOnly("same", "40000", "70000").hasSizeLessThan(200);
    }
}
