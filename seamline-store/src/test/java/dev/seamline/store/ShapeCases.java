package dev.seamline.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.core.store.ShapeRow;
import dev.seamline.core.store.StoreRefusedException;
import java.util.List;
import org.junit.jupiter.api.Test;

abstract class ShapeCases extends StoreCases {
    private static final ShapeRow HERO = new ShapeRow(1, 1, "player", 1, ShapeRow.Role.STORED, "", "{}");
    private static final ShapeRow LOOT = new ShapeRow(2, 1, "Loot", 3, ShapeRow.Role.EVENT, "game.Loot", "{\"é\":{}}");

    ShapeCases(StoreContract contract) {
        super(contract);
    }

    @Test
    void shapesReadBackInOrder() {
        assertThat(store.addShapes(TestNode.GAME, List.of(LOOT, HERO))).isTrue();

        assertThat(store.shapes(TestNode.GAME)).containsExactly(HERO, LOOT);
    }

    @Test
    void whoeverComesSecondToANumberAddsNothing() {
        store.addShapes(TestNode.GAME, List.of(HERO));

        assertThat(store.addShapes(TestNode.GAME, List.of(LOOT.placed(1, 1), LOOT)))
                .isFalse();
        assertThat(store.shapes(TestNode.GAME)).containsExactly(HERO);
    }

    @Test
    void anotherGameNeitherReadsNorAddsShapes() {
        assertThatThrownBy(() -> store.shapes("other")).isInstanceOf(StoreRefusedException.class);
        assertThatThrownBy(() -> store.addShapes("other", List.of(HERO))).hasMessageContaining("a store of its own");
        assertThat(store.shapes(TestNode.GAME)).isEmpty();
    }
}
