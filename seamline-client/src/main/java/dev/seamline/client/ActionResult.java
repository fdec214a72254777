package dev.seamline.client;

import dev.seamline.protocol.Outcome;

/**
 * The one answer to an action.
 *
 * @param detail the result as JSON, or the reason, as the outcome says
 */
public record ActionResult(Outcome outcome, String detail) {
    /** Whether this action's rule ran and its effect is stored. */
    public boolean applied() {
        return outcome == Outcome.APPLIED;
    }

    /** Why the action was not applied, or empty if it was. */
    public String reason() {
        return switch (outcome) {
            case APPLIED -> "";
            case KEY_USED -> "an earlier action used the same key";
            case KEY_CONFLICT -> "an earlier action used the same key with another payload";
            default -> detail;
        };
    }

    /** Whether there is a result: this action's, or that of the earlier action that used its key. */
    public boolean hasResult() {
        return (applied() || outcome == Outcome.KEY_USED || outcome == Outcome.KEY_CONFLICT) && !detail.isEmpty();
    }

    /**
     * What the rule returned.
     *
     * @throws IllegalStateException unless {@link #hasResult}
     * @throws IllegalArgumentException if the fields do not fit the class
     */
    public <T> T result(Class<T> type) {
        if (!hasResult()) {
            throw new IllegalStateException("There is no result in " + this + "; check hasResult() first");
        }
        return RecordReader.read(detail, type);
    }
}
