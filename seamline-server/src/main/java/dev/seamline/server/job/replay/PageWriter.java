package dev.seamline.server.job.replay;

import dev.seamline.core.state.ReplayPage;
import dev.seamline.core.state.ReplayStep;
import dev.seamline.protocol.Json;
import dev.seamline.server.base.time.PeriodicTask;
import dev.seamline.server.base.time.Throttle;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.query.ReplayPages;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes pages from the nodes' threads without ever blocking them, and stores them in transactions of its own. */
public final class PageWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PageWriter.class);
    private static final int QUEUE_BYTES = 32 << 20;
    private static final int WRITE_BYTES = 1 << 20;
    private static final int PAUSE_MS = 200;

    /** About what a step takes apart from its record. */
    private static final int STEP_BYTES = 256;

    private final Consumer<List<ReplayPages.Row>> store;
    private final Queue<ReplayPage> queue = new ConcurrentLinkedQueue<>();
    private final Semaphore roomBytes;
    private final List<ReplayPages.Row> unwritten = new ArrayList<>();
    private final LongAdder dropped = new LongAdder();
    private final Throttle throttle = new Throttle();
    private final PeriodicTask task = new PeriodicTask("seamline-replay", PAUSE_MS, this::write, this::writeAll);

    public PageWriter(JdbcStore store) {
        this(store.replayPages()::add, QUEUE_BYTES);
    }

    PageWriter(Consumer<List<ReplayPages.Row>> store, int queueBytes) {
        this.store = store;
        roomBytes = new Semaphore(queueBytes);
        task.start();
    }

    /** Queues the page, or drops it if the queue is full. */
    public void offer(ReplayPage page) {
        if (roomBytes.tryAcquire(bytesOf(page))) {
            queue.add(page);
            return;
        }
        dropped.increment();
        if (throttle.allows("full")) {
            LOG.warn(
                    "The queue of replay pages is full. {} have been dropped, and their matches cannot be replayed in full.",
                    dropped.sum());
        }
    }

    /** The pages that a full queue has cost. */
    public long dropped() {
        return dropped.sum();
    }

    private static int bytesOf(ReplayPage page) {
        int bytes = page.state().json().length();
        for (ReplayStep step : page.steps()) {
            bytes += STEP_BYTES
                    + (step.record() == null ? 0 : step.record().json().length());
        }
        return bytes;
    }

    /** What the store did not take is tried again before anything more leaves the queue. */
    private boolean write() {
        if (unwritten.isEmpty()) {
            take();
        }
        if (!unwritten.isEmpty()) {
            store.accept(List.copyOf(unwritten));
            unwritten.clear();
        }
        return !queue.isEmpty();
    }

    private void take() {
        int bytes = 0;
        while (bytes < WRITE_BYTES && !queue.isEmpty()) {
            ReplayPage page = queue.remove();
            roomBytes.release(bytesOf(page));
            String json = Json.LENIENT.writeValueAsString(page);
            unwritten.add(new ReplayPages.Row(page.match(), page.epoch(), page.stepsBefore(), json));
            bytes += json.length();
        }
    }

    private void writeAll() {
        boolean more = true;
        while (more) {
            more = write();
        }
    }

    @Override
    public void close() {
        task.close();
        if (!queue.isEmpty()) {
            LOG.warn("{} replay pages were not stored before the stop.", queue.size());
        }
    }
}
