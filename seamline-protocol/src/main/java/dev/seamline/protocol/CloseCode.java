package dev.seamline.protocol;

/**
 * Why a server ends a connection. Constants are sent by position, so add new ones at the end. An older client reads a
 * new one as {@link #UNAVAILABLE}.
 */
public enum CloseCode {
    /** Nothing is wrong with the client: reconnect and resume. */
    RETRY,
    /**
     * The player, whose ID is the reason, has no session with this number and secret. If the session was this player's,
     * actions sent in it count as expired. Reconnect with a new session and secret.
     */
    SESSION_EXPIRED,
    /** The player's stored state cannot be read by this server. Retry later. */
    UNAVAILABLE,
    /** The player logged in elsewhere. Do not reconnect. */
    REPLACED,
    /** The token is wrong, or the player was erased. Do not reconnect with this token. */
    UNAUTHORIZED,
    /** The client broke the protocol: a malformed, oversized or misplaced frame, or another version. */
    PROTOCOL_ERROR,
    /**
     * The server is leaving. Reconnect at the URL in the reason, or anywhere if it is empty, and resume. Snapshots go on
     * coming meanwhile.
     */
    MOVED,
    /** The game has disconnected the player, for the reason given, and the session has ended. Do not reconnect. */
    KICKED,
    /** The game does not let the player in, for the reason given. The session is kept. Do not reconnect. */
    LOGIN_REFUSED
}
