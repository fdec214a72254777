package dev.seamline.core.engine.handler;

import dev.seamline.core.model.Sizes;
import dev.seamline.protocol.Outcome;

/** Unwinds a handler that says no. It is an answer and not a fault, so it has no stack trace. It is an error only so
 * that a handler's own {@code catch (Exception e)} cannot swallow it.
 */
public final class Refusal extends Error {
    private static final long serialVersionUID = 1;

    private final transient Verdict verdict;

    public Refusal(Verdict verdict) {
        super(verdict.detail(), null, false, false);
        this.verdict = verdict;
    }

    static Refusal rejected(String reason) {
        return new Refusal(Verdict.of(Outcome.REJECTED, Sizes.brief(reason)));
    }

    public static Refusal deferred(Verdict.Reason reason) {
        return new Refusal(new Verdict.Deferred(reason));
    }

    Verdict verdict() {
        return verdict;
    }
}
