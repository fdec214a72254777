package dev.seamline.server.node;

import dev.seamline.core.config.Limit;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.node.Node;
import dev.seamline.core.node.NodeLoop;
import dev.seamline.core.port.Ports;
import dev.seamline.core.port.StoreCalls;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.server.base.bus.Mailbox;
import dev.seamline.server.base.bus.Sender;
import dev.seamline.server.base.time.Monotonic;
import io.micrometer.core.instrument.Counter;
import java.security.SecureRandom;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One node, from its join to its stop. It runs on the thread that made it; other threads reach it by {@link #post}. */
final class NodeRun implements StoreCalls {
    private static final SecureRandom SEEDS = new SecureRandom();

    /** When the turn began, while there is none. */
    static final long IDLE = Long.MAX_VALUE;

    final Thread thread = Thread.currentThread();
    private final Queue<Consumer<Node>> tasks = new ConcurrentLinkedQueue<>();
    private final Mailbox mailbox = new Mailbox(this::wake);
    private final NodeServices services;
    private final Executor storeThreads;

    final NodeProbe probe;
    final NodeWatch watch;
    private final Counter busySeconds;
    private final Node node;
    private final NodeLoop loop;
    private final NodeLoop.Arrivals arrivals =
            (enough, reader) -> mailbox.drain(enough, (to, message) -> reader.accept(message));

    private volatile NodeStatus status;
    private volatile int backlog;
    private volatile long busySinceMs = IDLE;

    /** What kept the outcome of a call of the store from the node, which would wait for it for ever. */
    private volatile @Nullable Error lostCall;

    NodeRun(Joined joined, NodeServices services, Executor storeThreads, Counter busySeconds) {
        this.services = services;
        this.busySeconds = busySeconds;
        probe = new NodeProbe(joined.node(), services);
        this.storeThreads = storeThreads;
        watch = new NodeWatch(this, services);
        GuardedPorts guarded = new GuardedPorts(probe, new Sender(services.mailboxes()), services.observer());
        Ports ports = new Ports(Monotonic::nowMs, guarded, this, guarded, probe);
        loop = new NodeLoop(joined, services.rules(), services.limits(), SEEDS.nextLong(), ports);
        node = loop.node();
        status = new NodeStatus(joined.node().value(), 0, true);
    }

    NodeId id() {
        return node.id();
    }

    /** Runs until the node stops or {@code abandoned} holds, and returns why. The caller then removes its mailbox. */
    String run(BooleanSupplier abandoned) {
        services.mailboxes().add(node.id(), mailbox);
        while (!abandoned.getAsBoolean()) {
            Error lost = lostCall;
            if (lost != null) {
                throw lost;
            }
            busySinceMs = Monotonic.nowMs();
            long dueMs = turn();
            // Most turns are under a millisecond, but the right share of them straddles one.
            long endMs = Monotonic.nowMs();
            long busyMs = endMs - busySinceMs;
            if (busyMs > 0) {
                busySeconds.increment(busyMs / 1_000.0);
            }
            busySinceMs = IDLE;
            String reason = node.stopReason();
            if (reason != null) {
                return reason;
            }
            // A handler or a logger that waited on a lock may have used up the wake-up.
            if (mailbox.isEmpty() && tasks.isEmpty() && dueMs > endMs && !abandoned.getAsBoolean()) {
                LockSupport.parkNanos(Monotonic.nanosUntil(dueMs));
            }
        }
        return "The server is stopping.";
    }

    private long turn() {
        long dueMs = loop.turn(tasks, arrivals);
        if (status.entities() != node.entities() || status.healthy() != node.isHealthy()) {
            status = new NodeStatus(status.id(), node.entities(), node.isHealthy());
        }
        int waiting = loop.waiting();
        if (backlog != waiting) {
            backlog = waiting;
        }
        return dueMs;
    }

    @Override
    public <R> void call(Function<Store, R> call, Consumer<R> onResult, Consumer<StoreException> onFailure) {
        probe.stopIfGivenUp();
        storeThreads.execute(() -> {
            try {
                callAndPost(call, onResult, onFailure);
            } catch (Error e) {
                lostCall = e;
                wake();
            }
        });
    }

    private <R> void callAndPost(Function<Store, R> call, Consumer<R> onResult, Consumer<StoreException> onFailure) {
        try {
            R result = call.apply(services.store());
            post(same -> onResult.accept(result));
        } catch (RuntimeException e) {
            post(same -> {
                if (e instanceof StoreException unknown && !(e instanceof StoreRefusedException)) {
                    onFailure.accept(unknown);
                } else {
                    throw e;
                }
            });
        }
    }

    void post(Consumer<Node> task) {
        tasks.add(task);
        wake();
    }

    void wake() {
        LockSupport.unpark(thread);
    }

    NodeStatus status() {
        NodeStatus last = status;
        return isBusyFor(services.limits().get(Limit.LEASE_MS))
                ? new NodeStatus(last.id(), last.entities(), false)
                : last;
    }

    /** Whether its world stands still until the store answers. */
    boolean isPaused() {
        return !status.healthy();
    }

    /** The messages that wait for its thread or for room in a batch. */
    int backlog() {
        return backlog + mailbox.size();
    }

    /** When its present turn began, or {@link #IDLE}. */
    long busySinceMs() {
        return busySinceMs;
    }

    /** Whether one turn has lasted this long, as when a handler loops or blocks. */
    boolean isBusyFor(long ms) {
        return Monotonic.nowMs() - ms > busySinceMs;
    }
}
