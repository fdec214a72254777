package dev.seamline.verify.trial;

import dev.seamline.api.Position;
import dev.seamline.core.config.Limit;
import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.time.Duration;
import java.util.random.RandomGenerator;

/**
 * A client that tries to save up time, and then makes many steps at once. It plays before the storm, since the time of
 * an outage may rightly be made up for.
 */
final class SpeedCheatBot {
    private static final int STEPS = 80;
    private static final int SPRINT_MS = 300;

    /** It belongs to no session, so the handler does not check its sequence. */
    private static final TrialMessages.Step EAST = new TrialMessages.Step(-1, 1, 1, 0);

    private SpeedCheatBot() {}

    static void play(Simulation simulation, double side) {
        RandomGenerator random = simulation.random();
        TestClient client = simulation.connect("sprinter");
        // Often on another node, so that a handoff falls into the pause.
        client.act(new TrialMessages.Leap(Position.of(0, random.nextDouble(side))));
        Duration pause = Duration.ofMillis(random.nextInt(1_000, 4_000));
        switch (random.nextInt(3)) {
            case 0 -> client.goOffline(pause);
            case 1 -> client.crash();
            default -> {}
        }
        simulation.skip(pause);
        client.start();
        simulation.await(
                "the sprinter is back", () -> client.process().machine().isConnected());
        for (int i = 0; i < STEPS; i++) {
            client.input(EAST);
        }
        simulation.skip(Duration.ofMillis(SPRINT_MS));
        double x = client.snapshot().self().orElseThrow().x();
        double fair = TrialGame.SPEED * (simulation.cluster().limits().get(Limit.INPUT_BURST_MS) + SPRINT_MS) / 1000;
        if (x > fair) {
            simulation.report(
                    new Violation(Promise.GAME, client.id(), "it ran " + x + " units where time allows " + fair));
        }
        client.crash();
    }
}
