package dev.seamline.server.node;

import dev.seamline.core.config.Limit;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.node.Node;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.SetAside;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.base.time.Vitals;
import io.micrometer.core.instrument.Counter;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps one node running: when it stops, a new one joins in its place. If its thread is stuck or has died, the
 * watchdog's thread starts another.
 */
final class NodeThread {
    private static final Logger LOG = LoggerFactory.getLogger(NodeThread.class);
    private static final int FIRST_PAUSE_MS = 50;
    private static final int MAX_PAUSE_MS = 2_000;
    private static final int STUCK_LEASES = 3;

    private enum State {
        RUNNING,
        PAUSED,
        /** One turn has lasted for leases, and the watchdog has not given the node up: under a debugger, say. */
        STUCK,
        /** One node has stopped, and the next has not joined. */
        ABSENT
    }

    private final Nodes nodes;
    private final NodeServices services;
    private final JoinRequest joinRequest;
    private final String name;
    private final Counter busySeconds;
    private final Counter replaced;
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Void> ended = new CompletableFuture<>();

    /** Whoever takes a node out of here sees to the next: its own thread, or the watchdog's. */
    private final AtomicReference<@Nullable NodeRun> current = new AtomicReference<>();

    private volatile @Nullable Thread thread;
    private volatile Joined latest;

    /** Why the latest node was given up, until that is stored. */
    private volatile NodeWatch.@Nullable Finding unstored;

    private volatile long crashedId;
    private volatile long downUntilMs;
    private volatile boolean draining;
    private volatile boolean abandoned;
    private volatile long pauseMs;

    NodeThread(Nodes nodes, int index, Joined first, JoinRequest joinRequest) {
        this.nodes = nodes;
        services = nodes.services;
        this.joinRequest = joinRequest;
        name = "seamline-node-" + index;
        latest = first;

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
                () -> Optional.ofNullable(current.get()).map(NodeRun::backlog).orElse(0),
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
        startThread(() -> {
            try {
                live(/* joined= */ true);
            } finally {
                started.complete(null);
            }
        });
        return started;
    }

    private void startThread(Runnable life) {
        Thread next = new Thread(() -> Vitals.survive(life), name);
        // Game code that never returns must not keep the process alive.
        next.setDaemon(true);
        thread = next;
        next.start();
    }

    /** {@code joined} says whether the latest node has yet to run. */
    private void live(boolean joined) {
        try {
            for (boolean ready = joined || rejoin(); ready; ready = rejoin()) {
                if (!run(latest)) {
                    return;
                }
            }
        } catch (StoreRefusedException e) {
            nodes.fail(String.valueOf(e.getMessage()));
        } catch (RuntimeException | LinkageError e) {
            nodes.fail(
                    "A node cannot go on (" + e.getClass().getName() + "), so see the log and start the server again.");
            LOG.error("A node cannot go on.", e);
        }
        ended.complete(null);
    }

    /** Runs a node until it stops. Returns false if it was given up, and another thread has taken this one's place. */
    private boolean run(Joined joined) {
        long id = joined.node().value();
        long startMs = Monotonic.nowMs();
        NodeRun run = new NodeRun(joined, services, nodes.storeThreads, busySeconds);
        current.set(run);
        String reason = "It broke, and what it had not stored is dropped.";
        Throwable thrown = null;
        try {
            if (draining) {
                run.post(Node::drain);
            }
            started.complete(null);
            reason = run.run(() -> abandoned || crashedId == id);
        } catch (Throwable e) {
            thrown = e;
        }
        if (!current.compareAndSet(run, null)) {
            return false;
        }
        services.mailboxes().remove(run.id());
        if (thrown instanceof StoreRefusedException refused) {
            throw refused;
        }
        if (thrown instanceof LinkageError forGood) {
            throw forGood;
        }
        if (thrown != null && !abandoned) {
            Vitals.note(thrown);
            LOG.atError().addKeyValue("node", id).setCause(thrown).log("A node broke.");
        }
        if (reason.startsWith(Fenced.STORE_WENT_BACK)) {
            throw new StoreRefusedException(reason);
        }
        if (!draining && !abandoned) {
            replaced.increment();
            LOG.atWarn()
                    .addKeyValue("node", id)
                    .log(
                            "A node has stopped, and a new one will take its place. {}",
                            crashedId == id ? "It was crashed on purpose." : reason);
        }
        if (Monotonic.nowMs() - startMs > MAX_PAUSE_MS) {
            pauseMs = 0;
        }
        return true;
    }

    /** Has a new node join in place of the latest, unless the server is stopping. Returns whether one has. */
    private boolean rejoin() {
        NodeId stopped = latest.node();
        NodeWatch.Finding finding = unstored;
        if (finding != null) {
            store(stopped, finding);
            unstored = null;
        }
        while (!draining && !abandoned) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pauseMs));
            if (Monotonic.nowMs() < downUntilMs) {
                pauseMs = FIRST_PAUSE_MS;
                continue;
            }
            pauseMs = longerThan(pauseMs);
            try {
                // Frees its entities now, and not when its lease has run out.
                services.store().evict(stopped, stopped, 0);
                latest = services.store().join(joinRequest);
                return true;
            } catch (StoreRefusedException e) {
                throw e;
            } catch (StoreException e) {
                services.observer().storeFailed(e);
            }
        }
        return false;
    }

    private static long longerThan(long lastPauseMs) {
        return Math.max(FIRST_PAUSE_MS, Math.min(2 * lastPauseMs, MAX_PAUSE_MS));
    }

    /** Blocks until it is stored. A drain waits for that, or the next server would run the same handler. */
    private void store(NodeId node, NodeWatch.Finding finding) {
        SetAside work = finding.work();
        for (long waitMs = FIRST_PAUSE_MS; work != null && !abandoned; waitMs = longerThan(waitMs)) {
            try {
                services.store().setAside(node, work, String.join("\n", finding.frames()), finding.endsTheNode());
                return;
            } catch (StoreRefusedException e) {
                throw e;
            } catch (StoreException e) {
                services.observer().storeFailed(e);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(waitMs));
        }
    }

    /** One look by the watchdog's thread. It never waits for the store. */
    void watch() {
        NodeRun run = current.get();
        NodeWatch.Finding finding = run == null ? null : run.watch.sample();
        if (run != null && finding != null) {
            if (finding.endsTheNode() && current.compareAndSet(run, null)) {
                giveUp(run, finding);
            } else {
                nodes.storeThreads.execute(() -> store(run.id(), finding));
            }
        }
        Thread last = thread;
        if ((last == null || !last.isAlive()) && !ended.isDone() && !abandoned) {
            startThread(() -> {
                services.mailboxes().remove(latest.node());
                live(/* joined= */ false);
            });
        }
    }

    private void giveUp(NodeRun run, NodeWatch.Finding finding) {
        run.probe.giveUp();
        unstored = finding;
        pauseMs = 0;
        thread = null;
        run.thread.interrupt();
        replaced.increment();
        nodes.leftBehind(run.thread, finding.exits());
    }

    void post(Consumer<Node> task) {
        NodeRun run = current.get();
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
        NodeRun run = current.get();
        if (run == null) {
            return State.ABSENT;
        }
        if (run.isBusyFor((long) STUCK_LEASES * services.limits().get(Limit.LEASE_MS))) {
            return State.STUCK;
        }
        return run.isPaused() ? State.PAUSED : State.RUNNING;
    }

    Optional<NodeStatus> status() {
        return Optional.ofNullable(current.get()).map(NodeRun::status);
    }
}
