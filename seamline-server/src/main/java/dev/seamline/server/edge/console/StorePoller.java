package dev.seamline.server.edge.console;

import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.feature.audit.AuditReport;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.StoreException;
import dev.seamline.server.base.time.CachedRead;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.store.JdbcStore;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads the store for pages, on threads of its own: who owns each cell, and what an audit finds. */
public final class StorePoller implements AutoCloseable {
    /** An audit keeps a little of each of these rows in memory, which it shares with the game here. */
    static final long MAX_AUDITED_ROWS = 250_000;

    static final long MAX_AUDITED_LEDGER_ROWS = 5_000_000;

    private static final int SURVEY_PAUSE_MS = 200;
    private static final int LONGEST_SURVEY_PAUSE_MS = 2_000;
    private static final int AUDIT_PAUSE_MS = 2_000;

    /** No node has this ID, and a survey asks for one. */
    private static final NodeId NOBODY = new NodeId(Long.MAX_VALUE);

    /**
     * One audit.
     *
     * @param report null if it gave none
     * @param problem why it gave none
     */
    public record Audited(
            long atMs,
            long tookMs,
            @Nullable AuditReport report,
            @Nullable String problem) {}

    /** Bounded by the readings, each of which has one read open at most. */
    private final ExecutorService threads =
            Executors.newCachedThreadPool(new DefaultThreadFactory("seamline-store-poller", /* daemon= */ true));

    private final CachedRead<ClusterScan> survey;
    private final CachedRead<Audited> audit;

    public StorePoller(JdbcStore store) {
        survey = reading(SURVEY_PAUSE_MS, LONGEST_SURVEY_PAUSE_MS, () -> store.survey(NOBODY, 1));
        audit = reading(AUDIT_PAUSE_MS, Long.MAX_VALUE, () -> runAudit(store));
    }

    public CachedRead<ClusterScan> survey() {
        return survey;
    }

    public CachedRead<Audited> audit() {
        return audit;
    }

    /** {@code read} may block. */
    <T> CachedRead<T> reading(long leastPauseMs, long longestPauseMs, Supplier<T> read) {
        return new CachedRead<>(leastPauseMs, longestPauseMs, () -> {
            try {
                return CompletableFuture.supplyAsync(read, threads);
            } catch (RejectedExecutionException e) {
                return CompletableFuture.failedFuture(new StoreException("The server is stopping.", e));
            }
        });
    }

    private static Audited runAudit(JdbcStore store) {
        long startMs = Monotonic.nowMs();
        AuditReport report = null;
        String problem = null;
        try {
            if (store.inspector().isLargerThan(MAX_AUDITED_LEDGER_ROWS, MAX_AUDITED_ROWS)) {
                problem = "The store is too large to audit inside a server, so run the audit command on it.";
            } else {
                report = Audit.of(store);
            }
        } catch (StoreException e) {
            problem = e.getMessage();
        }
        return new Audited(System.currentTimeMillis(), Monotonic.nowMs() - startMs, report, problem);
    }

    @Override
    public void close() {
        threads.shutdownNow();
    }
}
