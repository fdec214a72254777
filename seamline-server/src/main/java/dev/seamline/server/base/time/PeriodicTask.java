package dev.seamline.server.base.time;

import dev.seamline.core.store.StoreException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A thread that takes turn after turn at some work, and outlasts its failures. */
public final class PeriodicTask implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(PeriodicTask.class);

    /** The least time between turns, which leaves the store to the commits and lets work gather. */
    private static final int REST_MS = 10;

    /** A store that has frozen must not hold up a stop. */
    private static final int STOP_MS = 3_000;

    private final Thread thread;
    private final long pauseMs;
    private final BooleanSupplier turn;
    private final Runnable lastTurn;
    private final Semaphore woken = new Semaphore(0);
    private final Throttle throttle = new Throttle();
    private volatile boolean closing;

    /** {@code turn} returns whether it has more to do; if not, the next comes after the pause or a {@link #wake}. */
    public PeriodicTask(String name, long pauseMs, BooleanSupplier turn, Runnable lastTurn) {
        this.pauseMs = pauseMs;
        this.turn = turn;
        this.lastTurn = lastTurn;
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
        try {
            while (!closing) {
                if (guarded(turn) || woken.tryAcquire(pauseMs, TimeUnit.MILLISECONDS)) {
                    Thread.sleep(REST_MS);
                    woken.drainPermits();
                }
            }
            guarded(() -> {
                lastTurn.run();
                return false;
            });
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private boolean guarded(BooleanSupplier work) {
        try {
            return work.getAsBoolean();
        } catch (StoreException e) {
            if (throttle.allows("store")) {
                LOG.warn("{} is held up. {}", thread.getName(), e.getMessage());
            }
        } catch (RuntimeException e) {
            if (throttle.allows("bug")) {
                LOG.error("A turn of {} failed.", thread.getName(), e);
            }
        }
        return false;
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
