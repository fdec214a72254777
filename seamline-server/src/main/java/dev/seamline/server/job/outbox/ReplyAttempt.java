package dev.seamline.server.job.outbox;

import dev.seamline.api.ServiceReply;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ServiceCall;
import dev.seamline.protocol.Json;
import dev.seamline.store.outbox.Claim;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Function;

/** Takes each call's answer to its caller, for as long as that takes. The caller's owner lets only the first count. */
record ReplyAttempt(Function<Order, CompletableFuture<Reply>> orders, OutboxRules rules) implements DeliveryAttempt {
    /** Past this try the wait grows no more, since a failover is what usually holds a reply up. */
    private static final int LAST_DOUBLING = 5;

    @Override
    public Claim.Outcome attempt(Claim claim, OutboxEvent event)
            throws TryFailedException, InterruptedException, ExecutionException {
        ServiceCall call = CallAttempt.read(event.json());
        ServiceReply reply = claim.answer() == null
                ? new ServiceReply(call.service(), event.id(), false, "No server has a service of this name.")
                : Json.LENIENT.readValue(claim.answer(), ServiceReply.class);
        Reply.Status status =
                orders.apply(Order.reply(call.caller(), reply)).get().status();
        // Not found means that this build lacks the caller's kind, which another server's may have.
        if (status == Reply.Status.UNKNOWN || status == Reply.Status.NOT_FOUND) {
            throw new TryFailedException("the caller's owner did not answer");
        }
        return new Claim.Done(claim);
    }

    @Override
    public Claim.Outcome failed(Claim claim, OutboxEvent event, TryFailedException failure) {
        return new Claim.Failed(claim, failure.problem(), rules.waitMs(Math.min(claim.tries(), LAST_DOUBLING)));
    }
}
