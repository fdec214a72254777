package dev.seamline.testkit.sim;

import java.util.ArrayList;
import java.util.List;

/** A thread that runs one state machine: it takes events, polls when asked to, and can be frozen or killed. */
abstract class Actor {
    final Cluster cluster;
    final SimClock clock;
    private final Scheduler scheduler;
    private final List<Runnable> missed = new ArrayList<>();

    private boolean pollQueued;
    private long alarmAtMs = Long.MAX_VALUE;
    private int freezes;
    private boolean dead;

    Actor(Cluster cluster, SimClock clock) {
        this.cluster = cluster;
        this.clock = clock;
        scheduler = cluster.scheduler();
    }

    /** Polls the state machine, and returns the time on this actor's clock at which it wants the next poll. */
    abstract long poll();

    final void post(long delayMs, Runnable event) {
        scheduler.after(delayMs, () -> run(event));
    }

    private void run(Runnable event) {
        if (dead) {
            return;
        }
        if (freezes > 0) {
            missed.add(event);
        } else {
            event.run();
        }
    }

    /** Polls after the other events of this millisecond, as a real thread does after a burst. */
    final void pollSoon() {
        if (!pollQueued) {
            pollQueued = true;
            post(0, () -> {
                pollQueued = false;
                pollNow();
            });
        }
    }

    final void pollNow() {
        long deadlineMs = poll();
        if (deadlineMs == Long.MAX_VALUE) {
            return;
        }
        long atMs = scheduler.nowMs() + clock.delayMs(deadlineMs);
        if (atMs < alarmAtMs) {
            alarmAtMs = atMs;
            post(atMs - scheduler.nowMs(), () -> {
                if (alarmAtMs == atMs) {
                    alarmAtMs = Long.MAX_VALUE;
                    pollNow();
                }
            });
        }
    }

    final void freeze(long forMs) {
        freezes++;
        scheduler.after(forMs, () -> {
            if (--freezes == 0) {
                missed.forEach(event -> post(0, event));
                missed.clear();
            }
        });
    }

    final void kill() {
        dead = true;
        missed.clear();
    }
}
