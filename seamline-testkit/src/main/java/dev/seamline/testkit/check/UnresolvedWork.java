package dev.seamline.testkit.check;

import dev.seamline.api.EntityId;
import dev.seamline.client.PendingAction;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.RowVisitor;
import dev.seamline.core.store.Store;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds in a store what should have come to an end by now. */
public final class UnresolvedWork implements RowVisitor {
    private final List<Violation> found = new ArrayList<>();
    private final long dueByMs;
    private final Predicate<EntityRow> runs;

    private UnresolvedWork(long dueByMs, Predicate<EntityRow> runs) {
        this.dueByMs = dueByMs;
        this.runs = runs;
    }

    /**
     * Lists them.
     *
     * @param dueByMs what was due by this time, on the store's clock, must be done
     * @param runs whether the owner that a row names is running the entity
     */
    public static List<Violation> in(Store store, long dueByMs, Predicate<EntityRow> runs) {
        UnresolvedWork work = new UnresolvedWork(dueByMs, runs);
        store.scan(work);
        return work.found;
    }

    /** What a connected client has yet to get: an answer, or an event up to the last one that is stored. */
    public static Optional<Violation> ofClient(
            EntityId player, List<PendingAction> unanswered, long eventsSeen, long lastEvent) {
        if (!unanswered.isEmpty()) {
            return Optional.of(waiting(player, "the answer to " + unanswered.get(0)));
        }
        return eventsSeen < lastEvent ? Optional.of(waiting(player, "event " + lastEvent)) : Optional.empty();
    }

    public static Violation waiting(EntityId player, String wanted) {
        return new Violation(Promise.P8, player, "its client still waits for " + wanted);
    }

    @Override
    public void entity(EntityRow row) {
        if (row.owner() != null && !runs.test(row)) {
            found.add(new Violation(Promise.P8, row.id(), "its row names " + row.owner() + ", which does not run it"));
        }
        StoredRuntime runtime = StoredRuntime.of(row);
        if (runtime.timers().stream().anyMatch(timer -> timer.dueMs() <= dueByMs)) {
            found.add(new Violation(
                    Promise.P8,
                    row.id(),
                    "a timer is overdue: " + runtime.timers().get(0)));
        }
        if (runtime.match() != null
                && runtime.match().deadlineMs() > 0
                && runtime.match().deadlineMs() <= dueByMs) {
            found.add(new Violation(Promise.P8, row.id(), "it is past its time limit: " + runtime.match()));
        }
        if (runtime.expiresAtMs() > 0 && runtime.expiresAtMs() <= dueByMs) {
            found.add(new Violation(Promise.P9, row.id(), "it is over, but still has a row"));
        }
    }

    @Override
    public boolean wantsHistory() {
        return false;
    }

    @Override
    public void message(Message message) {
        if (message.wakeAtMs() <= dueByMs) {
            found.add(new Violation(Promise.P8, message.to(), "a message waits for it: " + message));
        }
    }
}
