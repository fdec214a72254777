package dev.seamline.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TileGridTest {
    private static final String MAP = "....\n.#..\n..#.";

    private final TileGrid grid = TileGrid.of(2, MAP);

    @Test
    void aWayIsFreeUpToTheFirstWall() {
        assertThat(grid.freeShare(Position.of(0, 3), Position.of(8, 3))).isEqualTo(0.25);
        assertThat(grid.freeShare(Position.of(8, 3), Position.of(0, 3))).isEqualTo(0.5);
        assertThat(grid.freeShare(Position.of(3, 3), Position.of(0, 0))).isZero();
        assertThat(grid.isFree(Position.of(-5, 1), Position.of(50, 1))).isTrue();
        assertThat(grid.isFree(Position.of(1, 3), Position.of(2, 3))).isFalse();
    }

    @Test
    void nothingSlipsBetweenWallsThatTouchAtACorner() {
        assertThat(grid.isFree(Position.of(3, 5), Position.of(5, 3))).isFalse();
        assertThat(grid.isFree(Position.of(5, 3), Position.of(3, 5))).isFalse();
    }

    @ParameterizedTest
    @ValueSource(strings = {"🌲", "❤️", "👍🏽", "👨‍👩‍👧", "🇩🇪", "1️⃣", "e\u0301", "\t", ".\u200B"})
    void whatLooksLikeOneCharacterIsOneTile(String tile) {
        assertThat(TileGrid.of(1, tile + tile + "#.").freeShare(Position.of(0, 0.5), Position.of(4, 0.5)))
                .isEqualTo(0.5);
    }

    @Test
    void aMapReadsTheSameHoweverItWasSavedAndAgreesWithSmallSteps() {
        TileGrid saved = TileGrid.of(2, "\uFEFF" + MAP.replace("\n", "\r\n"));
        SplittableRandom random = new SplittableRandom(1);
        for (int i = 0; i < 500; i++) {
            Position from = Position.of(random.nextDouble(8), random.nextDouble(6));
            Position to = Position.of(random.nextDouble(8), random.nextDouble(6));
            double share = grid.freeShare(from, to);

            assertThat(saved.freeShare(from, to)).isEqualTo(share);
            for (double along = 0; along < share - 1e-9; along += 0.01) {
                assertThat(grid.isFree(from.towards(to, along), from.towards(to, along)))
                        .isTrue();
            }
            Position beyond = from.towards(to, share + 1e-9);
            assertThat(share == 1 || !grid.isFree(beyond, beyond)).isTrue();
        }
    }
}
