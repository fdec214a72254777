package dev.seamline.server.base.time;

import java.util.HashMap;
import java.util.Map;

/** Lets each kind of warning through once in a while, so that a fault that repeats cannot flood the log. */
public final class Throttle {
    private static final int PERIOD_MS = 5_000;
    private static final int MAX_KINDS = 1_000;

    private final Map<String, Long> quietUntilMs = new HashMap<>();

    public synchronized boolean allows(String kind) {
        long nowMs = Monotonic.nowMs();
        if (quietUntilMs.size() >= MAX_KINDS) {
            quietUntilMs.values().removeIf(untilMs -> untilMs <= nowMs);
        }
        if (quietUntilMs.size() >= MAX_KINDS || nowMs < quietUntilMs.getOrDefault(kind, Long.MIN_VALUE)) {
            return false;
        }
        quietUntilMs.put(kind, nowMs + PERIOD_MS);
        return true;
    }
}
