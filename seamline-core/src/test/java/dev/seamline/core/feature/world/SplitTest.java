package dev.seamline.core.feature.world;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;

class SplitTest {
    private static final double QUIET_LOAD = 10;
    private static final int[] HALVES = {0, 0, 0, 1, 1, 1};

    @Test
    void aQuietWorldIsSharedByAreaWhereverItsLoadIs() {
        double[] loads = {9, 9, 0, 0, 0, 0};

        assertThat(Split.of(new int[] {-1, -1, -1, -1, -1, -1}, loads, 2, QUIET_LOAD))
                .isEqualTo(HALVES);
        assertThat(Split.of(HALVES, loads, 2, QUIET_LOAD)).isEqualTo(HALVES);
    }

    @Test
    void aNewNodeGetsItsShare() {
        assertThat(Split.of(HALVES, new double[6], 3, QUIET_LOAD)).containsExactly(0, 0, 1, 1, 2, 2);
    }

    @Test
    void scatteredCellsAreGatheredIntoStretches() {
        assertThat(Split.of(new int[] {0, 1, 0, 1, 0, 1}, new double[6], 2, QUIET_LOAD))
                .isEqualTo(HALVES);
    }

    @Test
    void cellsMoveOnlyOnceANodeCarriesFortyPercentMoreThanTheMean() {
        assertThat(Split.of(HALVES, new double[] {25, 25, 19, 11, 10, 10}, 2, QUIET_LOAD))
                .isEqualTo(HALVES);
        assertThat(Split.of(HALVES, new double[] {25, 25, 21, 9, 10, 10}, 2, QUIET_LOAD))
                .containsExactly(0, 0, 1, 1, 1, 1);
    }

    @Test
    void nothingMovesForOneCrowdedCellThatNoSplitCanRelieve() {
        assertThat(Split.of(HALVES, new double[] {90, 2, 2, 2, 2, 2}, 2, QUIET_LOAD))
                .isEqualTo(HALVES);
    }

    @Test
    void everyNewSplitIsInOrderAndStaysWhileTheLoadsDo() {
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 200; round++) {
            int nodes = random.nextInt(1, 9);
            double[] loads = random.doubles(random.nextInt(1, 30))
                    .map(share -> 200 * Math.pow(share, 8))
                    .toArray();
            int[] nobody = new int[loads.length];
            Arrays.fill(nobody, -1);

            int[] split = Split.of(nobody, loads, nodes, QUIET_LOAD);

            assertThat(Arrays.stream(split)).isSorted().allMatch(rank -> rank >= 0 && rank < nodes);
            assertThat(Split.of(split, loads, nodes, QUIET_LOAD)).isEqualTo(split);
        }
    }
}
