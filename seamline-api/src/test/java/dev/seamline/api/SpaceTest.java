package dev.seamline.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpaceTest {
    /** Walls that touch only at their corners part the north-west from the rest, and end at the edges. */
    private static final String MAP = "....#.\n...#..\n..#...\n.#....\n#.....\n......\n";

    /** Points on the lines between tiles, and a hair beside them, are the ones that go wrong. */
    private static double awkward(SplittableRandom random, double tileSize) {
        double line = random.nextInt(-1, 8) * tileSize;
        return switch (random.nextInt(4)) {
            case 0 -> line;
            case 1 -> line + random.nextInt(-2, 3) * Math.ulp(line);
            case 2 -> line + random.nextInt(-2, 3) * 0.01;
            default -> line + random.nextDouble(tileSize);
        };
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.3, 1, 1.0 / 3, 10})
    void noMovesAndNoJumpsAlongFreeWaysLeaveARoom(double tileSize) {
        double side = Math.round(6 * tileSize * 100) / 100.0;
        Space space = new Space(side, side, TileGrid.of(tileSize, MAP));
        SplittableRandom random = new SplittableRandom(1);
        Position at = Position.of(0, 0);
        for (int i = 0; i < 50_000; i++) {
            Position goal = Position.of(awkward(random, tileSize), awkward(random, tileSize));
            if (random.nextBoolean()) {
                at = space.move(at, goal.x() - at.x(), goal.y() - at.y(), random.nextInt(1, 4));
            } else if (space.isFree(at, goal)) {
                at = Position.of(Math.max(0, Math.min(side, goal.x())), Math.max(0, Math.min(side, goal.y())));
            }

            assertThat(Math.floor(at.x() / tileSize) + Math.floor(at.y() / tileSize))
                    .as("%s", at)
                    .isLessThan(4);
        }
    }
}
