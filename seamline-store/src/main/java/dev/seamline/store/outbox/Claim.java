package dev.seamline.store.outbox;

import dev.seamline.core.store.OutboxEvent;
import org.jspecify.annotations.Nullable;

/**
 * One event on its way to one target, as a server has claimed it.
 *
 * @param tries including this one. A later claim has a higher count, which fences this one
 * @param event null if its row has been deleted
 * @param answer what a service replied, once the delivery has moved to {@link Deliveries#REPLIES}
 */
public record Claim(
        String eventId,
        String target,
        long tries,
        @Nullable OutboxEvent event,
        @Nullable String answer) {
    /** How a try ended. */
    public sealed interface Outcome {
        Claim claim();
    }

    /** The target has the event. */
    public record Done(Claim claim) implements Outcome {}

    /**
     * The try failed. With no wait, it was the last, and the delivery is a dead letter.
     *
     * @param pauseMs how long the target's other deliveries wait too
     */
    public record Failed(
            Claim claim, String problem, @Nullable Long waitMs, long pauseMs) implements Outcome {
        public Failed(Claim claim, String problem, @Nullable Long waitMs) {
            this(claim, problem, waitMs, 0);
        }
    }

    /** A call has its one answer, which now has to reach the caller. */
    public record Answered(Claim claim, String answer) implements Outcome {}
}
