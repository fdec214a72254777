package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;

/** A match's result with all that goes with it: the rewards' ledger rows and messages, and the outbox event. */
@ApiStatus.Internal
public record SettlementRows(ResultRow result, List<Transfer> transfers, List<Message> rewards, OutboxEvent event) {
    public EntityId match() {
        return result.match();
    }

    public int rows() {
        return 2 + transfers.size() + rewards.size();
    }

    /** Adds all but the messages, which a node may be able to deliver without rows. */
    public void book(Writes writes) {
        writes.results().add(result);
        writes.transfers().addAll(transfers);
        writes.outbox().add(event);
    }
}
