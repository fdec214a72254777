package dev.seamline.core.node;

import static dev.seamline.core.engine.handler.TimeSlices.SLICE_MS;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limits;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Ports;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.Joined;
import dev.seamline.protocol.ClientFrame;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * Runs a node in turns, on a server and in the simulator alike. It admits actions and orders no faster than the node
 * can run them, so that commits, ticks and heartbeats go on under any load. The rest wait in the {@link AdmissionQueue}.
 */
public final class NodeLoop {
    /** A flood of messages must not hold up commits and ticks. */
    private static final int MESSAGES_PER_TURN = 1_024;

    /** Actions that wait for a read all run when their commit is in. Fewer may wait after those took this long. */
    private static final int SLOW_COMMIT_MS = 100;

    private static final int FIRST_READS = 16;
    private static final int MAX_READS = 256;

    /** The messages that have come for a node. */
    @FunctionalInterface
    public interface Arrivals {
        /** Gives the oldest to the reader, and stops once it has had about so many. */
        void drain(int enough, Consumer<PeerMessage> reader);
    }

    private final Ports ports;
    private final LongSupplier clockMs;
    private final Node node;
    private final AdmissionQueue queue = new AdmissionQueue();

    /** The node's clock. It is set before each piece of work, since reading the machine's for each use costs too much. */
    private long nodeNowMs;

    private long sliceEndsMs;
    private int maxReads = FIRST_READS;
    private boolean releasedIsNext;

    /** Makes its {@link Node}. */
    public NodeLoop(Joined joined, Rulebook rules, Limits limits, long seed, Ports ports) {
        this.ports = ports;
        clockMs = ports.clockMs();
        nodeNowMs = clockMs.getAsLong();
        node = new Node(
                joined,
                rules,
                limits,
                seed,
                new Ports(() -> nodeNowMs, ports.network(), ports.store(), ports.observer(), ports.probe()));
    }

    public Node node() {
        return node;
    }

    /** How many messages wait for time, or for room in a batch. */
    public int waiting() {
        return queue.size() + node.backlog();
    }

    /**
     * Runs the tasks, such as the store's results, then new messages, then those that wait, and last what is due.
     * Returns the time for the next turn, unless a task or a message comes first.
     */
    public long turn(Queue<Consumer<Node>> tasks, Arrivals arrivals) {
        runTasks(tasks);
        sliceEndsMs = nodeNowMs + SLICE_MS;
        node.beforeArrivals();
        arrivals.drain(MESSAGES_PER_TURN, this::admit);
        serveWaiting();
        nodeNowMs = clockMs.getAsLong();
        long dueMs = node.poll();
        ports.network().flush();
        return canServe() ? nodeNowMs : dueMs;
    }

    private void runTasks(Queue<Consumer<Node>> tasks) {
        int reads = node.awaitedReads();
        long startMs = clockMs.getAsLong();
        for (Consumer<Node> task = tasks.poll(); task != null; task = tasks.poll()) {
            nodeNowMs = clockMs.getAsLong();
            task.accept(node);
        }
        // The answers of a commit leave now, and do not wait for new work or a tick.
        ports.network().flush();
        nodeNowMs = clockMs.getAsLong();
        int resumed = reads - node.awaitedReads();
        if (resumed > 0) {
            long fitting = (long) resumed * SLOW_COMMIT_MS / Math.max(1, nodeNowMs - startMs);
            maxReads = (int) Math.max(1, Math.min(fitting, Math.min(MAX_READS, 2 * maxReads)));
        }
    }

    /** All but actions and orders reach the node at once. */
    private void admit(PeerMessage message) {
        if (message instanceof PeerMessage.FromClient client
                && client.frame() instanceof ClientFrame.Act act
                && mustWait()) {
            enqueue(client.ticket().player(), client.ticket().connection(), act.sequence(), message);
        } else if (message instanceof PeerMessage.PlaceOrder placed && mustWait()) {
            enqueue(placed.order().entity(), placed.gateway(), placed.number(), message);
        } else {
            node.receive(message);
        }
    }

    private void enqueue(EntityId entity, Object numberedBy, long number, PeerMessage message) {
        boolean kept = queue.add(entity, numberedBy, number, message, clockMs.getAsLong());
        ports.observer().reached(kept ? Branch.WORK_QUEUED : Branch.WORK_SHED, null);
    }

    private boolean mustWait() {
        return hasWaiting() || !hasRoom() || clockMs.getAsLong() >= sliceEndsMs;
    }

    private boolean hasWaiting() {
        return queue.size() > 0 || node.hasReleased();
    }

    private boolean hasRoom() {
        return !node.holdsUpActions() && node.awaitedReads() < maxReads;
    }

    private boolean canServe() {
        return hasWaiting() && hasRoom();
    }

    /** Runs what waits, for a slice of time. Every other action is one that the node has released, if it has any. */
    private void serveWaiting() {
        if (!canServe()) {
            return;
        }
        long nowMs = clockMs.getAsLong();
        for (long untilMs = nowMs + SLICE_MS; nowMs < untilMs && canServe(); nowMs = clockMs.getAsLong()) {
            releasedIsNext = !releasedIsNext;
            if (node.hasReleased() && (releasedIsNext || queue.size() == 0)) {
                node.runReleased();
                continue;
            }
            PeerMessage next = queue.take(nowMs);
            if (next == null) {
                ports.observer().reached(Branch.WORK_SHED, null);
            } else {
                node.receive(next);
            }
        }
    }
}
