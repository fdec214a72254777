package dev.seamline.server.edge.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Handoff;
import dev.seamline.server.base.time.CachedRead;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Looking costs the same however many look, and however long a server runs. */
class BoundsTest {
    record Hero() {}

    @Test
    void allWhoAskShareOneReadUntilItIsStale() {
        List<CompletableFuture<String>> reads = new ArrayList<>();
        CachedRead<String> reading = new CachedRead<>(Duration.ofDays(1).toMillis(), Long.MAX_VALUE, () -> {
            reads.add(new CompletableFuture<>());
            return reads.get(reads.size() - 1);
        });

        assertThat(reading.latestWithoutWaiting()).isNull();
        reading.expire();
        CompletableFuture<String> during = reading.get();
        reads.get(0).complete("first");
        assertThat(during).isCompletedWithValue("first");
        assertThat(reading.get()).isCompletedWithValue("first");
        assertThat(reads).hasSize(1);

        reading.expire();
        assertThat(reading.latestWithoutWaiting()).isEqualTo("first");
        assertThat(reads).hasSize(2);
    }

    @Test
    void oneStallOfTheStoreDoesNotFreezeTheMap() {
        try (StorePoller poller = new StorePoller(null)) {
            assertThat(LongStream.of(0, 100, 9_000).map(poller.survey()::pauseMsAfter))
                    .containsExactly(200L, 1_000L, 2_000L);
        }
    }

    @Test
    void theStuckListNeedsNoTurnOnTheWritersConnection(@TempDir Path folder) {
        String db = "jdbc:sqlite:" + folder.resolve("world.db");
        JdbcStore writer = JdbcStore.open(db, 1);
        writer.close();
        Game game = Game.define("bare", rules -> rules.player(Hero.class, id -> new Hero()));

        try (StorePoller poller = new StorePoller(writer)) {
            assertThat(new StoreView(game, null, writer, db, poller)
                            .trouble()
                            .join()
                            .targets())
                    .isEmpty();
        }
    }

    @Test
    void theOldestHandoffsAreForgotten() {
        RecentHandoffs handoffs = new RecentHandoffs();
        for (int epoch = 1; epoch <= RecentHandoffs.KEPT + 2; epoch++) {
            handoffs.add(new Handoff("h", EntityId.player("ada"), new NodeId(1), new NodeId(2), epoch, null, 0));
        }

        assertThat(handoffs.latest(entry -> entry.epoch() <= 5, 50))
                .map(RecentHandoffs.Entry::epoch)
                .containsExactly(5L, 4L, 3L);
        assertThat(handoffs.latest(entry -> true, 50)).hasSize(50);
    }
}
