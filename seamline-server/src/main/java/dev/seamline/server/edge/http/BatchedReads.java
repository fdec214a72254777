package dev.seamline.server.edge.http;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Lets the reads that wait for a worker share one trip to the store. A read that finds a worker free waits for nothing. */
final class BatchedReads<K, V> {

    private record Read<K, V>(K key, CompletableFuture<V> value) {}

    private final Workers workers;
    private final int readsPerTrip;
    private final Function<Set<K>, Function<K, V>> trip;
    private final BlockingQueue<Read<K, V>> waiting = new LinkedBlockingQueue<>();

    /** {@code trip} blocks on the store, and gives what it found for each key. */
    BatchedReads(Workers workers, int readsPerTrip, Function<Set<K>, Function<K, V>> trip) {
        this.workers = workers;
        this.readsPerTrip = readsPerTrip;
        this.trip = trip;
    }

    /** The trip starts after this call, so it sees all that was committed before. */
    CompletableFuture<V> read(K key) {
        Read<K, V> read = new Read<>(key, new CompletableFuture<>());
        waiting.add(read);
        // Each read has a task of its own, so the workers' limit bounds these too.
        var unused = workers.run(this::takeTrip).whenComplete((count, refusal) -> {
            if (refusal != null && waiting.remove(read)) {
                read.value().completeExceptionally(refusal);
            }
        });
        return read.value();
    }

    private int takeTrip() {
        List<Read<K, V>> reads = new ArrayList<>();
        if (waiting.drainTo(reads, readsPerTrip) > 0) {
            try {
                Function<K, V> found = trip.apply(reads.stream().map(Read::key).collect(Collectors.toSet()));
                reads.forEach(read -> read.value().completeAsync(() -> found.apply(read.key()), Runnable::run));
            } catch (RuntimeException | Error e) {
                reads.forEach(read -> read.value().completeExceptionally(e));
            }
        }
        return reads.size();
    }
}
