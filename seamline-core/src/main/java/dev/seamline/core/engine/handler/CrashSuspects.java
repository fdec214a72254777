package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.store.Incidents;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the entity that kills process after process, which can store nothing as it dies.
 *
 * <p>For a while after a second crash, the first work of each kind that a newly loaded entity has waits until the node's
 * row names it as a suspect. If the process dies then, only those are suspects next time, and run in smaller groups.
 * One that is alone at two crashes in a row, and was a suspect at the one before, is the culprit. Fewer would blame
 * whoever happened to be named when a machine failed.
 */
final class CrashSuspects {
    /** How long after an eviction the work that was lost with it comes again. */
    private static final int WARY_MS = 10_000;

    private static final int MAX_GROUP = 512;
    private static final int GROUPS_PER_RETRIAL = 32;

    /** The groups of a retrial are spread at random over this time, so that those of a server's nodes seldom overlap. */
    private static final int RETRIAL_MS = 1_000;

    private final Env env;
    private final Pipeline pipeline;
    private final TimeSlices slices;
    private final Map<QueuedWork, Runnable> waiting = new LinkedHashMap<>();

    /** Those of the latest crash. If it has none, all are. */
    private Set<HandlerId> suspects = Set.of();

    private long crashMs = Long.MIN_VALUE;
    private boolean trying;
    private long nextTrialMs;

    CrashSuspects(Env env, Pipeline pipeline, TimeSlices slices) {
        this.slices = slices;
        this.env = env;
        this.pipeline = pipeline;
    }

    /** Takes in the recent crashes, and returns their culprit if they show one. */
    @Nullable
    HandlerId update(List<Incidents.Crash> crashes) {
        if (crashes.size() < 2) {
            return null;
        }
        List<HandlerId> latest = crashes.get(0).suspects();
        if (crashMs != crashes.get(0).atMs() || !suspects.equals(Set.copyOf(latest))) {
            crashMs = crashes.get(0).atMs();
            suspects = Set.copyOf(latest);
            pauseTrials();
        }
        boolean proven = latest.size() == 1
                && crashes.size() > 2
                && crashes.get(1).suspects().equals(latest)
                && crashes.get(2).suspects().containsAll(latest);
        return proven && isWary() ? latest.get(0) : null;
    }

    private boolean isWary() {
        return crashMs != Long.MIN_VALUE && env.nowMs() < crashMs + WARY_MS;
    }

    /** Whether the work must wait for a trial. */
    boolean holdsBack(Resident resident, Trigger queue) {
        // Clocks differ a little, and a server's nodes are not all evicted at once.
        return isWary()
                && queue != Trigger.VIEW
                && resident.activity.loadedMs > crashMs - WARY_MS
                && !resident.activity.hasBeenTried(queue)
                && (suspects.isEmpty() || suspects.contains(HandlerId.anyOf(resident.id, queue)));
    }

    void add(QueuedWork work, Runnable resume) {
        waiting.putIfAbsent(work, resume);
    }

    boolean holds(QueuedWork work) {
        return waiting.containsKey(work);
    }

    /** Names the next group in the open batch, if it is time. Once that has committed, the group runs for a slice. */
    void poll() {
        if (trying || waiting.isEmpty() || env.clock().monotonicMs() < nextTrialMs) {
            return;
        }
        int size = suspects.isEmpty() || !isWary() ? MAX_GROUP : Math.max(1, suspects.size() / GROUPS_PER_RETRIAL);
        List<QueuedWork> group = waiting.keySet().stream().limit(size).toList();
        trying = true;
        env.reached(Branch.SUSPECTS_NAMED, null);
        pipeline.suspects(group.stream()
                .map(work -> HandlerId.anyOf(work.resident().id, work.queue()))
                .toList());
        pipeline.open().afterCommit(named -> {
            long slice = slices.slice(TimeSlices.SLICE_MS);
            for (int i = 0; i < group.size() && !slices.isOver(slice); i++) {
                QueuedWork work = group.get(i);
                work.resident().activity.tried(work.queue());
                requireNonNull(waiting.remove(work)).run();
            }
            // The names stay for one more batch, since work that reads the store first runs only after that.
            pipeline.open().afterCommit(read -> end());
        });
    }

    private void end() {
        trying = false;
        pipeline.suspects(List.of());
        pauseTrials();
    }

    private void pauseTrials() {
        int groups = Math.min(GROUPS_PER_RETRIAL, suspects.size());
        nextTrialMs = env.clock().monotonicMs()
                + (groups < 2 || !isWary() ? 0 : env.random().nextInt(RETRIAL_MS / groups));
    }
}
