package dev.seamline.server.job.outbox;

import dev.seamline.core.store.OutboxEvent;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.base.time.Daemons;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.base.time.Throttle;
import dev.seamline.server.base.time.Vitals;
import dev.seamline.store.outbox.Claim;
import io.micrometer.core.instrument.Counter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tries under way for one target. Each target has its own threads, so a slow one holds up no other. Only the outbox's thread calls it. */
final class TargetWorker {
    private static final Logger LOG = LoggerFactory.getLogger(TargetWorker.class);
    private static final int TRIES_AT_ONCE = 32;
    private static final int IDLE_THREAD_S = 30;

    /** A try whose outcome was lost for lack of memory gives its place up in the end, as its claim does. */
    private record Try(CompletableFuture<?> reported, long lostAtMs) {}

    final String target;
    private final DeliveryAttempt attempt;
    private final int timeoutMs;
    private final Consumer<Claim.Outcome> outcomes;
    private final List<Try> underWay = new ArrayList<>();
    private final Throttle throttle = new Throttle();
    private final ThreadPoolExecutor threads;
    private final Counter succeeded;
    private final Counter failed;

    TargetWorker(
            String target, DeliveryAttempt attempt, int timeoutMs, Consumer<Claim.Outcome> outcomes, Metrics metrics) {
        this.target = target;
        this.attempt = attempt;
        this.timeoutMs = timeoutMs;
        this.outcomes = outcomes;
        // The tries under way bound the queue.
        threads = Daemons.pool("seamline-" + target, TRIES_AT_ONCE, Integer.MAX_VALUE);
        threads.setKeepAliveTime(IDLE_THREAD_S, TimeUnit.SECONDS);
        threads.allowCoreThreadTimeOut(true);
        succeeded = tries(metrics, target, "ok");
        failed = tries(metrics, target, "failed");
    }

    private static Counter tries(Metrics metrics, String target, String outcome) {
        return metrics.counter(
                "seamline.outbox.tries", "This server's tries to deliver", "target", target, "outcome", outcome);
    }

    int room() {
        long nowMs = Monotonic.nowMs();
        underWay.removeIf(one -> one.reported().isDone() || nowMs > one.lostAtMs());
        return TRIES_AT_ONCE - underWay.size();
    }

    boolean isIdle() {
        return room() == TRIES_AT_ONCE;
    }

    /** Starts a try, which has one outcome within the timeout, even if its thread never comes back. */
    void start(Claim claim) {
        OutboxEvent event = claim.event();
        if (event == null) {
            outcomes.accept(new Claim.Done(claim));
            return;
        }
        CompletableFuture<Claim.Outcome> ended = new CompletableFuture<>();
        FutureTask<Boolean> task = new FutureTask<>(() -> {
            try {
                return ended.complete(attempt.attempt(claim, event));
            } catch (Throwable e) {
                Vitals.note(e);
                return ended.completeExceptionally(e);
            }
        });
        CompletableFuture<?> reported = ended.orTimeout(timeoutMs, TimeUnit.MILLISECONDS)
                .whenComplete((outcome, failure) -> {
                    if (failure != null) {
                        task.cancel(true);
                        threads.remove(task);
                    }
                    (failure == null ? succeeded : failed).increment();
                    outcomes.accept(failure == null ? outcome : failed(claim, event, failure));
                });
        underWay.add(new Try(reported, Monotonic.nowMs() + 2L * timeoutMs));
        threads.execute(task);
    }

    private Claim.Outcome failed(Claim claim, OutboxEvent event, Throwable thrown) {
        TryFailedException failure = TryFailedException.of(thrown);
        String problem = failure.problem();
        if (!threads.isShutdown() && throttle.allows(problem)) {
            LOG.atWarn()
                    .addKeyValue("event", claim.eventId())
                    .addKeyValue("tries", claim.tries())
                    .log("A delivery to {} failed: {}.", target, problem);
        }
        return attempt.failed(claim, event, failure);
    }

    void close() {
        threads.shutdownNow();
    }
}
