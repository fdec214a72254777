package dev.seamline.core.node;

import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.Operation;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.SetAside;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Decides which handler to set aside, from samples of what one node is running. A shell takes them on another thread.
 * Time counts only as far as samples cover it, so a pause of the collector or a frozen process blames no handler.
 */
public final class Watchdog {
    /** How often to sample. */
    public static final int SAMPLE_MS = 100;

    /** A handler is stuck after this time, or after two thirds of a longer lease. */
    public static final int STUCK_MS = 2_000;

    /** A run is slow from this share of that time. */
    private static final int SLOW_RUNS_PER_STUCK = 4;

    private static final int SLOW_RUNS = 3;
    private static final int SLOW_WINDOW_MS = 60_000;

    /** Reading a large row takes its time, whatever the game's code does. */
    private static final int CHARS_PER_EXTRA_MS = 1_000;

    /**
     * One run of game code. Two samples show the same run if they have the very same operation.
     *
     * @param chars what it reads, if it is no handler
     */
    public record Run(EntityId entity, Operation operation, long chars) {}

    private record SlowRun(HandlerId handler, long atMs) {}

    private final Rulebook rules;
    private final long stuckMs;
    private final long leaseMs;

    /** Less than {@link #stuckMs} under a short lease, or peers would evict first and run the handler again. */
    private final long hangMs;

    private final Deque<SlowRun> slowRuns = new ArrayDeque<>();

    private @Nullable Operation watched;
    private long spentMs;
    private long sampledMs;

    public Watchdog(Rulebook rules, Limits limits) {
        this.rules = rules;
        stuckMs = stuckMs(limits);
        hangMs = Math.max(STUCK_MS / 2, 2L * limits.get(Limit.LEASE_MS) / 3);
        leaseMs = Math.max(stuckMs, limits.get(Limit.LEASE_MS));
    }

    /** How long a handler may take. */
    public static long stuckMs(Limits limits) {
        return Math.max(STUCK_MS, 2L * limits.get(Limit.LEASE_MS) / 3);
    }

    /**
     * Takes a sample, and returns what to set aside, if anything. If that is {@code STUCK}, the node must be given up.
     *
     * @param run null if no game code runs
     * @param heldMs how long the node's thread has computed or been blocked since the last sample. It leaves out any
     *     wait for a processor, and counts for at most two samples
     * @param nowMs a monotonic time
     */
    @SuppressWarnings("ReferenceEquality") // Each run has an operation of its own.
    public @Nullable SetAside sample(@Nullable Run run, long heldMs, long nowMs) {
        if (run == null || run.operation() != watched) {
            watched = run == null ? null : run.operation();
            spentMs = 0;
            sampledMs = 0;
            return null;
        }
        long extraMs = run.chars() / CHARS_PER_EXTRA_MS;
        long beforeMs = spentMs;
        sampledMs += SAMPLE_MS;
        spentMs += Math.min(heldMs, 2 * SAMPLE_MS);
        // On a crowded machine half of the time must do, or the lease would end first and the work stop the next owner.
        boolean crowdedOut = spentMs - extraMs >= stuckMs / 2 && sampledMs >= stuckMs + stuckMs / 4;
        // A row that takes a whole lease to read would stop each next owner too.
        if (crowdedOut || spentMs >= Math.min(leaseMs, hangMs + extraMs)) {
            return new SetAside(handlerOf(run), SetAside.Reason.STUCK);
        }
        long slowMs = stuckMs / SLOW_RUNS_PER_STUCK + extraMs;
        return beforeMs < slowMs && spentMs >= slowMs ? slow(handlerOf(run), nowMs) : null;
    }

    private @Nullable SetAside slow(HandlerId handler, long nowMs) {
        slowRuns.removeIf(earlier -> nowMs - earlier.atMs() > SLOW_WINDOW_MS);
        slowRuns.add(new SlowRun(handler, nowMs));
        if (slowRuns.stream().filter(run -> run.handler().equals(handler)).count() < SLOW_RUNS) {
            return null;
        }
        slowRuns.removeIf(run -> run.handler().equals(handler));
        return new SetAside(handler, SetAside.Reason.SLOW);
    }

    /** A spawn that is lost with its batch is made again under a new ID, so its kind must answer for it. */
    private HandlerId handlerOf(Run run) {
        HandlerId handler = HandlerId.of(run.entity(), run.operation());
        KindSpec kind = rules.kindNamed(handler.kind());
        boolean spawned = handler.trigger() == Trigger.SPAWN
                && !handler.rule().equals(HandlerId.LOAD)
                && kind != null
                && kind.initial() == null;
        return spawned ? handler.ofWholeKind() : handler;
    }
}
