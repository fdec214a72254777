package dev.seamline.core.feature.message;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.Timer;
import dev.seamline.core.state.TimerQueue;
import tools.jackson.core.JacksonException;

/**
 * Fires timers. A timer leaves its entity's row in the batch that holds its effect, so it fires once. One whose handler
 * fails stays there, with the reason and a later time.
 */
public final class Timers extends Feature {

    private final KeptReplies keptReplies;

    public Timers(Engine engine) {
        super(engine);
        keptReplies = new KeptReplies(engine);
    }

    /** Returns when the next timer is due. */
    public long fire(Resident resident, long nowMs) {
        // An ephemeral entity has no inbox to wait for.
        fire(resident, nowMs, resident.home != null);
        return resident.runtime.timers.firstDueMs();
    }

    private void fire(Resident resident, long nowMs, boolean inboxRead) {
        RuntimeData runtime = resident.runtime;
        // A timer that a handler sets now waits for the next tick, even with no delay.
        long lastTimer = runtime.lastTimer;
        while (resident.runsHandlers() && !runtime.timers.isEmpty()) {
            Timer timer = requireNonNull(runtime.timers.first());
            if (timer.dueMs() > nowMs || timer.number() > lastTimer) {
                return;
            }
            if (!slices.hasTurn(resident, Trigger.TIMER)) {
                slices.await(resident, Trigger.TIMER, () -> fire(resident, env.nowMs()));
                return;
            }
            if (!attempt(resident, timer, nowMs, inboxRead)) {
                return;
            }
        }
    }

    /** Tries a failed timer now. The entity's inbox must have been read. */
    public void retry(Resident resident, Timer timer) {
        attempt(resident, timer, env.nowMs(), /* inboxRead= */ true);
    }

    /** Returns false, having changed nothing, if the timer must wait for a handoff or for the inbox. */
    private boolean attempt(Resident resident, Timer timer, long nowMs, boolean inboxRead) {
        RuntimeData runtime = resident.runtime;
        TimerQueue timers = runtime.timers;
        TimerQueue rest = timers.without(timer);
        runtime.timers = rest;
        Verdict verdict = timer.body().equals(Timer.SPAWN)
                ? runner.spawnAgain(resident, inboxRead)
                : run(resident, timer, nowMs, inboxRead);
        if (verdict instanceof Verdict.Deferred deferred) {
            runtime.timers = timers;
            // An inbox that waits for its turn is asked for again at the next tick.
            if (deferred.reason() instanceof Verdict.Unread unread && !slices.holdsInbox(resident)) {
                unread.read(
                        pipeline.open(),
                        resident,
                        slices.finishing(
                                resident, Trigger.TIMER, found -> fire(resident, nowMs, found.emptiedInbox(resident))));
            }
            return false;
        }
        if (verdict.failure() != null) {
            runtime.timers = rest.with(timer.failed(verdict.failure(), env.self(), env.nowMs()));
        }
        if (resident.home == null) {
            pipeline.open().join(resident);
        }
        return true;
    }

    private Verdict run(Resident resident, Timer timer, long nowMs, boolean inboxRead) {
        if (timer.body().equals(Timer.EPHEMERALS_LOST)) {
            return runner.lostEphemerals().run(resident, timer, inboxRead);
        } else if (timer.keepsReply()) {
            return keptReplies.run(resident, timer, inboxRead);
        }
        Operation operation = new Operation(
                Trigger.TIMER, timer.body().type(), () -> OperationId.TIMER.of(resident.id, timer.number()));
        if (timer.repeats()) {
            // The next round is there before the handler runs, so that a rejection leaves it and a cancel finds it.
            RuntimeData runtime = resident.runtime;
            try {
                // A schedule's round must not be followed by another in the period that its handler sees.
                long fromMs = timer.schedule() == null ? nowMs : env.nowMs();
                runtime.timers = runtime.timers.with(timer.nextRound(++runtime.lastTimer, fromMs));
            } catch (JacksonException e) {
                return runner.attempt(resident, operation, inboxRead, transaction -> {
                    throw new IllegalStateException("Its schedule cannot be read. " + RecordCodec.reason(e), e);
                });
            }
        }
        return runner.attempt(resident, operation, inboxRead, transaction -> {
            if (timer.failure() != null) {
                transaction.retryingTimer();
            }
            transaction.call(HandlerCall.stored(env.rules(), resident.kind, Trigger.TIMER, timer.body()));
        });
    }
}
