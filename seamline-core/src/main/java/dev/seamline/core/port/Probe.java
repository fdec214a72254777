package dev.seamline.core.port;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Operation;
import dev.seamline.core.store.Batch;
import dev.seamline.protocol.Outcome;
import org.jspecify.annotations.Nullable;

/** Times, traces and watches one node, on its thread. It must not call back into the core. */
public interface Probe {
    /** Measures nothing. */
    Probe NONE = new Probe() {};

    /** A fine clock with any origin, which runs on during a piece of work. Slices of time go by it. */
    default long clockNs() {
        return 0;
    }

    /** A handler is about to run. {@link #left} follows, however it ends, and before any other starts. */
    default void entered(EntityId entity, Operation operation) {}

    /** The handler itself is called now, with its record if it takes one. The simulator makes it take time here. */
    default void calling(@Nullable Record argument) {}

    default void left(long tookNs) {}

    /**
     * So many characters are about to be read as the game's records, which runs its constructors and upgrades. {@link
     * #decoded} follows, however that ends.
     */
    default void decoding(EntityId entity, Operation operation, long chars) {}

    default void decoded() {}

    /** Whether the node has been given up for stuck. A handler that still calls into it is then stopped. */
    default boolean isGivenUp() {
        return false;
    }

    /** An entity has used up one slice of time after another. The handler is the one that ran last. */
    default void busy(EntityId entity, Operation operation, long tookNs) {}

    /** This node has stored that a handler is set aside, since process after process died while it ran. */
    default void convicted(HandlerId handler) {}

    /** Every entity has had a tick. That includes the wait for a commit, if the batch filled up on the way. */
    default void ticked(long tookNs) {}

    /** The open batch has left for the store. */
    default void sealed() {}

    /** The batch that was sealed last is stored, after however many tries. */
    default void committed(Batch batch, long tookNs) {}

    /** An answer has joined the open batch. {@code repeat} says that its ID was answered before. */
    default void answered(EntityId player, long session, long sequence, Outcome outcome, boolean repeat) {}

    /** A handoff has taken a step, at its source or at its target. */
    default void handoffStep(Branch step, EntityId entity, String handoff, NodeId target) {}

    /** An entity that was halted is its new owner's in the store, or runs here again. */
    default void handoffPaused(long pauseNs) {}
}
