package dev.seamline.core.gateway;

import dev.seamline.core.config.Limits;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.TreeMap;

/** What an attached connection holds for its player's owner. Actions and inputs never share a queue. */
final class HeldFrames {
    /** A window of larger actions would take a megabyte for each client. They wait for the client's next try. */
    private static final int MAX_HELD_CHARS = 1_024;

    private final ServerFrame.Welcome welcome;
    private final InputBuffer inputs;
    /** The unanswered actions and lookups, so that a new owner gets them at once and not at the client's next try. */
    private final NavigableMap<Long, ClientFrame> actions = new TreeMap<>();

    HeldFrames(ServerFrame.Welcome welcome, Limits limits) {
        this.welcome = welcome;
        inputs = new InputBuffer(welcome.storedInput(), welcome.inputWindow(), limits);
    }

    ServerFrame.Welcome welcome() {
        return welcome;
    }

    InputBuffer inputs() {
        return inputs;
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

    Collection<ClientFrame> actions() {
        return actions.values();
    }
}
