package dev.seamline.core.node;

import dev.seamline.core.peer.PeerMessage;

/** A node, as it looks to a shell that gives it no more work than it has time for. */
public interface Worker {
    void receive(PeerMessage message);

    /** How many of the gateways' messages wait for room in a batch. */
    int backlog();

    /** How many actions will run when a commit has read what they depend on. */
    int awaitedReads();

    /** Whether actions are ready that had waited for something, such as the one before them. */
    boolean hasReleased();

    /** Runs one of those, if there is one. So does each {@link Node#poll}. */
    void runReleased();
}
