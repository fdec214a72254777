package dev.seamline.core.port;

import dev.seamline.api.EntityId;
import dev.seamline.api.InvalidValueException;
import dev.seamline.core.model.Operation;
import dev.seamline.core.store.StoreException;
import dev.seamline.protocol.View;
import org.jspecify.annotations.Nullable;

/** Hears what the core does, for logs, counts and the simulator. It must not call back into the core. */
public interface Observer {
    /** The core took a branch worth counting, for an entity if there is one. */
    default void reached(Branch branch, @Nullable EntityId entity) {}

    /**
     * Game code threw, a record could not be read, or work met a limit, in which case the cause is a {@link
     * dev.seamline.core.config.LimitExceeded}. {@code what} names the handler or the work.
     */
    default void failed(EntityId entity, String what, Throwable cause) {}

    /** A handler threw or met a limit. Unless this is overridden, {@link #failed} hears of it. */
    default void threw(EntityId entity, Operation operation, Throwable cause) {
        failed(entity, operation.name(), cause);
    }

    /** As much of an exception's message as may be stored with a failed timer. */
    default @Nullable String messageOf(Throwable cause) {
        return cause.getMessage();
    }

    /** A handler was rejected for a value that a client sent. That is no failure. */
    default void refusedValue(EntityId entity, Operation operation, InvalidValueException cause) {}

    /** This node has handed an entity to another. */
    default void handedOff(Handoff handoff) {}

    /** A player is sent a snapshot of this view. */
    default void showed(EntityId player, long epoch, View view) {}

    /** A store call failed, and will be tried again. */
    default void storeFailed(StoreException cause) {}
}
