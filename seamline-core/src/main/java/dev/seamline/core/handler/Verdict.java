package dev.seamline.core.handler;

import dev.seamline.api.ReturnCause;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.rules.Sizes;
import dev.seamline.protocol.Outcome;
import org.jspecify.annotations.Nullable;

/**
 * How a handler ended.
 *
 * @param detail the result as JSON if it was applied, else the reason
 * @param cause what a sender is told if the handler was not applied
 * @param failure for an operator, if the handler threw or met a limit
 */
public record Verdict(
        Outcome outcome,
        String detail,
        ReturnCause cause,
        @Nullable String failure) {
    public static Verdict of(Outcome outcome, String detail) {
        return new Verdict(outcome, detail, ReturnCause.REJECTED, null);
    }

    public static Verdict rejected(ReturnCause cause, String reason) {
        return new Verdict(Outcome.REJECTED, reason, cause, null);
    }

    /** {@code message} is for an operator alone, since the game's own code may have put anything in it. */
    static Verdict failed(Throwable cause, @Nullable String message) {
        if (cause instanceof LimitExceeded met) {
            return new Verdict(
                    Outcome.FAILED,
                    Sizes.brief(met.problem()),
                    ReturnCause.FAILED,
                    Sizes.brief(String.valueOf(met.getMessage())));
        }
        String failure = cause.getClass().getSimpleName() + (message == null ? "" : ": " + message);
        return new Verdict(
                Outcome.FAILED,
                "The rule failed. The server's log has the cause.",
                ReturnCause.FAILED,
                Sizes.brief(failure));
    }

    /** Whether it was rejected for goods that may be waiting in the entity's inbox. */
    public boolean shortOfGoods() {
        return cause == ReturnCause.TOO_FEW_GOODS;
    }

    public boolean applied() {
        return outcome == Outcome.APPLIED;
    }
}
