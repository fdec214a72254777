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
    /** Interned now, since a constant is made at its first use, when there would be no room. */
    public static final String STAYS_FULL =
            "The heap stays full, so give the JVM more memory or find the leak, and start the server again.".intern();

    private static final Logger LOG = LoggerFactory.getLogger(Vitals.class);
    private static final Throttle THROTTLE = new Throttle();

    /** The heap is full for good if it has run out, and a tenth of it has not been free for so long since. */
    private static final int HOPELESS_MS = 10_000;

    private static final int FREE_SHARE = 10;
    private static final long NEVER = Long.MAX_VALUE;

    /** The JVM clears it before it throws any {@link OutOfMemoryError}. */
    private static final SoftReference<Object> HEAP_LASTED = new SoftReference<>(new Object());

    private static volatile @Nullable String lostClass;
    private static long fullSinceMs = NEVER;

    static {
        // Linking takes memory too, so these ways are gone once beforehand.
        note(new OutOfMemoryError());
        var unused = fullForMs();
        fullSinceMs = NEVER;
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
        if (thrown instanceof OutOfMemoryError && fullSinceMs == NEVER) {
            fullSinceMs = Monotonic.nowMs();
        }
        if (thrown instanceof NoClassDefFoundError && HEAP_LASTED.get() == null) {
            lostClass = thrown.getMessage();
        }
    }

    private static synchronized long fullForMs() {
        Runtime jvm = Runtime.getRuntime();
        if (fullSinceMs != NEVER
                && jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() > jvm.maxMemory() / FREE_SHARE) {
            fullSinceMs = NEVER;
        }
        return fullSinceMs == NEVER ? 0 : Monotonic.nowMs() - fullSinceMs;
    }

    /** Why the process must end, if it must. Ask several times a second, or a moment with room may go unseen. */
    public static @Nullable String failure() {
        if (fullForMs() >= HOPELESS_MS) {
            return STAYS_FULL;
        }
        // Asking also keeps the reference from being cleared for its age.
        String lost = HEAP_LASTED.get() == null ? lostClass : null;
        // The JVM never again tries an initializer that has thrown.
        return lost != null && lost.startsWith("Could not initialize")
                ? lost + ", most likely since the heap ran out. Start the server again."
                : null;
    }

    /** Whether the heap has stayed so full that the process could not even stop in good order. */
    public static boolean hasNoRoomToStop() {
        return fullForMs() >= 2 * HOPELESS_MS;
    }
}
