package dev.seamline.bench.actions;

import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientListener;
import dev.seamline.client.PendingAction;
import dev.seamline.client.SeamlineClient;
import java.net.URI;
import java.util.BitSet;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.HdrHistogram.Recorder;

/** One player, who makes the next action as soon as the last is answered. */
final class LoadPlayer implements ClientListener {
    private final Supplier<Record> actions;
    private final Recorder latencyMicros;
    private final CompletableFuture<Void> done = new CompletableFuture<>();
    private final SeamlineClient client;
    private volatile boolean stopping;

    // Written on the client's event loop, and read once it is done.
    private final BitSet applied = new BitSet();
    private long refused;
    private long sentNanos;

    LoadPlayer(URI server, Supplier<Record> actions, Recorder latencyMicros) {
        this.actions = actions;
        this.latencyMicros = latencyMicros;
        client = SeamlineClient.builder(server, UUID.randomUUID().toString())
                .listener(this)
                .connect();
    }

    SeamlineClient client() {
        return client;
    }

    void start() {
        client.eventLoop().execute(this::act);
    }

    /** Completes with the last answer. */
    CompletableFuture<Void> stop() {
        stopping = true;
        return done;
    }

    /** The sequences of the actions that were answered as applied. */
    BitSet applied() {
        return applied;
    }

    long refused() {
        return refused;
    }

    @Override
    public void onAnswer(PendingAction action, ActionResult result) {
        if (result.applied()) {
            latencyMicros.recordValue(TimeUnit.NANOSECONDS.toMicros(System.nanoTime() - sentNanos));
            applied.set(Math.toIntExact(action.sequence()));
        } else {
            refused++;
        }
        if (stopping) {
            done.complete(null);
        } else {
            act();
        }
    }

    private void act() {
        sentNanos = System.nanoTime();
        client.submit(actions.get());
    }
}
