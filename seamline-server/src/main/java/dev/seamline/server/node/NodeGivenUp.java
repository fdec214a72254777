package dev.seamline.server.node;

/** Unwinds the thread of a node that has been given up, as soon as it reaches for anything outside the node. */
final class NodeGivenUp extends Error {
    private static final long serialVersionUID = 1;

    NodeGivenUp() {
        super("The node has been given up.", null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
    }
}
