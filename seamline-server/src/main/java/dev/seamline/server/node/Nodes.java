package dev.seamline.server.node;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.node.Watchdog;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.base.time.PeriodicTask;
import dev.seamline.server.base.time.Vitals;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The nodes of one server. */
public final class Nodes implements AutoCloseable {
    /** Each may use a whole processor, and keeps its node's entities in memory. */
    private static final int MAX_STUCK_THREADS = 4;

    /** How long a thread may take to end once it has been interrupted. */
    private static final int UNWIND_MS = 1_000;

    final NodeServices services;
    private final int count;
    private final Consumer<String> fatal;
    private final List<NodeThread> threads = new CopyOnWriteArrayList<>();

    /** Bounded by the nodes, each of which has at most four calls open. */
    final ExecutorService storeThreads =
            Executors.newCachedThreadPool(new DefaultThreadFactory("seamline-store", true));

    private final PeriodicTask watchdog =
            new PeriodicTask("seamline-watchdog", Watchdog.SAMPLE_MS, this::watch, () -> {});

    /** The threads of nodes that were given up, and since when, for as long as they live. */
    private final Map<Thread, Long> stuckSinceMs = new ConcurrentHashMap<>();

    private volatile boolean failed;
    private volatile boolean sound = true;

    /** {@code fatal} hears why the server must stop. */
    public Nodes(NodeServices services, int count, Consumer<String> fatal) {
        this.services = services;
        this.count = count;
        this.fatal = fatal;
        services.metrics()
                .gauge("seamline.stuck.threads", "Threads that live on after their nodes", stuckSinceMs::size);
    }

    /**
     * Joins them all before any runs, so that the world is shared out once.
     *
     * @param admit is given the first one's ID in between; if it throws, they leave again
     */
    public void start(JoinRequest joinRequest, Consumer<NodeId> admit) {
        List<Joined> joined = new ArrayList<>();
        try {
            while (joined.size() < count) {
                joined.add(services.store().join(joinRequest));
            }
            admit.accept(joined.get(0).node());
        } catch (RuntimeException e) {
            joined.forEach(one -> services.store().evict(one.node(), one.node(), 0));
            throw e;
        }
        joined.forEach(first -> threads.add(new NodeThread(this, threads.size(), first, joinRequest)));
        threads.stream().map(NodeThread::start).toList().forEach(CompletableFuture::join);
        watchdog.start();
    }

    private boolean watch() {
        String failure = Vitals.failure();
        if (failure != null) {
            fail(failure);
        }
        threads.forEach(NodeThread::watch);
        stuckSinceMs.keySet().removeIf(thread -> !thread.isAlive());
        long nowMs = Monotonic.nowMs();
        long stuck = stuckSinceMs.values().stream()
                .filter(sinceMs -> nowMs - sinceMs > UNWIND_MS)
                .count();
        if (stuck >= MAX_STUCK_THREADS) {
            retire(stuck
                    + " threads are stuck, and only an exit ends them. The log says where. Start the server again.");
        }
        return false;
    }

    /** Takes note of a thread whose node has been given up. */
    void leftBehind(Thread thread, boolean exits) {
        stuckSinceMs.put(thread, Monotonic.nowMs());
        if (exits) {
            retire("A handler called System.exit, and is set aside. The log names it. Start the server again.");
        }
    }

    /** Has the server stop at once. */
    public void fail(String reason) {
        sound = false;
        retire(reason);
    }

    /** Has the server drain, and then stop with a failure. */
    private void retire(String reason) {
        failed = true;
        fatal.accept(reason);
    }

    /** Whether the server is stopping with a failure. */
    public boolean haveFailed() {
        return failed;
    }

    /** False after a failure that leaves no way to hand off or store the entities. */
    public boolean canDrain() {
        return sound;
    }

    public List<NodeStatus> statuses() {
        return threads.stream().flatMap(thread -> thread.status().stream()).toList();
    }

    public boolean areHealthy() {
        return statuses().stream().filter(NodeStatus::healthy).count() == count;
    }

    /** Returns whether such a node was running. */
    public boolean crash(long id, long downMs) {
        return threads.stream().anyMatch(thread -> thread.crash(id, downMs));
    }

    /** Another server's port refuses connections. */
    public void serverGone(long server) {
        threads.forEach(thread -> thread.post(node -> node.serverGone(server)));
    }

    /** Hands off or stores every entity. Returns whether that was done in time. */
    public boolean drain(long withinMs) {
        return CompletableFuture.allOf(threads.stream().map(NodeThread::drain).toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> true)
                .completeOnTimeout(false, withinMs, TimeUnit.MILLISECONDS)
                .join();
    }

    @Override
    public void close() {
        threads.forEach(NodeThread::abandon);
        watchdog.close();
        storeThreads.shutdown();
    }
}
