package dev.seamline.server.job.outbox;

import dev.seamline.core.store.OutboxEvent;

/** Takes the outbox's events: a webhook, or a game's {@code Broker}. */
@FunctionalInterface
public interface EventSink {
    /** Returns once the event is safe there. If it throws, it is tried again. */
    void publish(OutboxEvent event) throws Exception;
}
