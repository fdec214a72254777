package dev.seamline.core.engine.handler;

import dev.seamline.api.ReturnCause;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.model.Sizes;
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
        String detail = cause instanceof LimitExceeded met
                ? Sizes.brief(met.problem())
                : "The rule failed. The server's log has the cause.";
        return new Verdict(Outcome.FAILED, detail, ReturnCause.FAILED, describe(cause, message));
    }

    /** A failure in one line, with as much of its message as may be shown to an operator. */
    public static String describe(Throwable cause, @Nullable String message) {
        String name = cause.getClass().getSimpleName();
        if (message == null) {
            return name;
        }
        return Sizes.brief(cause instanceof LimitExceeded ? message : name + ": " + message);
    }

    /** Whether it was rejected for goods that may be waiting in the entity's inbox. */
    public boolean shortOfGoods() {
        return cause == ReturnCause.TOO_FEW_GOODS;
    }

    public boolean applied() {
        return outcome == Outcome.APPLIED;
    }
}
