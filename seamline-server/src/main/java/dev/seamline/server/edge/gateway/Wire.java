package dev.seamline.server.edge.gateway;

import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import java.nio.ByteBuffer;

/** How one client's frames travel. Everything else about a connection is in {@link ClientSocket}. */
interface Wire {
    /** Keeps a frame, whose bytes are given too, for the next flush. State may be dropped if the client is slow. */
    void add(ServerFrame frame, ByteBuffer bytes);

    void flush();

    /** The bytes that wait for the client to read. */
    long unsentBytes();

    /** Stops or goes on with reading. */
    void pause(boolean paused);

    /** Says that the Close which was just flushed is the last frame. */
    void finish(CloseCode code);

    /** Where this kind of client finds the server that has this WebSocket URL; empty if that is not known. */
    String addressOf(String webSocketUrl);

    /** Closes at once. */
    void drop();
}
