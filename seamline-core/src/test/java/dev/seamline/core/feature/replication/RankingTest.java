package dev.seamline.core.feature.replication;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RankingTest {
    private final Ranking ranking = new Ranking();

    @Test
    void scoresSevenPercentApartAreSortedAsTheCrowdGrowsAndShrinks() {
        SplittableRandom random = new SplittableRandom(1);
        for (int crowd : new int[] {0, 3, 500, 20}) {
            double[] scores = random.ints(crowd, -90, 90)
                    .mapToDouble(power -> Math.pow(1.07, power))
                    .toArray();

            int[] order = rank(scores);

            assertThat(order)
                    .containsExactlyInAnyOrder(IntStream.range(0, crowd).toArray());
            assertThat(Arrays.stream(order).mapToDouble(number -> scores[number]))
                    .isSorted();
        }
    }

    @Test
    void nearlyEqualScoresKeepTheirOrder() {
        assertThat(rank(1.05, 1.0, 1.03, 0.5)).containsExactly(3, 0, 1, 2);
    }

    @Test
    void whatIsTinyBesideTheHighestOfThisRankingCountsAsZero() {
        assertThat(rank(Float.MAX_VALUE, 2, 1, 0)).containsExactly(1, 2, 3, 0);
        assertThat(rank(2, 1, 0)).containsExactly(2, 1, 0);
    }

    private int[] rank(double... scores) {
        ranking.start(scores.length);
        Arrays.stream(scores).forEach(score -> ranking.add((float) score));
        return Arrays.copyOf(ranking.lowestFirst(), scores.length);
    }
}
