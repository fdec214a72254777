package dev.seamline.bench.mobs;

import dev.seamline.api.Position;
import dev.seamline.api.TileGrid;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A square maze of corridors one tile wide. Its rooms are the tiles whose column and row are odd. */
record Maze(int rooms) {
    static final double VIEW_RADIUS = 50;
    private static final double TILE_SIZE = 2;
    private static final int MOBS_PER_VIEW = 50;

    /** One room in so many gets another door, so that there are several ways to choose from. */
    private static final int ROOMS_PER_LOOP = 10;

    /** It grows with the mobs, so that a view holds as many. */
    static Maze forMobs(int mobs) {
        double side = Math.sqrt(Math.PI * VIEW_RADIUS * VIEW_RADIUS * mobs / MOBS_PER_VIEW);
        return new Maze((int) Math.ceil(side / TILE_SIZE / 2));
    }

    int tilesAcross() {
        return 2 * rooms + 1;
    }

    double side() {
        return tilesAcross() * TILE_SIZE;
    }

    Position roomNear(Position at) {
        return Position.of(middleOfRoom(at.x()), middleOfRoom(at.y()));
    }

    private double middleOfRoom(double coordinate) {
        return (2 * Math.max(0, Math.min(rooms - 1, (int) (coordinate / TILE_SIZE / 2))) + 1.5) * TILE_SIZE;
    }

    Position anyRoom(RandomGenerator random) {
        return roomNear(Position.of(random.nextDouble(side()), random.nextDouble(side())));
    }

    /** Digs it depth first, which makes long winding corridors. */
    TileGrid dig() {
        RandomGenerator random = new SplittableRandom(1);
        char[][] map = new char[tilesAcross()][tilesAcross()];
        Arrays.stream(map).forEach(row -> Arrays.fill(row, '#'));
        Deque<int[]> trail = new ArrayDeque<>(List.of(new int[] {1, 1}));
        while (!trail.isEmpty()) {
            int x = trail.getLast()[0];
            int y = trail.getLast()[1];
            map[y][x] = '.';
            List<int[]> undug = Stream.of(
                            new int[] {x + 2, y}, new int[] {x - 2, y}, new int[] {x, y + 2}, new int[] {x, y - 2})
                    .filter(room -> Math.min(room[0], room[1]) > 0
                            && Math.max(room[0], room[1]) < tilesAcross()
                            && map[room[1]][room[0]] == '#')
                    .toList();
            if (undug.isEmpty()) {
                trail.removeLast();
            } else {
                int[] next = undug.get(random.nextInt(undug.size()));
                map[(y + next[1]) / 2][(x + next[0]) / 2] = '.';
                trail.add(next);
            }
        }
        for (int i = 0; i < rooms * rooms / ROOMS_PER_LOOP; i++) {
            int east = random.nextInt(2);
            map[2 * random.nextInt(rooms - 1) + 2 - east][2 * random.nextInt(rooms - 1) + 1 + east] = '.';
        }
        return TileGrid.of(TILE_SIZE, Arrays.stream(map).map(String::new).collect(Collectors.joining("\n")));
    }
}
