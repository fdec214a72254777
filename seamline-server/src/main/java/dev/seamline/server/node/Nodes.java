package dev.seamline.server.node;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.server.base.time.PeriodicTask;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** The nodes of one server. */
public final class Nodes implements AutoCloseable {
    private static final int WATCH_MS = 500;

    final NodeServices services;
    private final int count;
    final Consumer<String> fatal;
    private final List<NodeThread> threads = new CopyOnWriteArrayList<>();

    /** Bounded by the nodes, each of which has at most four calls open. */
    final ExecutorService storeThreads =
            Executors.newCachedThreadPool(new DefaultThreadFactory("seamline-store", true));

    private final PeriodicTask watchdog = new PeriodicTask(
            "seamline-watchdog",
            WATCH_MS,
            () -> {
                threads.forEach(NodeThread::reportIfStuck);
                return false;
            },
            () -> {});

    /** {@code fatal} hears why the server must stop. */
    public Nodes(NodeServices services, int count, Consumer<String> fatal) {
        this.services = services;
        this.count = count;
        this.fatal = fatal;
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

    public List<NodeStatus> statuses() {
        return threads.stream().flatMap(thread -> thread.status().stream()).toList();
    }

    public boolean areHealthy() {
        return statuses().stream().filter(NodeStatus::healthy).count() == count;
    }

    /** Whether only a restart of the process can bring a node back. */
    public boolean isAnyStuck() {
        return threads.stream().anyMatch(NodeThread::isStuck);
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
        storeThreads.shutdown();
        watchdog.close();
    }
}
