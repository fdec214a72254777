package dev.seamline.protocol;

import java.util.List;

/** What a client sends. Sequence, session and event numbers start at 1; 0 means none. */
public sealed interface ClientFrame {
    /** The version of the frames in this package. */
    int VERSION = 2;

    /** The name of this protocol in a QUIC handshake, whatever its version. */
    String ALPN = "seamline";

    /**
     * Opens a connection. It is the first frame, may be repeated, and is answered by a welcome or a close.
     *
     * @param token proves who the player is
     * @param session the session to resume, or 0 to start one
     * @param secret random text that the client makes once per session, and that nobody else learns
     * @param attempt rises with each connection of the session, so that a delayed one cannot displace a newer one
     */
    record Hello(int version, String token, long session, String secret, long attempt) implements ClientFrame {}

    /**
     * An action, sent again unchanged (but for {@code answeredBelow}) until it is answered.
     *
     * @param sequence with the session, the action's ID; less than {@code answeredBelow} plus the action window
     * @param answeredBelow the client holds an answer to every action below this sequence
     * @param after the previous action of this type that was unanswered when this one was made, or 0
     * @param revision the revision that the player last saw when making the action
     */
    record Act(long sequence, long answeredBelow, long after, long revision, Aim aim, Payload payload)
            implements ClientFrame {}

    /** Asks for an action's answer. If the server has not seen the action, it never runs. */
    record Lookup(long sequence) implements ClientFrame {}

    /** Consecutive inputs. The client keeps each until it is stored, and repeats those that were not applied. */
    record Inputs(long firstSequence, List<Payload> inputs) implements ClientFrame {}

    /**
     * The heartbeat, also sent soon after each event and each part of a status. The server replies with a pong and with what the client lacks.
     *
     * @param eventsSeen the last event shown to the game
     * @param statusVersion the version of the newest status that the client has put together
     * @param series of the status that it has only parts of, or 0
     * @param parts how many of those it has, from the first on and with no gap
     */
    record Ack(long answeredBelow, long eventsSeen, long statusVersion, long series, int parts) implements ClientFrame {
        /** With no status under way. */
        public Ack(long answeredBelow, long eventsSeen, long statusVersion) {
            this(answeredBelow, eventsSeen, statusVersion, 0, 0);
        }
    }

    /** The newest snapshot that the client has, which later ones may be written against. */
    record Seen(long epoch, long tick) implements ClientFrame {}
}
