package dev.seamline.server.base.bus;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.core.node.Worker;
import dev.seamline.core.peer.PeerMessage;
import dev.seamline.protocol.ClientFrame;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.LongSupplier;

/**
 * Gives a node its actions and orders no faster than it can run them, so that its commits, ticks and heartbeats go on
 * under any load. Those that must wait take turns by player, and are dropped if they are too many or too old: none has
 * had an answer, and their senders repeat them. It runs on the node's thread.
 */
public final class AdmissionQueue {
    static final int MAX_BYTES = 16 << 20;
    static final int MAX_WAIT_MS = 2_000;

    /** The time for handlers before the node's other work has its turn. */
    static final int SLICE_MS = 25;

    /** Actions that wait for a read all run when their commit is in. Fewer may wait after those took this long. */
    private static final int SLOW_COMMIT_MS = 200;

    private static final int FIRST_READS = 16;
    private static final int MAX_READS = 256;

    private record Waiting(PeerMessage message, long sinceMs) {}

    /** Numbers are a connection's sequences, or a gateway's numbers of orders. */
    private record Sender(EntityId entity, Object numberedBy) {}

    private final Worker node;
    private final LongSupplier clockMs;
    private final Runnable shed;
    private final Map<Sender, NavigableMap<Long, Waiting>> turns = new LinkedHashMap<>();
    private int size;
    private long bytes;
    private long sliceEndsMs;
    private int maxReads = FIRST_READS;
    private boolean releasedIsNext;

    /** {@code shed} hears of each that is dropped. */
    public AdmissionQueue(Worker node, LongSupplier clockMs, Runnable shed) {
        this.clockMs = clockMs;
        this.node = node;
        this.shed = shed;
    }

    /** Starts a turn, with what follows the node's commits. */
    public void begin(Runnable afterCommits) {
        int reads = node.awaitedReads();
        long startMs = clockMs.getAsLong();
        afterCommits.run();
        long nowMs = clockMs.getAsLong();
        int resumed = reads - node.awaitedReads();
        if (resumed > 0) {
            long fitting = (long) resumed * SLOW_COMMIT_MS / Math.max(1, nowMs - startMs);
            maxReads = (int) Math.max(1, Math.min(fitting, Math.min(MAX_READS, 2 * maxReads)));
        }
        sliceEndsMs = nowMs + SLICE_MS;
    }

    /** Takes any message. All but actions and orders reach the node at once. */
    public void offer(PeerMessage message) {
        if (message instanceof PeerMessage.FromClient client
                && client.frame() instanceof ClientFrame.Act act
                && mustWait()) {
            add(new Sender(client.ticket().player(), client.ticket().link()), act.sequence(), message);
        } else if (message instanceof PeerMessage.PlaceOrder placed && mustWait()) {
            add(new Sender(placed.order().entity(), placed.gateway()), placed.number(), message);
        } else {
            node.receive(message);
        }
    }

    private boolean mustWait() {
        return !turns.isEmpty() || node.hasReleased() || !hasRoom() || clockMs.getAsLong() >= sliceEndsMs;
    }

    private boolean hasRoom() {
        return node.backlog() == 0 && node.awaitedReads() < maxReads;
    }

    private void add(Sender sender, long number, PeerMessage message) {
        // Half is kept for those who have nothing waiting, so that a flood does not shut them out.
        if (bytes + HeapBytes.of(message) > (turns.containsKey(sender) ? MAX_BYTES / 2 : MAX_BYTES)) {
            shed.run();
            return;
        }
        Waiting repeated = turns.computeIfAbsent(sender, any -> new TreeMap<>())
                .put(number, new Waiting(message, clockMs.getAsLong()));
        size += repeated == null ? 1 : 0;
        bytes += HeapBytes.of(message) - (repeated == null ? 0 : HeapBytes.of(repeated.message()));
    }

    /** How many wait. */
    public int size() {
        return size;
    }

    /** Whether {@link #serve} has something to do. */
    public boolean isReady() {
        return (!turns.isEmpty() || node.hasReleased()) && hasRoom();
    }

    /** Runs what waits, for a slice of time. What the node has released gets every other turn. */
    public void serve() {
        if (!isReady()) {
            return;
        }
        long nowMs = clockMs.getAsLong();
        for (long untilMs = nowMs + SLICE_MS; nowMs < untilMs && isReady(); nowMs = clockMs.getAsLong()) {
            releasedIsNext = !releasedIsNext;
            if (node.hasReleased() && (releasedIsNext || turns.isEmpty())) {
                node.runReleased();
                continue;
            }
            Waiting next = takeNext();
            if (nowMs - next.sinceMs() > MAX_WAIT_MS) {
                shed.run();
            } else {
                node.receive(next.message());
            }
        }
    }

    private Waiting takeNext() {
        Sender sender = turns.keySet().iterator().next();
        NavigableMap<Long, Waiting> waiting = requireNonNull(turns.remove(sender));
        Waiting first = waiting.pollFirstEntry().getValue();
        if (!waiting.isEmpty()) {
            turns.put(sender, waiting);
        }
        size--;
        bytes -= HeapBytes.of(first.message());
        return first;
    }
}
