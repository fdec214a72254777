package dev.seamline.server.node;

import dev.seamline.core.config.Limit;
import dev.seamline.core.node.Node;
import dev.seamline.core.port.Ports;
import dev.seamline.core.port.StoreCalls;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.server.base.bus.AdmissionQueue;
import dev.seamline.server.base.bus.Mailbox;
import dev.seamline.server.base.bus.Sender;
import dev.seamline.server.base.net.ServerLimit;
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

/** One node, from its join to its stop. It runs on the thread that made it; other threads reach it by {@link #post}. */
final class NodeRun implements StoreCalls {
    private static final SecureRandom SEEDS = new SecureRandom();

    /** A flood of messages must not hold up commits and ticks. */
    private static final int MESSAGES_PER_TURN = 1_024;

    private final Thread thread = Thread.currentThread();
    private final Queue<Consumer<Node>> tasks = new ConcurrentLinkedQueue<>();
    private final Mailbox mailbox = new Mailbox(this::wake);
    private final NodeServices services;
    private final Executor storeThreads;
    private final Sender sender;
    private final NodeProbe probe;
    private final Counter busySeconds;
    private final Node node;
    private final AdmissionQueue admission;
    /** The node's clock. It is set before each piece of work, since reading the machine's for each use costs too much. */
    private long nowMs = Monotonic.nowMs();

    private volatile NodeStatus status;
    private volatile int backlog;
    private volatile long busySinceMs = Long.MAX_VALUE;

    NodeRun(Joined joined, NodeServices services, Executor storeThreads, Counter busySeconds) {
        this.services = services;
        this.busySeconds = busySeconds;
        probe = new NodeProbe(joined.node(), services);
        this.storeThreads = storeThreads;
        sender = new Sender(services.mailboxes());
        node = new Node(
                joined,
                services.rules(),
                services.limits(),
                SEEDS.nextLong(),
                new Ports(() -> nowMs, sender, this, services.observer(), probe));
        admission = new AdmissionQueue(
                node, Monotonic::nowMs, () -> services.metrics().refusals().accept(ServerLimit.WAITING_WORK));
        status = new NodeStatus(joined.node().value(), 0, true);
    }

    /** Runs until the node stops or {@code abandoned} holds, and returns why. */
    String run(BooleanSupplier abandoned) {
        services.mailboxes().add(node.id(), mailbox);
        try {
            while (!abandoned.getAsBoolean()) {
                busySinceMs = Monotonic.nowMs();
                long dueMs = turn();
                // Most turns are under a millisecond, but the right share of them straddles one.
                long busyMs = Monotonic.nowMs() - busySinceMs;
                if (busyMs > 0) {
                    busySeconds.increment(busyMs / 1_000.0);
                }
                busySinceMs = Long.MAX_VALUE;
                String reason = node.stopReason();
                if (reason != null) {
                    return reason;
                }
                // A handler or a logger that waited on a lock may have used up the wake-up.
                if (mailbox.isEmpty() && tasks.isEmpty() && !admission.isReady() && !abandoned.getAsBoolean()) {
                    LockSupport.parkNanos(Monotonic.nanosUntil(dueMs));
                }
            }
            return "The server is stopping.";
        } finally {
            services.mailboxes().remove(node.id());
        }
    }

    private void runTasks() {
        for (Consumer<Node> task = tasks.poll(); task != null; task = tasks.poll()) {
            nowMs = Monotonic.nowMs();
            task.accept(node);
        }
        // The answers of a commit leave now, and do not wait for new work or a tick.
        sender.flush();
    }

    private long turn() {
        admission.begin(this::runTasks);
        nowMs = Monotonic.nowMs();
        mailbox.drain(MESSAGES_PER_TURN, (to, message) -> admission.offer(message));
        admission.serve();
        nowMs = Monotonic.nowMs();
        long dueMs = node.poll();
        sender.flush();
        if (status.entities() != node.entities() || status.healthy() != node.isHealthy()) {
            status = new NodeStatus(status.id(), node.entities(), node.isHealthy());
        }
        int waiting = node.backlog() + admission.size();
        if (backlog != waiting) {
            backlog = waiting;
        }
        return dueMs;
    }

    @Override
    public <R> void call(Function<Store, R> call, Consumer<R> onResult, Consumer<StoreException> onFailure) {
        storeThreads.execute(() -> {
            try {
                R result = call.apply(services.store());
                post(same -> onResult.accept(result));
            } catch (RuntimeException | Error e) {
                post(same -> {
                    if (e instanceof StoreException unknown && !(e instanceof StoreRefusedException)) {
                        onFailure.accept(unknown);
                    } else {
                        throw e;
                    }
                });
            }
        });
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

    NodeProbe probe() {
        return probe;
    }

    /** Whether one turn has lasted this long, as when a handler loops or blocks. */
    boolean isBusyFor(long ms) {
        return Monotonic.nowMs() - ms > busySinceMs;
    }
}
