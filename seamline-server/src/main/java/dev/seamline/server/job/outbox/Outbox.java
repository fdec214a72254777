package dev.seamline.server.job.outbox;

import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.base.time.PeriodicTask;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.outbox.Claim;
import dev.seamline.store.outbox.Deliveries;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.function.LongSupplier;

/** One server's share of delivering: one thread routes, claims and records, and the workers do the waiting. */
public final class Outbox implements AutoCloseable {
    private static final int POLL_MS = 100;

    /** How long the tries under way may take at a stop. The others' leases run out. */
    private static final int LAST_TRIES_MS = 1_000;

    private final Deliveries deliveries;
    private final long leaseMs;
    private final List<TargetWorker> workers = new ArrayList<>();
    private final BlockingQueue<Claim.Outcome> ended = new LinkedBlockingQueue<>();
    private final List<Claim.Outcome> unrecorded = new ArrayList<>();
    private final OutboxRouter router;
    private final PeriodicTask task = new PeriodicTask("seamline-outbox", POLL_MS, this::turn, this::finish);
    private final LongSupplier storedRows;
    private final PollPace pace;
    private long rowsSeen;
    private boolean more;

    /** {@code storedRows} rises whenever this server may have stored an event. */
    public Outbox(
            JdbcStore store,
            OutboxRules rules,
            Function<Order, CompletableFuture<Reply>> orders,
            LongSupplier storedRows,
            Metrics metrics) {
        this.storedRows = storedRows;
        deliveries = store.deliveries();
        leaseMs = rules.leaseMs();
        pace = new PollPace(leaseMs, Monotonic.nowMs());
        Map<String, DeliveryAttempt> attempts = new TreeMap<>();
        rules.brokers()
                .forEach((name, broker) -> attempts.put(Deliveries.SINK + name, new EventAttempt(broker, rules)));
        rules.services()
                .forEach((name, service) -> attempts.put(Deliveries.SERVICE + name, new CallAttempt(service, rules)));
        router = new OutboxRouter(deliveries, List.copyOf(attempts.keySet()), leaseMs);
        attempts.put(Deliveries.REPLIES, new ReplyAttempt(orders, rules));
        attempts.forEach((target, attempt) ->
                workers.add(new TargetWorker(target, attempt, rules.timeoutMs(), this::ended, metrics)));
    }

    /** Makes this server's targets known, which must come before its first event or call. */
    public void announce() {
        router.announce();
    }

    public void start() {
        task.start();
    }

    private void ended(Claim.Outcome outcome) {
        ended.add(outcome);
        // A target that is down gets new tries only with each poll, however long its backlog.
        if (!(outcome instanceof Claim.Failed)) {
            task.wake();
        }
    }

    /** Nothing is claimed while outcomes cannot be stored, which bounds them. */
    private boolean turn() {
        long rows = storedRows.getAsLong();
        boolean busy = more || rows != rowsSeen || !ended.isEmpty() || !unrecorded.isEmpty();
        rowsSeen = rows;
        if (!pace.takeTurn(busy, Monotonic.nowMs())) {
            return false;
        }
        record();
        more = router.route();
        for (TargetWorker worker : workers) {
            int room = worker.room();
            if (room > 0 && !router.isPaused(worker.target)) {
                deliveries.claim(worker.target, room, leaseMs).forEach(worker::start);
            }
        }
        return more;
    }

    private void record() {
        ended.drainTo(unrecorded);
        if (!unrecorded.isEmpty()) {
            deliveries.record(unrecorded);
            unrecorded.clear();
        }
    }

    private void finish() {
        Monotonic.await(() -> workers.stream().allMatch(TargetWorker::isIdle), LAST_TRIES_MS);
        record();
    }

    @Override
    public void close() {
        task.close();
        workers.forEach(TargetWorker::close);
    }
}
