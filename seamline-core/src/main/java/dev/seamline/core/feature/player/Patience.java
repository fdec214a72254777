package dev.seamline.core.feature.player;

/** How long to wait for an ack before sending again. Sending a large frame twice would only clog a slow line. */
final class Patience {
    /** The slowest line that is waited for, about 128 kbit/s. */
    private static final int CHARS_PER_MS = 16;

    private long sinceMs;
    private int largestChars;

    /** The wait starts: something is sent after a pause, or the client has come further. */
    void restart(long nowMs) {
        sinceMs = nowMs;
    }

    void sent(int chars) {
        largestChars = Math.max(largestChars, chars);
    }

    /** The client has all that was sent. */
    void settled() {
        largestChars = 0;
    }

    boolean isOver(long nowMs) {
        return largestChars <= StoredStatus.SMALL_CHARS || nowMs - sinceMs >= largestChars / CHARS_PER_MS;
    }
}
