package dev.seamline.testkit.campaign;

import dev.seamline.testkit.Simulation;
import dev.seamline.testkit.TestClient;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.Scheduler;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Players who make one harmless action after another. One that waits too long for an action to apply breaks P11. */
public final class Bystanders {
    /** What P11 allows. */
    public static final Duration PROMISED = Duration.ofSeconds(5);

    private static final int PAUSE_MS = 200;

    private final Simulation simulation;
    private final Scheduler scheduler;
    private final Record action;
    private final long boundMs;
    private final Map<TestClient, Long> waitingSinceMs = new LinkedHashMap<>();
    private boolean acting = true;

    /** They start at once. */
    public Bystanders(Simulation simulation, List<TestClient> clients, Record action, Duration bound) {
        this.simulation = simulation;
        this.action = action;
        scheduler = simulation.cluster().scheduler();
        boundMs = bound.toMillis();
        clients.forEach(client -> scheduler.after(simulation.random().nextInt(PAUSE_MS), () -> begin(client)));
    }

    /** Makes no more actions, and lets time pass until the last have applied. */
    public void finish() {
        acting = false;
        simulation.await("the bystanders are served", waitingSinceMs::isEmpty);
    }

    private void begin(TestClient client) {
        if (!acting) {
            return;
        }
        Long sinceMs = scheduler.nowMs();
        waitingSinceMs.put(client, sinceMs);
        send(client);
        scheduler.after(boundMs + 1, () -> {
            if (sinceMs.equals(waitingSinceMs.get(client))) {
                simulation.report(
                        new Violation(Promise.P11, client.id(), "its client was not served within " + boundMs + " ms"));
            }
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Noting an answer throws nothing.
    private void send(TestClient client) {
        client.restartIfClosed();
        client.send(action).future().whenComplete((result, closed) -> {
            if (result != null && result.applied()) {
                waitingSinceMs.remove(client);
                scheduler.after(PAUSE_MS, () -> begin(client));
            } else {
                scheduler.after(PAUSE_MS, () -> send(client));
            }
        });
    }
}
