package dev.seamline.core.node;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.handler.TimeSlices;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.ClientFrame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Holds what gateways send while the open batch is full, or once its handlers have had their time in a turn. */
final class Backlog extends Feature {
    /** Longer than a slice of actions, which {@link NodeLoop} ends in a fairer way. */
    private static final int TURN_MS = 3 * TimeSlices.SLICE_MS;

    private final Consumer<PeerMessage.FromGateway> handler;
    private final Deque<PeerMessage.FromGateway> waiting = new ArrayDeque<>();
    private long servedBatch;
    private long slice;

    /** The last turn was too short for what waits. Actions and orders then go past it, or inputs could starve them. */
    private boolean overtaken;

    Backlog(Engine engine, Consumer<PeerMessage.FromGateway> handler) {
        super(engine);
        this.handler = handler;
    }

    void offer(PeerMessage.FromGateway message) {
        boolean isNext = (waiting.isEmpty() && !slices.isOver(slice)) || (overtaken && isPaced(message));
        if (isNext && !pipeline.isFull()) {
            handler.accept(message);
        } else if (waiting.size() < env.limit(Limit.BACKLOG_FRAMES)) {
            env.reached(Branch.BATCH_FULL, null);
            waiting.add(message);
        } else {
            env.reached(Branch.BACKLOG_FULL, null);
        }
    }

    /** Whether {@link NodeLoop} limits the time for it. */
    private static boolean isPaced(PeerMessage.FromGateway message) {
        return message instanceof PeerMessage.PlaceOrder
                || (message instanceof PeerMessage.FromClient client && client.frame() instanceof ClientFrame.Act);
    }

    /** Whether an action or an order would have to wait behind what is here. */
    boolean holdsUpActions() {
        return !waiting.isEmpty() && (!overtaken || pipeline.isFull());
    }

    int size() {
        return waiting.size();
    }

    /** Whether {@link #drain} has something to do. Each batch takes at least one, so nothing can starve them. */
    boolean isReady() {
        return !waiting.isEmpty()
                && (!pipeline.isFull() || servedBatch != pipeline.open().number());
    }

    /** New messages are about to come. */
    void startTurn() {
        slice = slices.slice(TURN_MS);
    }

    void drain() {
        int before = waiting.size();
        while (isReady() && !slices.isOver(slice)) {
            servedBatch = pipeline.open().number();
            handler.accept(waiting.remove());
        }
        overtaken = !waiting.isEmpty() && waiting.size() < before && !pipeline.isFull();
    }
}
