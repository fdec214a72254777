package dev.seamline.core.node;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** Holds what gateways send while the open batch is full. */
final class Backlog {
    private final Env env;
    private final Pipeline pipeline;
    private final Consumer<PeerMessage.FromGateway> handler;
    private final Deque<PeerMessage.FromGateway> waiting = new ArrayDeque<>();
    private long servedBatch;

    Backlog(Env env, Pipeline pipeline, Consumer<PeerMessage.FromGateway> handler) {
        this.env = env;
        this.pipeline = pipeline;
        this.handler = handler;
    }

    void offer(PeerMessage.FromGateway message) {
        if (waiting.isEmpty() && !pipeline.isFull()) {
            handler.accept(message);
        } else if (waiting.size() < env.limit(Limit.BACKLOG_FRAMES)) {
            env.reached(Branch.BATCH_FULL, null);
            waiting.add(message);
        } else {
            env.reached(Branch.BACKLOG_FULL, null);
        }
    }

    int size() {
        return waiting.size();
    }

    /** Whether {@link #drain} has something to do. Each batch takes at least one, so nothing can starve them. */
    boolean isReady() {
        return !waiting.isEmpty()
                && (!pipeline.isFull() || servedBatch != pipeline.open().number());
    }

    void drain() {
        while (isReady()) {
            servedBatch = pipeline.open().number();
            handler.accept(waiting.remove());
        }
    }
}
