package dev.seamline.server.base.time;

import java.lang.ref.SoftReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps our threads going whatever is thrown at them, and knows when that is of no use. A handler that fills the heap
 * makes any thread throw, at any allocation, so the way from a throw to the next turn allocates nothing unguarded.
 * It is static since the heap and the classes are the whole process's.
 */
public final class Vitals {
    private static final Logger LOG = LoggerFactory.getLogger(Vitals.class);
    private static final Throttle THROTTLE = new Throttle();

    /** The heap is full for good once it has run out for so long, with no break as long as the next. */
    private static final int HOPELESS_MS = 10_000;

    private static final int BREAK_MS = 3_000;

    /** How long a process that has failed may take to stop in good order. */
    private static final int STOP_MS = 10_000;

    /** The JVM clears it before it throws any {@link OutOfMemoryError}. */
    private static final SoftReference<Object> HEAP_LASTED = new SoftReference<>(new Object());

    /** Interned now, since a constant is made at its first use, when there would be no room. */
    private static final String STAYS_FULL =
            "The heap stays full, so give the JVM more memory or find the leak, and start the server again.".intern();

    private static volatile @Nullable String failure;
    private static volatile @Nullable String lostClass;
    private static volatile @Nullable Runnable halt;
    private static long failedAtMs;
    private static long fullSinceMs;
    private static long fullAtMs;

    static {
        // Linking takes memory too, so this way is gone once beforehand.
        note(new OutOfMemoryError());
        fullAtMs = -BREAK_MS;
        fullSinceMs = -BREAK_MS;
    }

    private Vitals() {}

    /** Runs one turn of a thread's work, and logs what it throws. Make the turn beforehand: a lambda takes memory. */
    public static void survive(Runnable turn) {
        try {
            turn.run();
        } catch (Throwable e) {
            note(e);
            try {
                String thread = Thread.currentThread().getName();
                if (THROTTLE.allows(thread)) {
                    LOG.error("A turn of {} failed, and its work goes on.", thread, e);
                }
            } catch (Throwable unlogged) {
                note(unlogged);
            }
        }
    }

    /** Hears of what has been caught and dealt with elsewhere. */
    public static synchronized void note(Throwable thrown) {
        long nowMs = Monotonic.nowMs();
        if (thrown instanceof OutOfMemoryError) {
            if (nowMs - fullAtMs >= BREAK_MS) {
                fullSinceMs = nowMs;
            }
            fullAtMs = nowMs;
        }
        Runnable last = halt;
        if (failure == null) {
            failedAtMs = nowMs;
            if (fullAtMs - fullSinceMs >= HOPELESS_MS) {
                failure = STAYS_FULL;
            }
            noteLostClass(thrown);
        } else if (last != null && nowMs - failedAtMs >= STOP_MS) {
            last.run();
        }
    }

    /** As {@link #note}, for the user's code, which may ask for too much memory as often as it likes. */
    public static void noteLostClass(Throwable thrown) {
        if (thrown instanceof NoClassDefFoundError lost && HEAP_LASTED.get() == null) {
            lostClass = lost.getMessage();
        }
    }

    /** Why the process must end, if it must. */
    public static @Nullable String failure() {
        // A soft reference that is in use is cleared for no other reason.
        var unused = HEAP_LASTED.get();
        String lost = lostClass;
        // The JVM never again tries an initializer that has thrown.
        if (failure == null && lost != null && lost.startsWith("Could not initialize")) {
            return lost + ", most likely since the heap ran out. Start the server again.";
        }
        return failure;
    }

    /** Says how to end a process that has failed, and still throws since it has no room even to stop. */
    public static void lastResort(Runnable haltProcess) {
        halt = haltProcess;
    }
}
