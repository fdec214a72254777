package dev.seamline.core.feature.player;

/** How long to wait for an ack before sending again. Sending much twice would only clog a slow line. */
final class Patience {
    /** The slowest line that is waited for, about 128 kbit/s. */
    private static final int CHARS_PER_MS = 16;

    /** A client can acknowledge nothing of a message before it has all of it, and frames are gathered into large ones. */
    private static final int MESSAGE_CHARS = 48 * 1024;

    private long sinceMs;

    /** The wait starts: something is sent after a pause, or the client has come further. */
    void restart(long nowMs) {
        sinceMs = nowMs;
    }

    /** {@code chars} are awaited, and {@code otherChars} may be ahead of them on the line. */
    boolean isOver(long nowMs, long chars, long otherChars) {
        long ahead = Math.min(chars, MESSAGE_CHARS) + otherChars;
        return ahead <= StoredStatus.SMALL_CHARS || nowMs - sinceMs >= ahead / CHARS_PER_MS;
    }
}
