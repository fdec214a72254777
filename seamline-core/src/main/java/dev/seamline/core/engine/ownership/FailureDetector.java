package dev.seamline.core.engine.ownership;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * For how long each node has committed nothing, by this node's monotonic clock. The store's own count would evict
 * everybody when its clock is set forward, and nobody when it is set back.
 */
final class FailureDetector {
    private record Seen(long lastBatch, long sinceMs) {}

    private Map<NodeId, Seen> seen = Map.of();
    private long askedBeforeMs;

    /** Takes in a survey that was asked for at {@code askedMs} and has just come back. */
    void surveyed(List<ClusterScan.Member> members, long askedMs, long nowMs) {
        Map<NodeId, Seen> next = new HashMap<>();
        for (ClusterScan.Member member : members) {
            Seen before = seen.get(member.node());
            // The store's count only says when, since the last survey, the commit was.
            long sinceMs = before == null ? nowMs : Math.max(askedBeforeMs, nowMs - member.silentMs());
            boolean same = before != null && before.lastBatch() == member.lastBatch();
            next.put(member.node(), same ? before : new Seen(member.lastBatch(), sinceMs));
        }
        seen = next;
        askedBeforeMs = askedMs;
    }

    /** How long the node had been silent, at least, when the last survey was asked for. */
    long silentMs(NodeId node) {
        return askedBeforeMs - requireNonNull(seen.get(node)).sinceMs();
    }
}
