package dev.seamline.server.job.outbox;

import dev.seamline.core.store.OutboxEvent;
import dev.seamline.server.base.time.Throttle;
import dev.seamline.store.outbox.Claim;
import dev.seamline.store.outbox.Deliveries;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives events to a webhook or a broker. */
final class EventAttempt implements DeliveryAttempt {
    private static final Logger LOG = LoggerFactory.getLogger(EventAttempt.class);

    private final EventSink broker;
    private final OutboxRules rules;
    private final Throttle throttle = new Throttle();

    EventAttempt(EventSink broker, OutboxRules rules) {
        this.broker = broker;
        this.rules = rules;
    }

    @Override
    public Claim.Outcome attempt(Claim claim, OutboxEvent event) throws Exception {
        broker.publish(event);
        return new Claim.Done(claim);
    }

    @Override
    public Claim.Outcome failed(Claim claim, OutboxEvent event, TryFailedException failure) {
        String problem = failure.problem();
        if (failure.isGone()) {
            if (throttle.allows("gone")) {
                LOG.atError()
                        .addKeyValue("event", claim.eventId())
                        .log(
                                "{} answered 410 Gone, so it is disabled and its events are kept. Run 'seamline outbox redeliver' to go on, or 'seamline outbox forget'.",
                                claim.target());
            }
            return new Claim.Failed(claim, problem, null, Deliveries.DISABLED_MS);
        }
        long askedMs = Math.min(failure.retryAfterMs(), OutboxRules.LONGEST_WAIT_MS);
        long pauseMs = failure.isBusy() ? askedMs : 0;
        if (claim.tries() < rules.eventTries()) {
            return new Claim.Failed(claim, problem, Math.max(rules.waitMs(claim.tries()), askedMs), pauseMs);
        }
        if (throttle.allows("dead")) {
            LOG.atError()
                    .addKeyValue("event", claim.eventId())
                    .addKeyValue("tries", claim.tries())
                    .log("An event for {} is a dead letter. See 'seamline outbox list --dead'.", claim.target());
        }
        return new Claim.Failed(claim, problem, null, pauseMs);
    }
}
