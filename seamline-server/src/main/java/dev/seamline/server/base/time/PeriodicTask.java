package dev.seamline.server.base.time;

import dev.seamline.core.store.StoreException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that takes turn after turn at some work, and outlasts whatever that throws. */
public final class PeriodicTask implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PeriodicTask.class);

    /** The least time between turns, which leaves the store to the commits and lets work gather. */
    private static final int REST_MS = 10;

    /** A store that has frozen must not hold up a stop. */
    private static final int STOP_MS = 3_000;

    private final Thread thread;
    private final long pauseMs;
    private final Runnable turn;
    private final Runnable pause = this::pause;
    private final Runnable lastTurn;
    private final Semaphore woken = new Semaphore(0);
    private final Throttle throttle = new Throttle();
    private volatile boolean closing;
    private boolean more;

    /** {@code turn} returns whether it has more to do; if not, the next comes after the pause or a {@link #wake}. */
    public PeriodicTask(String name, long pauseMs, BooleanSupplier turn, Runnable lastTurn) {
        this.pauseMs = pauseMs;
        this.turn = () -> unlessStoreFails(() -> more = turn.getAsBoolean());
        this.lastTurn = () -> unlessStoreFails(lastTurn);
        thread = new Thread(this::run, name);
        thread.setDaemon(true);
    }

    public void start() {
        thread.start();
    }

    public void wake() {
        woken.release();
    }

    private void run() {
        while (!closing) {
            more = false;
            Vitals.survive(turn);
            Vitals.survive(pause);
        }
        Vitals.survive(lastTurn);
    }

    private void pause() {
        try {
            if (more || woken.tryAcquire(pauseMs, TimeUnit.MILLISECONDS)) {
                Thread.sleep(REST_MS);
                woken.drainPermits();
            }
        } catch (InterruptedException notOurs) {
            // Only closing ends the thread.
        }
    }

    private void unlessStoreFails(Runnable work) {
        try {
            work.run();
        } catch (StoreException e) {
            if (throttle.allows("store")) {
                LOG.warn("{} is held up. {}", thread.getName(), e.getMessage());
            }
        }
    }

    @Override
    public void close() {
        closing = true;
        wake();
        try {
            thread.join(STOP_MS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
