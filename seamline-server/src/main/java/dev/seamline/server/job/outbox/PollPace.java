package dev.seamline.server.job.outbox;

/** Says when the outbox is worth a look. A server that is idle has only others' leftovers to find, so it looks less often. */
final class PollPace {
    private static final int IDLE_AFTER_MS = 5_000;
    private static final int IDLE_POLL_MS = 1_000;

    private final long idlePollMs;
    private long busyMs;
    private long lookedMs;

    PollPace(long leaseMs, long nowMs) {
        // Other servers take this one's targets for gone unless it names them in time.
        idlePollMs = Math.min(IDLE_POLL_MS, leaseMs / 2);
        busyMs = nowMs;
    }

    /** Whether to look now. {@code busy} says that the server has stored, routed or delivered something since the last call. */
    boolean takeTurn(boolean busy, long nowMs) {
        if (busy) {
            busyMs = nowMs;
        }
        if (nowMs - busyMs > IDLE_AFTER_MS && nowMs - lookedMs < idlePollMs) {
            return false;
        }
        lookedMs = nowMs;
        return true;
    }
}
