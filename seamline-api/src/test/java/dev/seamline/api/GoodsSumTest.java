package dev.seamline.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class GoodsSumTest {
    private static final Goods.ItemData DATA = new Goods.ItemData("Gem", 1, "{}");

    @Test
    void anySumIsWhatSortedMapsGive() {
        RandomGenerator random = new SplittableRandom(1);
        Goods sum = Goods.NONE;
        Map<String, Long> amounts = new TreeMap<>();
        Map<String, Goods.ItemData> items = new TreeMap<>();
        for (int round = 0; round < 300; round++) {
            Map<String, Long> more = new HashMap<>();
            random.ints(random.nextInt(4), 0, 200).forEach(n -> more.put((n % 2 == 0 ? "item:" : "ore") + n, 1L));
            Map<String, Goods.ItemData> data = new HashMap<>();
            more.keySet().stream().filter(Goods::isItem).forEach(id -> data.put(id, DATA));
            more.forEach((asset, amount) -> amounts.merge(asset, amount, Long::sum));
            items.putAll(data);

            sum = random.nextBoolean() ? sum.and(new Goods(more, data)) : new Goods(more, data).and(sum);

            assertThat(List.copyOf(sum.amounts().entrySet())).isEqualTo(List.copyOf(amounts.entrySet()));
            assertThat(sum).isEqualTo(new Goods(amounts, items)).hasSameHashCodeAs(new Goods(amounts, items));
        }
    }

    @Test
    void aSumIsCheckedCannotBeChangedAndLendsNoDataToOtherGoods() {
        Goods gem = new Goods(Map.of("item:1", 1L), Map.of("item:1", DATA));
        Goods sum = gem.and("gold", Goods.MAX_AMOUNT);

        assertThatThrownBy(() -> sum.and("gold", 1)).isInstanceOf(InvalidValueException.class);
        assertThatThrownBy(() -> sum.amounts().remove("gold")).isInstanceOf(UnsupportedOperationException.class);
        assertThat(new Goods(Map.of("gold", 1L), sum.items()).items()).isEmpty();
    }
}
