package dev.seamline.server.job.outbox;

import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ServiceCall;

/** Answers the calls of game code: a URL, or a game's {@code Service}. */
@FunctionalInterface
public interface CallTarget {
    /** A final answer. If it is not ok, the body says why. */
    record Answer(boolean ok, String body) {}

    /** {@code call} is what the event holds. If it throws, it is tried again. */
    Answer answer(OutboxEvent event, ServiceCall call) throws Exception;
}
