package dev.seamline.server.job.outbox;

import dev.seamline.api.ServiceReply;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ServiceCall;
import dev.seamline.protocol.Json;
import dev.seamline.store.outbox.Claim;
import dev.seamline.store.outbox.Deliveries;
import java.nio.charset.StandardCharsets;

/** Puts calls to a service, until each has an answer. A call is never a dead letter: its last failure is its answer. */
record CallAttempt(CallTarget service, OutboxRules rules) implements DeliveryAttempt {
    /** A caller waits for its reply, so it is told rather than kept for longer. */
    private static final long LONGEST_RETRY_AFTER_MS = 60_000;

    static ServiceCall read(String json) {
        return Json.LENIENT.readValue(json, ServiceCall.class);
    }

    @Override
    public Claim.Outcome attempt(Claim claim, OutboxEvent event) throws Exception {
        CallTarget.Answer answer = service.answer(event, read(event.json()));
        return answered(claim, answer.ok(), answer.body());
    }

    @Override
    public Claim.Outcome failed(Claim claim, OutboxEvent event, TryFailedException failure) {
        String problem = failure.problem();
        if (failure.retryAfterMs() > LONGEST_RETRY_AFTER_MS) {
            long waitS = failure.retryAfterMs() / 1_000;
            return answered(
                    claim, false, "The service answered " + problem + ", and it asks for a wait of " + waitS + " s.");
        }
        return claim.tries() < rules.callTries()
                ? new Claim.Failed(claim, problem, Math.max(rules.waitMs(claim.tries()), failure.retryAfterMs()))
                : answered(claim, false, "The last of " + claim.tries() + " tries failed: " + problem + ".");
    }

    private Claim.Outcome answered(Claim claim, boolean ok, String body) {
        String name = claim.target().substring(Deliveries.SERVICE.length());
        String json = Json.LENIENT.writeValueAsString(new ServiceReply(name, claim.eventId(), ok, body));
        if (json.getBytes(StandardCharsets.UTF_8).length > rules.replyBytes()) {
            json = Json.LENIENT.writeValueAsString(new ServiceReply(
                    name,
                    claim.eventId(),
                    false,
                    "The service's answer does not fit in a message of " + rules.replyBytes() + " bytes."));
        }
        return new Claim.Answered(claim, json);
    }
}
