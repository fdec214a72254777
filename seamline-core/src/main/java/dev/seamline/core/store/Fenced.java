package dev.seamline.core.store;

import dev.seamline.core.model.NodeId;
import org.jetbrains.annotations.ApiStatus;

/** The store refused the batch, and will refuse it again. The node must stop. */
@ApiStatus.Internal
public record Fenced(String reason) implements CommitResult {
    /** How the reason starts when the store has lost commits. Joining again would hide the loss. */
    public static final String STORE_WENT_BACK = "The store has gone back in time";

    public static final Fenced NOT_OWNER =
            new Fenced("The batch writes an entity that its node does not own at that epoch.");

    public static final Fenced MESSAGE_GONE = new Fenced("The batch consumes a message that is not in the store.");

    public static Fenced evicted(NodeId node) {
        return new Fenced("The cluster has evicted " + node + ".");
    }

    public static Fenced duplicate(String table) {
        return new Fenced("The batch adds a row that the table " + table + " already has.");
    }

    public static Fenced wentBack(Batch batch) {
        return new Fenced(STORE_WENT_BACK + ": it has lost what " + batch.node() + " committed before batch "
                + batch.number() + ", so stop every server and check the database's restore or failover.");
    }
}
