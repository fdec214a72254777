package dev.seamline.core.engine.handler;

import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.Timer;
import java.util.Set;

/**
 * Runs the hook of a cell or a match that was loaded without its ephemeral entities. The hook waits as a timer, so it takes
 * its turn, follows a handoff, and is kept if it fails, as timers do.
 */
public final class LostEphemerals {
    /** Before every other timer. */
    private static final long DUE_MS = 0;

    private final HandlerRunner runner;
    private final Pipeline pipeline;

    LostEphemerals(HandlerRunner runner, Pipeline pipeline) {
        this.runner = runner;
        this.pipeline = pipeline;
    }

    /** A resident has started to run here, and has not yet been brought to life. */
    public void activated(Resident keeper) {
        if (!keeper.hasLossHook() || !keeper.isPresent()) {
            return;
        }
        RuntimeData runtime = keeper.runtime;
        if (keeper.ephemerals != null) {
            // A crash must not find the handoff's row, which would bring back these and hide the loss of later ones.
            pipeline.open().join(keeper);
        } else if (runtime.timers.all().stream().noneMatch(timer -> timer.body().equals(Timer.SPAWN))) {
            // A spawn handler that has yet to run has made none, and will make them itself.
            runtime.timers = runtime.timers
                    .withoutTypes(Set.of(Timer.EPHEMERALS_LOST.type()))
                    .with(new Timer(++runtime.lastTimer, DUE_MS, Timer.EPHEMERALS_LOST, null, null));
        }
    }

    /** Runs the hook now if it waits, since another handler is about to act on a state that counts on the lost ones. */
    void runFirst(Resident keeper) {
        RuntimeData runtime = keeper.runtime;
        Timer timer = runtime.timers.first();
        // If this hook is what killed the process, it was the other handler that has been set aside for it.
        if (timer == null
                || timer.dueMs() != DUE_MS
                || !timer.body().equals(Timer.EPHEMERALS_LOST)
                || runner.setAside().names(keeper.id)) {
            return;
        }
        runtime.timers = runtime.timers.without(timer);
        String failure = run(keeper, timer, /* inboxRead= */ true).failure();
        if (failure != null) {
            runtime.timers = runtime.timers.with(timer.failed(failure, runner.env.self(), runner.env.nowMs()));
        }
        pipeline.open().join(keeper);
    }

    /** Runs the hook of a timer that has been taken from the queue, if the build has one and the play is not over. */
    public Verdict run(Resident keeper, Timer timer, boolean inboxRead) {
        var handler = keeper.kind.handler(Trigger.EPHEMERALS_LOST, keeper.kind.state());
        Operation operation = new Operation(
                Trigger.EPHEMERALS_LOST, keeper.kind.name(), () -> OperationId.TIMER.of(keeper.id, timer.number()));
        return runner.attempt(keeper, operation, inboxRead, transaction -> {
            if (handler != null && keeper.isPresent()) {
                transaction.call(handler);
            }
        });
    }
}
