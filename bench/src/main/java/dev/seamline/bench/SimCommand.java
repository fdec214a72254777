package dev.seamline.bench;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.commands.terminal.Output;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.verify.trial.BotDriver;
import dev.seamline.verify.trial.Trial;
import dev.seamline.verify.trial.TrialGame;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sim",
        description = "The simulator's speed: three nodes, and 20 inputs and one action a second from each client.")
final class SimCommand implements Callable<Integer> {
    record Figures(long timesRealTime, long firstRunTimesRealTime, long actions) {}

    record Walker() {}

    record Walk(int dx, int dy) {}

    record Earn() {}

    private static final int RUNS = 7;

    @Option(names = "--players", paramLabel = "N", description = "How many play (default: ${DEFAULT-VALUE}).")
    int players = 20;

    @Option(
            names = "--seconds",
            paramLabel = "N",
            description = "The virtual time of each run (default: ${DEFAULT-VALUE}).")
    int seconds = 600;

    @Option(names = "--trial", description = "Plays the trial's game, with its mobs, pets, items and matches.")
    boolean trial;

    @Mixin
    Output output = new Output();

    private long actions;

    @Override
    public Integer call() {
        output.requireWithin("--players", players, 1, 1_000);
        output.requireWithin("--seconds", seconds, 1, 86_400);
        long[] speeds = LongStream.rangeClosed(1, RUNS).map(this::timesRealTime).toArray();
        long median = Arrays.stream(speeds).sorted().toArray()[RUNS / 2];
        output.line("Times real time, with all checks: " + Arrays.toString(speeds) + ", median " + median + ".");
        output.figures(new Figures(median, speeds[0], actions));
        return CommandLine.ExitCode.OK;
    }

    private long timesRealTime(long seed) {
        long startNs = System.nanoTime();
        Simulation sim = new Simulation(seed);
        if (trial) {
            playTrial(sim);
        } else {
            playPlain(sim);
        }
        actions += sim.cluster().history().answers().size();
        return sim.cluster().scheduler().nowMs() * 1_000_000 / (System.nanoTime() - startNs);
    }

    private void playPlain(Simulation sim) {
        sim.start(Game.define("plain", rules -> {
            rules.world(120, 120).cellSize(20).viewRadius(25);
            rules.player(Walker.class, id -> new Walker())
                    .onSpawn(me -> me.moveTo(
                            Position.of(me.random().nextDouble(120), me.random().nextDouble(120))))
                    .onInput(Walk.class, (me, walk) -> me.move(walk.dx(), walk.dy(), 12))
                    .onAction(Earn.class, (me, earn) -> me.wallet().grant("coin", 1));
        }));
        List<TestClient> clients =
                IntStream.range(0, players).mapToObj(i -> sim.connect("p" + i)).toList();
        Walk[] walks = new Walk[players];
        for (int tick = 0; tick < seconds * 20; tick++) {
            for (int i = 0; i < players; i++) {
                if (walks[i] == null || (tick + i) % 20 == 0) {
                    walks[i] =
                            new Walk(sim.random().nextInt(-1, 2), sim.random().nextInt(-1, 2));
                    clients.get(i).send(new Earn());
                }
                clients.get(i).input(walks[i]);
            }
            sim.skip(Duration.ofMillis(50));
        }
        sim.verify();
    }

    private void playTrial(Simulation sim) {
        sim.start(TrialGame.of(players));
        sim.expectFailures(TrialGame::isMeant);
        List<EntityId> ids = IntStream.range(0, players)
                .mapToObj(i -> EntityId.player("p" + i))
                .toList();
        List<BotDriver> drivers = ids.stream()
                .map(id -> new BotDriver(sim, id, ids).stepEvery(50).actEvery(1_000, 1))
                .toList();
        drivers.forEach(driver -> driver.client().start());
        sim.skip(Duration.ofSeconds(seconds));
        drivers.forEach(BotDriver::stop);
        Trial.judge(sim, drivers);
    }
}
