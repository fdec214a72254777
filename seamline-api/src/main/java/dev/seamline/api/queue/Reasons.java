package dev.seamline.api.queue;

/** Why a player leaves a queue, or waits on. */
final class Reasons {
    static final String LEFT = "The player left.";
    static final String LOGGED_OUT = "The player logged out.";
    static final String IN_MATCH = "The player is in a match.";

    static final String NOT_ACCEPTED = "Not everyone accepted in time.";
    static final String ANOTHER_LEFT = "Another player left the ready check.";
    static final String PARTY_INCOMPLETE = "A member of the party has left. The party waits until it joins again.";
    static final String WAITED_TOO_LONG = "No match was found in time.";
    static final String QUEUE_FULL = "The queue is full.";
    static final String CHECK_OVER = "The ready check is over.";
    static final String MODE_CLOSED = "The mode is closed.";

    private Reasons() {}
}
