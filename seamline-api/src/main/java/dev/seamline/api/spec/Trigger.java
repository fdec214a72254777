package dev.seamline.api.spec;

/** What makes a handler run. */
public enum Trigger {
    SPAWN,
    TICK,
    INPUT,
    ACTION,
    MESSAGE,
    RETURN,
    TIMER,
    HIT,
    CONNECT,
    DISCONNECT,
    REVIEW,
    SHUTDOWN,
    EPHEMERALS_LOST,
    FIRST_START,
    COMMAND,
    /** The checks of a login, which change nothing. */
    LOGIN,
    /** A kind's view function, which is timed and named like a handler. */
    VIEW,
    ASK,
    /** The result of an ask that was not refused. */
    REPLY;

    /** Whether somebody waits for what its handler replies. */
    public boolean isAnswered() {
        return this == ACTION || this == ASK || this == COMMAND;
    }
}
