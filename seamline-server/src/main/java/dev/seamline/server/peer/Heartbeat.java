package dev.seamline.server.peer;

import dev.seamline.core.model.NodeId;
import java.util.List;

/** What a server tells each that has a link to it: at the start, on each change, and as its heartbeat. */
record Heartbeat(List<NodeId> nodes, boolean takesClients) {
    static final Heartbeat ABSENT = new Heartbeat(List.of(), false);
}
