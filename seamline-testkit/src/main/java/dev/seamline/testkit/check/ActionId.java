package dev.seamline.testkit.check;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.OperationId;

/** Names one action, forever. */
public record ActionId(EntityId player, long session, long sequence) {
    /** Its name in the ledger. */
    public String operation() {
        return OperationId.ACTION.of(player, session, sequence);
    }

    @Override
    public String toString() {
        return "action " + session + ':' + sequence;
    }
}
