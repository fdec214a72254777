package dev.seamline.server;

import dev.seamline.core.store.StoreException;
import dev.seamline.server.base.time.Daemons;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.store.JdbcStore;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Only a running server can tell that commits were lost, so one that stops looks once more. */
final class LastLossCheck {
    private static final Logger LOG = LoggerFactory.getLogger(LastLossCheck.class);
    private static final int PATIENCE_MS = 3_000;
    private static final int RETRY_MS = 100;

    private LastLossCheck() {}

    /** As {@link JdbcStore#findLoss}, but it waits a little for a store that is away, and no longer for a frozen one. */
    static Optional<String> of(JdbcStore store) {
        long deadlineMs = Monotonic.nowMs() + PATIENCE_MS;
        ExecutorService thread = Daemons.pool("seamline-loss-check", 1, 1);
        try {
            return CompletableFuture.supplyAsync(() -> keepTrying(store, deadlineMs), thread)
                    .orTimeout(PATIENCE_MS, TimeUnit.MILLISECONDS)
                    .exceptionally(away -> {
                        LOG.warn(
                                "The store did not answer at the stop, so this server cannot tell whether it has"
                                        + " lost commits. If the database has failed over or was restored, check that yourself.");
                        return Optional.empty();
                    })
                    .join();
        } finally {
            thread.shutdown();
        }
    }

    private static Optional<String> keepTrying(JdbcStore store, long deadlineMs) {
        while (true) {
            try {
                return store.findLoss();
            } catch (StoreException e) {
                if (Monotonic.nowMs() >= deadlineMs) {
                    throw e;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(RETRY_MS));
            }
        }
    }
}
