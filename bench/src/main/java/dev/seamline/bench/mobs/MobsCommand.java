package dev.seamline.bench.mobs;

import dev.seamline.api.Position;
import dev.seamline.bench.peer.Ratios;
import dev.seamline.bench.rig.Bots;
import dev.seamline.bench.rig.Fleet;
import dev.seamline.bench.rig.LoadFlags;
import dev.seamline.bench.rig.Stroll;
import dev.seamline.cli.chaos.Database;
import dev.seamline.client.SeamlineClient;
import dev.seamline.commands.terminal.Output;
import dev.seamline.protocol.Json;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "mobs", description = "Mobs on one node chase walking players through a maze.")
public final class MobsCommand implements Callable<Integer> {
    private static final int MAX_MOBS = 50_000;
    private static final int MOBS_PER_PLAYER = 10;
    private static final int MOST_LOOK_TICKS = 100;
    private static final int STEPS_PER_ERRAND = 200;
    private static final double ERRAND_REACH = 60;

    /** The CPU is all that the node's thread or the server's process did, with the players' share. */
    record Figures(
            int mobs,
            int players,
            double ticksPerSecond,
            double nodeCpuMicrosPerMobTick,
            double serverCpuMicrosPerMobTick,
            long bitesFelt,
            HuntMeter.Reading server,
            List<Ratios.Ratio> ratios) {}

    @Option(names = "--mobs", paramLabel = "N", description = "At least this many (default: ${DEFAULT-VALUE}).")
    int mobs = 1_000;

    @Option(names = "--players", paramLabel = "N", description = "The default is one for each ten mobs.")
    int players;

    @Option(
            names = "--look-ticks",
            paramLabel = "N",
            description = "A mob looks for the nearest player at one tick in so many (default: ${DEFAULT-VALUE}).")
    int lookTicks = 1;

    @Mixin
    LoadFlags flags = new LoadFlags();

    @Mixin
    Output output = new Output();

    public MobsCommand() {
        flags.seconds = 60;
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        output.requireWithin("--mobs", mobs, 1, MAX_MOBS);
        players = players == 0 ? Math.max(1, mobs / MOBS_PER_PLAYER) : players;
        output.requireWithin("--players", players, 1, LoadFlags.MAX_PLAYERS);
        output.requireWithin("--look-ticks", lookTicks, 1, MOST_LOOK_TICKS);
        int perCell = (mobs - 1) / Hunt.CELLS + 1;
        mobs = perCell * Hunt.CELLS;
        List<SeamlineClient> clients = new ArrayList<>();
        try (Database database = flags.database(output, 1);
                Fleet fleet = new Fleet(
                        database.url(),
                        Hunt.class,
                        1,
                        "-D" + Hunt.MOBS_PER_CELL + "=" + perCell,
                        "-D" + Hunt.LOOK_TICKS + "=" + lookTicks)) {
            fleet.start(0);
            try {
                String prefix = Bots.newPrefix();
                for (int i = 0; i < players; i++) {
                    clients.add(SeamlineClient.connect(fleet.urisFrom(0).get(0), prefix + i));
                }
                Bots.await(
                        "enter the maze",
                        () -> clients.stream()
                                .allMatch(client -> client.snapshot().isPresent()));
                for (int i = 0; i < players; i++) {
                    Bots.every(Stroll.STEP_MS, clients.get(i), new Errands(clients.get(i), Maze.forMobs(mobs), i));
                }
                Bots.await("meet a mob", () -> bites(clients) > 0);
                TimeUnit.SECONDS.sleep(flags.warmUpS);
                return measure(fleet, clients);
            } finally {
                clients.forEach(SeamlineClient::close);
            }
        }
    }

    private int measure(Fleet fleet, List<SeamlineClient> clients) throws IOException, InterruptedException {
        fleet.ask(0);
        long startNs = System.nanoTime();
        long earlierCpuNs = fleet.cpu().toNanos();
        long earlierBites = bites(clients);
        TimeUnit.SECONDS.sleep(flags.seconds);
        HuntMeter.Reading read = Json.STRICT.readValue(fleet.ask(0), HuntMeter.Reading.class);
        double rate = 1e9 * (double) read.ticks() / (double) (System.nanoTime() - startNs);
        double mobTicks = (double) Math.max(1, read.mobTicks());
        double nodeUs = (double) read.nodeCpuNs() / 1_000 / mobTicks;
        double serverUs = (double) (fleet.cpu().toNanos() - earlierCpuNs) / 1_000 / mobTicks;
        long bites = bites(clients) - earlierBites;
        int tiles = Maze.forMobs(mobs).tilesAcross();
        output.line("%,d mobs chase %,d players through %d x %d tiles.", mobs, players, tiles, tiles);
        output.line(
                "A tick takes %.1f ms (p50), %.1f ms (p99) and %.1f ms (max). %,d of %,d are late, at %.1f a second.",
                read.tickP50Ms(), read.tickP99Ms(), read.tickMaxMs(), read.lateTicks(), read.ticks(), rate);
        output.line("A mob's tick costs %.1f us of the node's CPU, and %.1f us of the server's.", nodeUs, serverUs);
        output.line(
                "%.1f%% of them chase, %.2f%% wait for a way, and %d pass a wall.",
                100 * (double) read.chases() / mobTicks,
                100 * (double) read.waits() / mobTicks,
                read.stepsThroughWalls());
        output.line("The players were told of %,d bites. %,d mobs have bitten.", bites, read.mobsThatBit());
        Ratios ratios = new Ratios(output);
        ratios.atMost("A tick's p99 over its period", read.tickP99Ms(), Stroll.STEP_MS, 1);
        output.figures(new Figures(
                mobs,
                players,
                Bots.rounded(rate),
                Bots.rounded(nodeUs),
                Bots.rounded(serverUs),
                bites,
                read,
                ratios.all()));
        return read.stepsThroughWalls() == 0 ? 0 : 1;
    }

    private static long bites(List<SeamlineClient> clients) {
        return clients.stream()
                .flatMap(client -> client.status().stream())
                .mapToLong(status -> status.state(Hunt.Hero.class).bites())
                .sum();
    }

    /** Walks a player to one room after another. */
    private static final class Errands implements Runnable {
        private final SeamlineClient client;
        private final Maze maze;
        private final SplittableRandom random;
        private Position goal = Position.of(0, 0);
        private int stepsLeft;

        Errands(SeamlineClient client, Maze maze, long seed) {
            this.client = client;
            this.maze = maze;
            random = new SplittableRandom(seed);
        }

        @Override
        public void run() {
            client.snapshot().flatMap(snapshot -> snapshot.self()).ifPresent(self -> {
                Position at = Position.of(self.x(), self.y());
                if (--stepsLeft <= 0 || at.distanceTo(goal) < 1) {
                    stepsLeft = random.nextInt(STEPS_PER_ERRAND / 2, STEPS_PER_ERRAND);
                    goal = maze.roomNear(at.plus(
                            random.nextDouble(-ERRAND_REACH, ERRAND_REACH),
                            random.nextDouble(-ERRAND_REACH, ERRAND_REACH),
                            0));
                }
                client.input(new Hunt.Walk(goal.x(), goal.y()));
            });
        }
    }
}
