package dev.seamline.server.edge.http;

import dev.seamline.server.base.time.Daemons;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.function.Supplier;

/** A few threads that may block on the store, behind a bounded queue. */
final class Workers implements AutoCloseable {
    private final ThreadPoolExecutor pool;

    Workers(String name, int threads, int waiting) {
        pool = Daemons.pool(name, threads, waiting);
    }

    <T> CompletableFuture<T> run(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, pool);
        } catch (RejectedExecutionException e) {
            return CompletableFuture.failedFuture(
                    new Problem(503, "Too many calls wait for the store, so send the same call again."));
        }
    }

    /** The calls that still wait lose their sockets with the server. */
    @Override
    public void close() {
        pool.shutdownNow();
    }
}
