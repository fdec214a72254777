package dev.seamline.core.backend;

import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OrderTest {
    @ParameterizedTest
    @EnumSource(names = {"SETTLE", "REPLY", "FORGET", "RETRY_TIMER", "DISCARD_TIMER"})
    void oneThatLacksWhatItsKindNeedsNeverReachesANode(Order.Kind kind) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Order(kind, EntityId.player("ada"), "k", Goods.NONE, Goods.NONE, null, null, ""));
    }
}
