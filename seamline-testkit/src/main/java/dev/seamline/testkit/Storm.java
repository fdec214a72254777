package dev.seamline.testkit;

import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimHandlers;
import dev.seamline.testkit.sim.SimNode;
import dev.seamline.testkit.sim.SimServer;
import dev.seamline.testkit.sim.Weather;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;

/** Strikes a cluster with faults. The seed picks the kinds, so that some runs meet one kind often and others never. */
final class Storm {
    private static final int MAX_OUTAGE_MS = 6_000;
    /** A storm has pauses, or in the worst ones a test could wait for an answer forever. */
    private static final int FAULTS_MS = 30_000;

    private static final int PAUSE_MS = 20_000;

    private final Cluster cluster;
    private final List<TestClient> clients;
    private final RandomGenerator random;
    private final List<Runnable> faults = new ArrayList<>();

    private final int meanGapMs;
    private final long sinceMs;
    private boolean active = true;

    Storm(Cluster cluster, List<TestClient> clients) {
        this.cluster = cluster;
        this.clients = clients;
        random = new SplittableRandom(cluster.nextSeed());
        sinceMs = cluster.scheduler().nowMs();
        meanGapMs = 250 << random.nextInt(4);
        List<Runnable> kinds = List.of(
                () -> stopServer(SimServer::crash),
                () -> stopServer(SimServer::vanish),
                () -> stopServer(SimServer::drain),
                () -> any(cluster.servers()).crashGateway(),
                () -> any(cluster.servers()).freeze(outageMs()),
                () -> any(cluster.servers()).nodes().stream().findFirst().ifPresent(SimNode::crash),
                () -> any(cluster.servers()).nodes().stream().findFirst().ifPresent(node -> node.stall(outageMs())),
                () -> cluster.network().cut(any(cluster.servers()), any(cluster.servers()), outageMs()),
                this::isolate,
                () -> cluster.store().awayFrom(any(cluster.servers()), outageMs()),
                this::takeStoreAway,
                () -> cluster.store().slow(10 << random.nextInt(8), outageMs()),
                () -> cluster.store().stepClock(random.nextInt(10) == 0 ? 3_600_000 : random.nextInt(-8_000, 8_000)),
                this::upsetClock,
                this::slowActions,
                () -> cluster.weather(Weather.drawn(random)),
                () -> withClient(client -> client.goOffline(Duration.ofMillis(random.nextBoolean() ? 0 : outageMs()))),
                () -> withClient(this::restart));
        kinds.stream().filter(kind -> random.nextBoolean()).forEach(faults::add);
        cluster.weather(Weather.drawn(random));
        strikeLater();
    }

    /** Servers that are down stay down. */
    void stop() {
        active = false;
    }

    private void strikeLater() {
        later(random.nextInt(2 * meanGapMs), () -> {
            if (!faults.isEmpty() && (cluster.scheduler().nowMs() - sinceMs) % (FAULTS_MS + PAUSE_MS) < FAULTS_MS) {
                any(faults).run();
            }
            strikeLater();
        });
    }

    private void stopServer(Consumer<SimServer> stop) {
        SimServer server = any(cluster.servers());
        stop.accept(server);
        cluster.scheduler().every(outageMs(), () -> {
            boolean leaving = server.isDraining();
            if (active) {
                server.start();
            }
            return active && leaving;
        });
    }

    private void isolate() {
        SimServer alone = any(cluster.servers());
        long forMs = outageMs();
        for (SimServer other : cluster.servers()) {
            if (other != alone) {
                cluster.network().cut(alone, other, forMs);
                cluster.network().cut(other, alone, forMs);
            }
        }
    }

    private void takeStoreAway() {
        long forMs = outageMs();
        cluster.servers().forEach(server -> cluster.store().awayFrom(server, forMs));
    }

    private void slowActions() {
        SimHandlers.Fault slow =
                cluster.handlers().actions().on(any(cluster.servers())).take(Duration.ofMillis(4 << random.nextInt(7)));
        later(outageMs(), slow::mend);
    }

    private void upsetClock() {
        SimServer server = any(cluster.servers());
        int perMille = random.nextInt(900, 1_101);
        long stepMs = random.nextBoolean() ? 0 : outageMs();
        cluster.trace().note("the clock of " + server + " jumps " + stepMs + " ms and runs at " + perMille + " ms/s");
        server.clock().rate(perMille);
        server.clock().step(stepMs);
    }

    private void withClient(Consumer<TestClient> fault) {
        List<TestClient> running =
                clients.stream().filter(TestClient::isRunning).toList();
        if (!running.isEmpty()) {
            fault.accept(any(running));
        }
    }

    /** At once, so that the test can go on using the client. */
    private void restart(TestClient client) {
        client.crash().start();
    }

    private void later(long delayMs, Runnable fault) {
        cluster.scheduler().after(delayMs, () -> {
            if (active) {
                fault.run();
            }
        });
    }

    private long outageMs() {
        return 1L + random.nextInt(MAX_OUTAGE_MS >> random.nextInt(3));
    }

    private <T> T any(List<T> list) {
        return list.get(random.nextInt(list.size()));
    }
}
