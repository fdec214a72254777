package dev.seamline.core.gateway;

import dev.seamline.core.config.Limits;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * What an attached connection holds for its player's owner. Actions and inputs never share a queue.
 *
 * @param actions the unanswered actions and lookups, so that a new owner gets them at once and not at the client's next try
 */
record HeldFrames(ServerFrame.Welcome welcome, InputBuffer inputs, NavigableMap<Long, ClientFrame> actions) {
    /** A window of larger actions would take a megabyte for each client. They wait for the client's next try. */
    private static final int MAX_HELD_CHARS = 1_024;

    HeldFrames(ServerFrame.Welcome welcome, Limits limits) {
        this(welcome, new InputBuffer(welcome.storedInput(), welcome.inputWindow(), limits), new TreeMap<>());
    }

    void hold(long sequence, ClientFrame frame) {
        if (frame instanceof ClientFrame.Act act && act.payload().json().length() > MAX_HELD_CHARS) {
            return;
        }
        actions.put(sequence, frame);
        if (actions.size() > welcome.actionWindow()) {
            actions.pollFirstEntry();
        }
    }

    void answered(long sequence) {
        actions.remove(sequence);
    }

    void answeredBelow(long sequence) {
        while (!actions.isEmpty() && actions.firstKey() < sequence) {
            actions.pollFirstEntry();
        }
    }
}
