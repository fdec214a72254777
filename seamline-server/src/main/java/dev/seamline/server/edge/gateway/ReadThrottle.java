package dev.seamline.server.edge.gateway;

import dev.seamline.server.base.bus.Mailbox;
import dev.seamline.server.base.time.Monotonic;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a loop's reads a moment apart while inputs stream in. Waking the thread for each input would cost more than
 * the input does, and none shows before the next tick anyway. A quiet loop never rests, nor does one that is behind.
 */
final class ReadThrottle {
    private static final int READS_APART_MS = 4;
    private static final int SPAN_MS = 100;

    /** About 200 players' worth. */
    private static final int STREAM_INPUTS_PER_SPAN = 400;

    private long spanEndsMs;
    private int inputs;
    private boolean streaming;
    private long readAgainAtMs;
    private boolean read;
    private volatile @Nullable Thread resting;

    /** A frame of inputs was read. */
    void input(long nowMs) {
        if (nowMs >= spanEndsMs) {
            streaming = inputs >= STREAM_INPUTS_PER_SPAN && nowMs < spanEndsMs + SPAN_MS;
            spanEndsMs = nowMs + SPAN_MS;
            inputs = 0;
        }
        inputs++;
        if (!read && nowMs >= readAgainAtMs) {
            read = true;
            readAgainAtMs = nowMs + READS_APART_MS;
        }
    }

    /** Blocks the loop until it should read again, or until it has mail. */
    void rest(Mailbox mailbox) {
        read = false;
        if (streaming) {
            resting = Thread.currentThread();
            if (mailbox.isEmpty()) {
                LockSupport.parkNanos(Monotonic.nanosUntil(readAgainAtMs));
            }
            resting = null;
        }
    }

    /** Any thread may call it. */
    void wake() {
        LockSupport.unpark(resting);
    }
}
