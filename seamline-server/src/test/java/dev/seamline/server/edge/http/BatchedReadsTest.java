package dev.seamline.server.edge.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.core.store.StoreException;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BatchedReadsTest {
    private final List<Set<Integer>> trips = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> started = new CompletableFuture<>();
    private final CompletableFuture<Void> storeAnswers = new CompletableFuture<>();
    private final Workers workers = new Workers("test", 1, 4);
    private final BatchedReads<Integer, Integer> reads = new BatchedReads<>(workers, 10, keys -> {
        trips.add(keys);
        started.complete(null);
        storeAnswers.join();
        return key -> 60 / key;
    });

    @AfterEach
    void close() {
        workers.close();
    }

    @Test
    void readsThatWaitShareTheNextTripAndFailOneByOne() {
        CompletableFuture<Integer> first = reads.read(1);
        started.join();
        List<CompletableFuture<Integer>> later =
                Stream.of(1, 0, 2, 2, 3).map(reads::read).toList();
        storeAnswers.complete(null);

        assertThat(Stream.of(first, later.get(0), later.get(2), later.get(3)).map(CompletableFuture::join))
                .containsExactly(60, 60, 30, 30);
        assertThatThrownBy(later.get(1)::join).hasCauseInstanceOf(ArithmeticException.class);
        assertThatThrownBy(later.get(4)::join).hasCauseInstanceOf(Problem.class);
        assertThat(trips).containsExactly(Set.of(1), Set.of(0, 1, 2));
    }

    @Test
    void aFailedTripFailsItsReads() {
        StoreException away = new StoreException("Away.", null);
        storeAnswers.completeExceptionally(away);

        assertThatThrownBy(reads.read(1)::join).hasCause(away);
    }
}
