package dev.seamline.core.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.seamline.api.Position;
import dev.seamline.api.TileGrid;
import dev.seamline.api.Travel;
import dev.seamline.core.config.Limit;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PathfinderTest {
    private static final int STEPS = Limit.PATH_STEPS.byDefault();
    private static final int BYTES = Limit.PATH_BYTES.byDefault();

    /** A wall down the middle, with a gap at its far end only. */
    private static final Land DIVIDED = Land.of(1_000, 1, (x, y) -> x == 500 && y < 999);

    private record Land(int side, double tileSize, TileGrid tiles, Area area) {
        static Land of(int side, double tileSize, BiPredicate<Integer, Integer> isWall) {
            StringBuilder map = new StringBuilder();
            for (int y = 0; y < side; y++) {
                for (int x = 0; x < side; x++) {
                    map.append(isWall.test(x, y) ? '#' : '.');
                }
                map.append('\n');
            }
            TileGrid tiles = TileGrid.of(tileSize, map.toString());
            double end = Math.nextDown(side * tileSize);
            return new Land(side, tileSize, tiles, new Area(tiles, Position.of(0, 0), Position.of(end, end)));
        }

        /** The steps between neighbours from each tile to a point's, or -1, by a plain breadth-first search. */
        int[][] stepsTo(Position goal) {
            int[][] steps = new int[side][side];
            Arrays.stream(steps).forEach(column -> Arrays.fill(column, -1));
            Deque<int[]> open = new ArrayDeque<>();
            open.add(new int[] {tiles.columnAt(goal.x()), tiles.rowAt(goal.y()), 0});
            for (int[] next = open.poll(); next != null; next = open.poll()) {
                int x = next[0];
                int y = next[1];
                if (Math.min(x, y) >= 0 && Math.max(x, y) < side && !tiles.isWall(x, y) && steps[x][y] < 0) {
                    int far = (steps[x][y] = next[2]) + 1;
                    open.addAll(List.of(
                            new int[] {x + 1, y, far}, new int[] {x - 1, y, far}, new int[] {x, y + 1, far}, new int[] {
                                x, y - 1, far
                            }));
                }
            }
            return steps;
        }

        /** Half of them are on a tile's edge or corner. */
        Position freePoint(SplittableRandom random) {
            while (true) {
                Position at = Position.of(coordinate(random), coordinate(random));
                if (tiles.isFree(at, at)) {
                    return at;
                }
            }
        }

        private double coordinate(SplittableRandom random) {
            return (random.nextInt(side) + (random.nextInt(3) == 0 ? 0 : random.nextDouble())) * tileSize;
        }
    }

    private static final class Mob implements Walker.Owner {
        final Land land;
        final Walker walker;
        Position at;
        Travel travel = Travel.MOVING;
        double walked;
        boolean here = true;
        int outgrown;

        Mob(Pathfinder finder, Land land, Position at) {
            this.land = land;
            this.at = at;
            walker = new Walker(finder, land.area(), this, 0.5);
        }

        void step(Position target, double reach) {
            Walker.Step step = walker.step(at, target, reach);
            double length = at.distanceTo(step.to());
            if (!land.tiles().isFree(at, step.to()) || length > reach + 1e-9) {
                throw new AssertionError("From " + at + " it made the step " + step);
            }
            walked += length;
            at = step.to();
            travel = step.travel();
        }

        /** Returns the ticks that it took. */
        int walk(Pathfinder finder, Position target, double reach) {
            int ticks = 0;
            do {
                finder.tick();
                step(target, reach);
            } while (++ticks < 20_000 && travel == Travel.MOVING);
            return ticks;
        }

        @Override
        public boolean isHere() {
            return here;
        }

        @Override
        public void outgrew(long bytes) {
            outgrown++;
        }
    }

    @Test
    void onRandomMazesAMobArrivesExactlyIfABreadthFirstSearchDoesAndByNoLongerAWay() {
        int[] outcomes = new int[2];
        for (int seed = 0; seed < 150; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            double density = random.nextDouble(0.05, 0.45);
            double size = List.of(0.3, 1.0, 2.0, 7.7).get(seed % 4);
            Land land = Land.of(random.nextInt(5, 70), size, (x, y) -> random.nextDouble() < density);
            Pathfinder finder = new Pathfinder(seed % 3 == 0 ? 40 : STEPS, BYTES);
            Position target = land.freePoint(random);
            int[][] steps = land.stepsTo(target);
            for (int i = 0; i < 8; i++) {
                Position start = land.freePoint(random);
                int expected =
                        steps[land.tiles().columnAt(start.x())][land.tiles().rowAt(start.y())];
                Mob mob = new Mob(finder, land, start);

                mob.walk(finder, target, size * random.nextDouble(0.1, 3));

                String which = "seed " + seed + ", from " + start + " to " + target;
                assertThat(mob.travel).as(which).isEqualTo(expected < 0 ? Travel.UNREACHABLE : Travel.ARRIVED);
                assertThat(mob.at).as(which).isEqualTo(expected < 0 ? start : target);
                // The search goes between the middles of tiles.
                assertThat(mob.walked).as(which).isLessThanOrEqualTo((expected + Math.sqrt(2)) * size);
                outcomes[expected < 0 ? 0 : 1]++;
            }
        }
        assertThat(Arrays.stream(outcomes).min().orElseThrow()).isGreaterThan(100);
    }

    @Test
    void mobsThatArePushedAboutCatchATargetThatJumpsAboutOnceItStands() {
        for (int seed = 0; seed < 12; seed++) {
            SplittableRandom random = new SplittableRandom(seed);
            Land land = Land.of(140, 1, (x, y) -> random.nextDouble() < 0.33);
            Pathfinder finder = new Pathfinder(seed % 2 == 0 ? 2_000 : STEPS, 1 << 20);
            List<Mob> mobs = IntStream.range(0, 10)
                    .mapToObj(i -> new Mob(finder, land, land.freePoint(random)))
                    .toList();
            Position target = land.freePoint(random);
            for (int tick = 0; tick < 1_000; tick++) {
                finder.tick();
                if (tick < 200) {
                    Position near = target.plus(random.nextDouble(-2, 2), random.nextDouble(-2, 2), 0);
                    target = land.area().isFree(land.area().tileAt(near)) ? near : target;
                    mobs.get(0).at = land.freePoint(random);
                }
                for (Mob mob : mobs) {
                    mob.step(target, 0.9);
                }
                assertThat(finder.bytes()).isLessThanOrEqualTo(1 << 20);
            }

            int[][] steps = land.stepsTo(target);
            assertThat(mobs)
                    .as("seed " + seed)
                    .allMatch(mob -> mob.travel
                            == (steps[(int) mob.at.x()][(int) mob.at.y()] < 0 ? Travel.UNREACHABLE : Travel.ARRIVED));
        }
    }

    @Test
    void inTheOpenAWayIsOneStraightLineAndRoundAWallItIsNearlyTwo() {
        Pathfinder finder = new Pathfinder(STEPS, BYTES);
        Mob open = new Mob(finder, DIVIDED, Position.of(3.2, 7.9));
        Mob round = new Mob(finder, DIVIDED, Position.of(480.5, 950.5));

        open.walk(finder, Position.of(410, 901), 1);
        round.walk(finder, Position.of(520.5, 950.5), 0.25);

        assertThat(open.walked).isCloseTo(Math.hypot(410 - 3.2, 901 - 7.9), within(1e-6));
        // From tile to tile it would be 114.6.
        assertThat(round.walked).isBetween(2 * Math.hypot(19.5, 48.5), 1.02 * 2 * Math.hypot(20, 49));
    }

    @Test
    void aTargetAtTheEdgeOfAWallIsApproachedAndOneDeepInItIsNot() {
        Land land = Land.of(20, 1, (x, y) -> x >= 10 && x < 15 && y < 15);
        Pathfinder finder = new Pathfinder(STEPS, BYTES);
        Mob mob = new Mob(finder, land, Position.of(2, 2));

        mob.walk(finder, Position.of(12.5, 5), 1);
        assertThat(mob.travel).isEqualTo(Travel.UNREACHABLE);
        assertThat(finder.steps()).isZero();

        mob.walk(finder, Position.of(14.5, 5.5), 1);
        assertThat(mob.travel).isEqualTo(Travel.ARRIVED);
        assertThat(mob.at.distanceTo(Position.of(15, 5.5))).isLessThan(0.02);
    }

    @Test
    void aThousandMobsShareTheSearchForAFarTargetThatMovesAndStayWithinTheBudget() {
        Pathfinder finder = new Pathfinder(STEPS, BYTES);
        List<Mob> mobs = IntStream.range(0, 1_000)
                .mapToObj(i -> new Mob(finder, DIVIDED, Position.of(400 + i % 40, 10 + (double) i / 40)))
                .toList();
        for (int tick = 0; tick < 100; tick++) {
            long before = finder.steps();
            finder.tick();
            for (Mob mob : mobs) {
                mob.step(Position.of(600 + tick / 4.0, 10), 0.25);
            }
            assertThat(finder.steps() - before).isLessThan(STEPS + STEPS / 20);
        }

        assertThat(mobs).allMatch(mob -> mob.walked > 10);
        // Each search by itself would settle over half a million tiles.
        assertThat(finder.steps()).isLessThan(4_000_000);
    }

    @Test
    void aTargetThatCannotBeReachedCostsOneSearchHoweverItMoves() {
        Land land = Land.of(400, 1, (x, y) -> Math.max(x, y) == 20);
        Pathfinder finder = new Pathfinder(STEPS, BYTES);
        Mob caged = new Mob(finder, land, Position.of(5, 5));
        caged.walk(finder, Position.of(30, 30), 1);
        long first = finder.steps();

        for (int tick = 0; tick < 300; tick++) {
            finder.tick();
            caged.step(Position.of(30 + tick, 30), 1);
            assertThat(caged.travel).isEqualTo(Travel.UNREACHABLE);
        }

        assertThat(first).isGreaterThan(150_000);
        assertThat(finder.steps() - first).isLessThan(300);
    }

    @Test
    void shortSearchesAndLongOnesDoNotStarveEachOther() {
        Pathfinder finder = new Pathfinder(STEPS, BYTES);
        List<Mob> marchers = new ArrayList<>();
        for (int i = 0; i < 20; i++) {
            marchers.add(new Mob(finder, DIVIDED, Position.of(490, 10 + i)));
            marchers.get(i).step(Position.of(510 + 20 * i, 10), 1);
        }
        finder.tick();
        Mob chaser = new Mob(finder, DIVIDED, Position.of(498, 995));
        chaser.step(Position.of(503, 995), 1);
        assertThat(chaser.walked).isEqualTo(1, within(1e-9));
        assertThat(marchers).allMatch(mob -> mob.walked == 0);

        SplittableRandom random = new SplittableRandom(1);
        for (int tick = 0; tick < 30; tick++) {
            finder.tick();
            while (finder.waiting() < 200) {
                new Mob(finder, DIVIDED, Position.of(495, 980))
                        .step(Position.of(random.nextDouble(502, 530), random.nextDouble(970, 990)), 1);
            }
            marchers.get(0).step(Position.of(510, 10), 1);
        }
        assertThat(marchers.get(0).walked).isPositive();
    }

    @Test
    void theSearchOfAMobThatIsGoneIsGivenUp() {
        Pathfinder finder = new Pathfinder(STEPS, BYTES);
        Mob mob = new Mob(finder, DIVIDED, Position.of(490, 10));
        mob.step(Position.of(510, 10), 1);
        assertThat(finder.waiting()).isOne();

        mob.here = false;
        finder.tick();

        assertThat(finder.waiting()).isZero();
    }

    @Test
    void aSearchThatOutgrowsItsMemoryIsReportedOnce() {
        Pathfinder finder = new Pathfinder(STEPS, 1 << 20);
        Mob mob = new Mob(finder, DIVIDED, Position.of(490, 10));

        for (int i = 0; i < 100; i++) {
            mob.walk(finder, Position.of(510, 10), 1);
        }

        assertThat(mob.travel).isEqualTo(Travel.UNREACHABLE);
        assertThat(mob.outgrown).isOne();
    }

    @Test
    void aMobCrossesTheWholeMapWithoutAPauseOnceItHasSetOut() {
        Pathfinder finder = new Pathfinder(STEPS, BYTES);
        Mob mob = new Mob(finder, DIVIDED, Position.of(10, 10));

        int ticks = mob.walk(finder, Position.of(990, 10), 1);

        assertThat(mob.travel).isEqualTo(Travel.ARRIVED);
        assertThat(mob.walked).isLessThan(1.09 * 2 * Math.hypot(490, 990));
        assertThat(ticks - mob.walked).isLessThan(30);
    }
}
