package dev.seamline.server.job.outbox;

import dev.seamline.server.base.time.PeriodicTask;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.outbox.Retention;
import java.time.Duration;

/** Applies the retention of events, replay pages and what is set aside. Every server does, so the shortest period in a cluster counts. */
public final class RetentionJob {
    private static final long SHORTEST_PAUSE_MS = 100;
    private static final long LONGEST_PAUSE_MS = 60_000;

    private RetentionJob() {}

    public static PeriodicTask start(JdbcStore store, Duration keepEvents, Duration keepReplays) {
        Retention retention = store.retention();
        long pauseMs = Math.max(
                SHORTEST_PAUSE_MS, Math.min(LONGEST_PAUSE_MS, Math.min(keepEvents.toMillis(), keepReplays.toMillis())));
        PeriodicTask task = new PeriodicTask(
                "seamline-retention",
                pauseMs,
                () -> {
                    store.setAsideWork().clean();
                    boolean moreEvents = retention.cleanEvents(keepEvents.toMillis());
                    return retention.cleanReplays(keepReplays.toMillis()) || moreEvents;
                },
                () -> {});
        task.start();
        return task;
    }
}
