package dev.seamline.core.backend;

/**
 * The answer to an order. All but {@link Status#UNKNOWN} show what is stored.
 *
 * @param json as each kind of order says; for {@link Status#NOT_FOUND} and {@link Status#UNKNOWN} it is empty
 */
public record Reply(Status status, String json) {
    public static final Reply UNKNOWN = new Reply(Status.UNKNOWN, "");

    /** Sent by name. */
    public enum Status {
        /** It took effect now. If a reply is lost inside the cluster, even the first caller gets the next one instead. */
        DONE,
        /** The same order took effect before. */
        REPEATED,
        /** Another order has used the key, or has ended the match. */
        CONFLICT,
        /** It was refused, now or before, and changed nothing. */
        REFUSED,
        /** There is no such operation, or no such match: one that ended long ago has only its result. */
        NOT_FOUND,
        /** No owner answered in time. It may yet take effect: send it again. */
        UNKNOWN
    }
}
