package dev.seamline.server.peer;

import dev.seamline.core.model.NodeId;
import java.util.List;

/** What a server tells each that has a link to it: at the start, on each change, and as its heartbeat. */
record Presence(List<NodeId> nodes, boolean takesClients) {
    static final Presence ABSENT = new Presence(List.of(), false);
}
