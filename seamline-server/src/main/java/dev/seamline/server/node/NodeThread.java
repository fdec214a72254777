package dev.seamline.server.node;

import dev.seamline.core.config.Limit;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.node.Node;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.base.time.Throttle;
import io.micrometer.core.instrument.Counter;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps one node running: when it stops, a new one joins in its place. */
final class NodeThread {
    private static final Logger LOG = LoggerFactory.getLogger(NodeThread.class);
    private static final int FIRST_PAUSE_MS = 50;
    private static final int MAX_PAUSE_MS = 2_000;
    private static final int STUCK_LEASES = 3;
    private static final int STUCK_FRAMES = 20;

    private enum State {
        RUNNING,
        PAUSED,
        STUCK,
        /** One node has stopped, and the next has not joined. */
        ABSENT
    }

    private final Nodes nodes;
    private final NodeServices services;
    private final JoinRequest joinRequest;
    private final Thread thread;
    private final Counter busySeconds;
    private final Counter replaced;
    private final Throttle throttle = new Throttle();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();
    private volatile @Nullable NodeRun current;
    private volatile long crashedId;
    private volatile long downUntilMs;
    private volatile boolean draining;
    private volatile boolean abandoned;
    private long pauseMs;

    NodeThread(Nodes nodes, int index, Joined first, JoinRequest joinRequest) {
        this.nodes = nodes;
        services = nodes.services;
        this.joinRequest = joinRequest;
        thread = new Thread(() -> live(first), "seamline-node-" + index);
        // Game code that never returns must not keep the process alive.
        thread.setDaemon(true);

        Metrics metrics = services.metrics();
        String number = Integer.toString(index);
        busySeconds = metrics.counter("seamline.node.busy.seconds", "The time that a node worked", "thread", number);
        replaced = metrics.counter("seamline.node.replacements", "Nodes that stopped other than by a drain");
        metrics.gauge(
                "seamline.entities",
                "The entities that a node owns",
                () -> status().map(NodeStatus::entities).orElse(0),
                "thread",
                number);
        metrics.gauge(
                "seamline.backlog.messages",
                "The messages that wait for a node",
                () -> Optional.ofNullable(current).map(NodeRun::backlog).orElse(0),
                "thread",
                number);
        for (State state : State.values()) {
            metrics.gauge(
                    "seamline.node.state",
                    "1 for the state that a node is in",
                    () -> state() == state ? 1 : 0,
                    "thread",
                    number,
                    "state",
                    Metrics.label(state));
        }
    }

    CompletableFuture<Void> start() {
        thread.start();
        return started;
    }

    private void live(Joined first) {
        try {
            for (Joined joined = first; joined != null; joined = rejoin(joined.node())) {
                long startMs = Monotonic.nowMs();
                String reason = run(joined);
                if (reason.startsWith(Fenced.STORE_WENT_BACK)) {
                    throw new StoreRefusedException(reason);
                }
                if (!draining && !abandoned) {
                    replaced.increment();
                    LOG.atWarn()
                            .addKeyValue("node", joined.node().value())
                            .log("A node has stopped, and a new one will take its place. {}", reason);
                }
                if (Monotonic.nowMs() - startMs > MAX_PAUSE_MS) {
                    pauseMs = 0;
                }
            }
        } catch (StoreRefusedException e) {
            nodes.fatal.accept(String.valueOf(e.getMessage()));
        } catch (RuntimeException | Error e) {
            nodes.fatal.accept(
                    "A node cannot go on (" + e.getClass().getName() + "), so see the log and start the server again.");
            LOG.error("A node cannot go on.", e);
        } finally {
            started.complete(null);
            ended.complete(null);
        }
    }

    private String run(Joined joined) {
        NodeRun run = new NodeRun(joined, services, nodes.storeThreads, busySeconds);
        current = run;
        if (draining) {
            run.post(Node::drain);
        }
        started.complete(null);
        try {
            String reason =
                    run.run(() -> abandoned || crashedId == joined.node().value());
            return crashedId == joined.node().value() ? "It was crashed on purpose." : reason;
        } catch (StoreRefusedException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            if (!abandoned) {
                LOG.atError()
                        .addKeyValue("node", joined.node().value())
                        .setCause(e)
                        .log("A node broke.");
            }
            return "It broke, and what it had not stored is dropped.";
        } finally {
            current = null;
        }
    }

    private @Nullable Joined rejoin(NodeId stopped) {
        while (!draining && !abandoned) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pauseMs));
            if (Monotonic.nowMs() < downUntilMs) {
                pauseMs = FIRST_PAUSE_MS;
                continue;
            }
            pauseMs = Math.max(FIRST_PAUSE_MS, Math.min(2 * pauseMs, MAX_PAUSE_MS));
            try {
                // Frees its entities now, and not when its lease has run out.
                services.store().evict(stopped, stopped, 0);
                return services.store().join(joinRequest);
            } catch (StoreRefusedException e) {
                throw e;
            } catch (StoreException e) {
                services.observer().storeFailed(e);
            }
        }
        return null;
    }

    void post(Consumer<Node> task) {
        NodeRun run = current;
        if (run != null) {
            run.post(task);
        }
    }

    CompletableFuture<Void> drain() {
        draining = true;
        post(Node::drain);
        return ended;
    }

    /** Stops the running node if it has this ID, and lets none join in its place for a while. */
    boolean crash(long id, long downMs) {
        if (status().filter(running -> running.id() == id).isEmpty()) {
            return false;
        }
        downUntilMs = Monotonic.nowMs() + downMs;
        crashedId = id;
        LockSupport.unpark(thread);
        return true;
    }

    /** Stops without a word to the store, as a crash would. */
    void abandon() {
        abandoned = true;
        LockSupport.unpark(thread);
    }

    private State state() {
        NodeRun run = current;
        if (run == null) {
            return State.ABSENT;
        }
        if (run.isBusyFor((long) STUCK_LEASES * services.limits().get(Limit.LEASE_MS))) {
            return State.STUCK;
        }
        return run.isPaused() ? State.PAUSED : State.RUNNING;
    }

    boolean isStuck() {
        return state() == State.STUCK;
    }

    void reportIfStuck() {
        NodeRun run = current;
        if (run != null && isStuck() && throttle.allows("stuck")) {
            run.probe
                    .nameStuckHandler(
                            LOG.atError().addKeyValue("node", run.status().id()))
                    .addKeyValue(
                            "at",
                            Arrays.stream(thread.getStackTrace())
                                    .limit(STUCK_FRAMES)
                                    .toList())
                    .log("A node is stuck, so restart the server.");
        }
    }

    Optional<NodeStatus> status() {
        return Optional.ofNullable(current).map(NodeRun::status);
    }
}
