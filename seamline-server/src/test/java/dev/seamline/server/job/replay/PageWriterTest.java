package dev.seamline.server.job.replay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.state.ReplayPage;
import dev.seamline.core.store.StoreException;
import dev.seamline.store.query.ReplayPages;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PageWriterTest {
    @Test
    void whileTheStoreIsAwayTheQueueFillsAndThenDropsWithoutBlocking() {
        AtomicBoolean away = new AtomicBoolean(true);
        AtomicBoolean tried = new AtomicBoolean();
        List<ReplayPages.Row> stored = new CopyOnWriteArrayList<>();
        Consumer<List<ReplayPages.Row>> store = rows -> {
            tried.set(true);
            if (away.get()) {
                throw new StoreException("The store is away.", new IOException());
            }
            stored.addAll(rows);
        };
        try (PageWriter writer = new PageWriter(store, 300)) {
            writer.offer(page(0));
            await().untilTrue(tried);
            LongStream.range(1, 10).forEach(number -> writer.offer(page(number)));

            assertThat(writer.dropped()).isEqualTo(6);
            away.set(false);
        }
        assertThat(stored).extracting(ReplayPages.Row::stepsBefore).containsExactly(0L, 1L, 2L, 3L);
    }

    private static ReplayPage page(long number) {
        return new ReplayPage(
                EntityId.of("Dice", "1"), 1, number, 0, new Stored("Dice", 1, "9".repeat(100)), List.of());
    }
}
