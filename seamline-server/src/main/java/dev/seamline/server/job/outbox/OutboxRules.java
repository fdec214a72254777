package dev.seamline.server.job.outbox;

import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Where this server delivers, and how patiently.
 *
 * @param brokers webhooks too, by name
 * @param replyBytes the most that a service's reply may take as a message
 */
public record OutboxRules(
        Map<String, EventSink> brokers,
        Map<String, CallTarget> services,
        int timeoutMs,
        int retryMs,
        int eventTries,
        int callTries,
        int replyBytes) {
    static final long LONGEST_WAIT_MS = 3_600_000;

    /** Covers a try and the storing of its outcome. */
    long leaseMs() {
        return 2L * timeoutMs;
    }

    /** Doubles with each try, less up to a quarter, so that what failed together does not return together. */
    long waitMs(long tries) {
        long fullMs = Math.min(LONGEST_WAIT_MS, (long) retryMs << Math.min(tries - 1, Integer.SIZE - 1));
        return fullMs - ThreadLocalRandom.current().nextLong(fullMs / 4 + 1);
    }
}
