package dev.seamline.core.feature.world;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Entity;
import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the game's hook for the first start, once in a store's life. It runs as an entity that gets its state in the hook's
 * own transaction, and in no other way. So the one writer of that row settles every race, and a hook that failed or that a
 * crash took back has left nothing. Each node loads the entity once, to see whether it has a state.
 */
public final class FirstStart extends Feature {
    private static final EntityId ID = EntityId.of(EntityId.LOST_AND_FOUND.kind(), "first-start");
    private static final Operation OPERATION =
            new Operation(Trigger.FIRST_START, ID.kind(), () -> OperationId.SPAWN.of(ID));
    private static final long FIRST_RETRY_MS = 1_000;
    private static final long LONGEST_RETRY_MS = 60_000;

    /** Null if there is nothing left to do. */
    private @Nullable Consumer<Entity<?>> hook;

    private long nextTryMs;
    private long retryMs = FIRST_RETRY_MS;

    public FirstStart(Engine engine) {
        super(engine);
        hook = env.rules().firstStart();
    }

    public void tick(long nowMs) {
        if (hook != null && nowMs >= nextTryMs && !membership.isDraining()) {
            nextTryMs = nowMs + env.limit(Limit.SURVEY_MS);
            owners.findOrClaim(ID, otherNode -> {}, found -> run());
        }
    }

    private void run() {
        Resident resident = residents.running(ID);
        Consumer<Entity<?>> handler = hook;
        if (resident == null || handler == null) {
            return;
        }
        if (resident.state == null && !slices.hasTurn(resident, Trigger.TIMER)) {
            slices.await(resident, Trigger.TIMER, this::run);
        } else if (resident.state != null || attempt(resident, handler)) {
            hook = null;
            // It goes dormant at once, so that the next node can look.
            resident.activity.busyMs = 0;
        } else {
            nextTryMs = env.nowMs() + retryMs;
            retryMs = Math.min(LONGEST_RETRY_MS, 2 * retryMs);
        }
    }

    @SuppressWarnings("unchecked") // The state is the kind's own.
    private boolean attempt(Resident resident, Consumer<Entity<?>> handler) {
        Verdict verdict = runner.run(resident, OPERATION, transaction -> {
            ((Entity<Record>) transaction.context())
                    .set(requireNonNull(resident.kind.initial()).apply(ID));
            transaction.call((entity, none, delivery) -> handler.accept(entity));
        });
        if (!verdict.applied() && verdict.failure() == null) {
            // Nobody else would hear of a rejection.
            env.failed(
                    ID,
                    OPERATION.name(),
                    new IllegalStateException(
                            "onFirstStart was rejected, and will be tried again: " + verdict.detail()));
        }
        return verdict.applied();
    }
}
