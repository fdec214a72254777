package dev.seamline.core.feature.message;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Delivery;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.Timer;
import dev.seamline.protocol.Json;
import tools.jackson.core.JacksonException;

/**
 * Replies whose record is of a newer build's version. The answer and the goods cannot wait for that build and cannot go
 * back, so the handler alone is kept, as a failed timer.
 */
final class KeptReplies extends Feature {
    private record Call(Trigger trigger, Stored body, Delivery delivery) {}

    KeptReplies(Engine engine) {
        super(engine);
    }

    /** Returns false if this build can read the record, or the asker has no room to keep it. */
    boolean keepIfTooNew(Resident asker, Trigger trigger, Stored body, Delivery delivery) {
        if (body.version()
                <= requireNonNull(env.rules().codecNamed(body.type())).spec().version()) {
            return false;
        }
        RuntimeData runtime = asker.runtime;
        long keptBytes = runtime.timers.failed().stream()
                .filter(Timer::keepsReply)
                .mapToLong(Timer::bytes)
                .sum();
        if (keptBytes > env.limit(Limit.TIMER_BYTES)) {
            return false;
        }
        String reason = "A reply has " + body.type() + " at version " + body.version()
                + ", so its handler waits for the newer build.";
        env.failed(asker.id, "reading a reply", new IllegalStateException(reason));
        Stored call = new Stored(Timer.KEPT_REPLY, 1, Json.write(new Call(trigger, body, delivery)));
        runtime.timers = runtime.timers.with(
                new Timer(++runtime.lastTimer, env.nowMs(), call, null, null).failed(reason, env.self(), env.nowMs()));
        asker.touch();
        if (asker.home == null) {
            pipeline.open().join(asker);
        }
        return true;
    }

    /** Runs the handler of a timer that has been taken from the queue, if this build still has one. */
    Verdict run(Resident asker, Timer timer, boolean inboxRead) {
        Call kept;
        try {
            kept = Json.LENIENT.readValue(timer.body().json(), Call.class);
        } catch (JacksonException e) {
            env.failed(asker.id, "reading a reply", e);
            return Verdict.failed(e, null);
        }
        Operation operation =
                new Operation(kept.trigger(), kept.body().type(), () -> OperationId.TIMER.of(asker.id, timer.number()));
        return runner.attempt(asker, operation, inboxRead, transaction -> {
            if (HandlerCall.exists(
                    env.rules(), asker.kind, kept.trigger(), kept.body().type())) {
                HandlerCall call = HandlerCall.stored(env.rules(), asker.kind, kept.trigger(), kept.body());
                transaction.call(call.handler(), call.argument(), kept.delivery());
            }
        });
    }
}
