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
    COMMAND,
    /** The checks of a login, which change nothing. */
    LOGIN,
    /** A kind's view function, which is timed and named like a handler. */
    VIEW
}
