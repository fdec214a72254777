package dev.seamline.server.base.net;

/** The limits at which a server turns something away. Each refusal is counted, and explained in docs/limits.md. */
public enum ServerLimit {
    CONNECTIONS,
    CONNECTIONS_PER_ADDRESS,
    ANONYMOUS_SOCKETS,
    ANONYMOUS_LINKS,
    HELLO_TIMEOUT,
    WAITING_LOGINS,
    BAD_TOKEN,
    BAD_MESSAGE,
    FRAMES_PER_SECOND,
    ACTIONS_PER_SECOND,
    INPUTS_PER_SECOND,
    WAITING_WORK,
    UNREAD_BYTES,
    SILENCE
}
