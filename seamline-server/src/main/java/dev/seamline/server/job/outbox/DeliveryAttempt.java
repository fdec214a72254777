package dev.seamline.server.job.outbox;

import dev.seamline.core.store.OutboxEvent;
import dev.seamline.store.outbox.Claim;

/** What a try means for one kind of target. */
interface DeliveryAttempt {
    /** Makes one try, and may block. */
    Claim.Outcome attempt(Claim claim, OutboxEvent event) throws Exception;

    /** Says what follows a try that threw or took too long. */
    Claim.Outcome failed(Claim claim, OutboxEvent event, TryFailedException failure);
}
