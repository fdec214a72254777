package dev.seamline.core.state;

import static dev.seamline.api.Goods.MAX_AMOUNT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.seamline.api.Goods;
import java.math.BigInteger;
import java.util.Map;
import org.junit.jupiter.api.Test;

class WalletStateTest {
    private static final int SLOTS = 2;
    private static final String SWORD = Goods.itemId("Sword", "1");
    private static final Goods.ItemData SHARP = new Goods.ItemData("Sword", 1, "{\"edge\":9}");
    private static final WalletState FULL =
            WalletState.EMPTY.plus(Goods.of("gold", 5).and("wood", 1), SLOTS);

    @Test
    void aFullBagHasRoomOnlyForMoreOfWhatItHolds() {
        assertThat(FULL.hasRoomFor(Goods.of("gold", MAX_AMOUNT - 5), SLOTS)).isTrue();
        assertThat(FULL.hasRoomFor(Goods.of("gold", MAX_AMOUNT - 4), SLOTS)).isFalse();
        assertThat(FULL.hasRoomFor(Goods.of("iron", 1), SLOTS)).isFalse();
        assertThat(FULL.hasRoomFor(Goods.of("iron", 1), SLOTS + 1)).isTrue();
        assertThat(FULL.hasRoomFor(Goods.of("iron", 1).and("salt", 1), SLOTS + 1))
                .isFalse();
    }

    @Test
    void anItemWithoutASlotIsPendingAndKeepsItsDataUntilASlotComesFree() {
        WalletState waiting = FULL.plus(new Goods(Map.of(SWORD, 1L), Map.of(SWORD, SHARP)), SLOTS);
        assertThat(waiting.goods()).isEqualTo(FULL.goods());
        assertThat(waiting.pending()).containsOnlyKeys(SWORD);

        WalletState armed = waiting.minus(Goods.of("wood", 1), SLOTS);
        assertThat(armed.goods()).isEqualTo(new Goods(Map.of("gold", 5L, SWORD, 1L), Map.of(SWORD, SHARP)));
        assertThat(armed.hasPending()).isFalse();
        assertThat(armed.minus(Goods.item(SWORD), SLOTS).items()).isEmpty();
        assertThat(armed.items()).containsOnlyKeys(SWORD);
    }

    @Test
    void moreThanALongHoldsIsPendingAndSurvivesItsRow() {
        WalletState rich = WalletState.EMPTY;
        for (int i = 0; i < 2_000; i++) {
            rich = rich.plus(Goods.of("gold", MAX_AMOUNT), SLOTS);
        }

        WalletState spent = WalletState.read(
                        rich.balancesText().toString(), rich.pendingText().toString(), Map.of())
                .minus(Goods.of("gold", MAX_AMOUNT), SLOTS);

        assertThat(spent.balance("gold")).isEqualTo(MAX_AMOUNT);
        assertThat(spent.pending())
                .containsExactly(entry("gold", BigInteger.valueOf(MAX_AMOUNT).multiply(BigInteger.valueOf(1_998))));
    }

    @Test
    void aRowWithOnlyPendingGoodsIsNotEmpty() {
        WalletState read = WalletState.read("{}", "{\"gold\":3}", Map.of());

        assertThat(read.isEmpty()).isFalse();
        assertThat(read.refilled(SLOTS).balances()).containsExactly(entry("gold", 3L));
        assertThat(WalletState.read("{}", "{}", Map.of()).isEmpty()).isTrue();
    }

    @Test
    void refillingGivesTheSameWalletUnlessSomethingMoved() {
        WalletState waiting = FULL.plus(Goods.of("iron", 7), SLOTS);

        assertThat(waiting.refilled(SLOTS)).isSameAs(waiting);
        assertThat(waiting.refilled(SLOTS + 1).balance("iron")).isEqualTo(7);
        assertThat(waiting.balance("iron")).isZero();
    }

    @Test
    void noBalanceIsEverNegative() {
        assertThat(FULL.asMuchAsHeld(Goods.of("gold", 6).and("iron", 1))).isEqualTo(Goods.of("gold", 5));
        assertThatThrownBy(() -> FULL.minus(Goods.of("gold", 6), SLOTS)).hasMessageContaining("no balance is negative");
        assertThatThrownBy(() -> WalletState.read("{\"gold\":-1}", "{}", Map.of()))
                .hasMessageContaining("gold");
    }
}
