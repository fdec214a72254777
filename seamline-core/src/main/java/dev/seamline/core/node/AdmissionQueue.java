package dev.seamline.core.node;

import static dev.seamline.core.engine.handler.TimeSlices.MAX_WAIT_MS;
import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.HeapBytes;
import dev.seamline.core.cluster.PeerMessage;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The actions and orders that wait for a busy node. Their senders take turns, each in its own order. What is dropped
 * has had no answer, and its sender repeats it.
 */
final class AdmissionQueue {
    static final int MAX_BYTES = 16 << 20;

    private record Waiting(PeerMessage message, long sinceMs) {}

    /** Numbers are a connection's sequences, or a gateway's numbers of orders. */
    private record Sender(EntityId entity, Object numberedBy) {}

    private final Map<Sender, NavigableMap<Long, Waiting>> bySender = new LinkedHashMap<>();
    private int size;
    private long bytes;

    /** Returns whether there was room. A repeat takes the place of its original, and its wait starts again. */
    boolean add(EntityId entity, Object numberedBy, long number, PeerMessage message, long nowMs) {
        Sender sender = new Sender(entity, numberedBy);
        // Half is kept for those who have nothing waiting, so that a flood does not shut them out.
        if (bytes + HeapBytes.of(message) > (bySender.containsKey(sender) ? MAX_BYTES / 2 : MAX_BYTES)) {
            return false;
        }
        Waiting repeated =
                bySender.computeIfAbsent(sender, any -> new TreeMap<>()).put(number, new Waiting(message, nowMs));
        size += repeated == null ? 1 : 0;
        bytes += HeapBytes.of(message) - (repeated == null ? 0 : HeapBytes.of(repeated.message()));
        return true;
    }

    int size() {
        return size;
    }

    /** Removes the next, of which there must be one. It is null if it has waited too long. */
    @Nullable
    PeerMessage take(long nowMs) {
        Sender sender = bySender.keySet().iterator().next();
        NavigableMap<Long, Waiting> waiting = requireNonNull(bySender.remove(sender));
        Waiting first = waiting.pollFirstEntry().getValue();
        if (!waiting.isEmpty()) {
            bySender.put(sender, waiting);
        }
        size--;
        bytes -= HeapBytes.of(first.message());
        return nowMs - first.sinceMs() > MAX_WAIT_MS ? null : first.message();
    }
}
