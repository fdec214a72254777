package dev.seamline.server.edge.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.backend.Reply;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.server.TestServers;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How many reads run, wait and share a trip. What follows a read runs on its worker, and so can hold that up. */
class ReadLimitsTest {
    private static final Orders NO_ORDERS = order -> CompletableFuture.completedFuture(Reply.UNKNOWN);

    private final CompletableFuture<Void> released = new CompletableFuture<>();
    private String db;
    private JdbcStore store;

    @BeforeEach
    void open(@TempDir Path folder) {
        db = TestServers.sqlite(folder);
        store = JdbcStore.open(db, 1);
    }

    @AfterEach
    void close() {
        released.complete(null);
        store.close();
    }

    private HttpApi api() {
        return new HttpApi(
                new ApiTokens("t", "", ""),
                store,
                NO_ORDERS,
                9,
                new ContentLibrary("game", List.of()),
                new Metrics(null));
    }

    private static CompletableFuture<Answer> get(HttpApi api, String path) {
        return api.open("GET", path, "Bearer t").apply(new byte[0]);
    }

    private void giveAdaGold(int times) {
        TestServers.sql(
                db,
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " + times + ")"
                        + " INSERT INTO ledger (to_account, asset, amount, node, operation, rule, at_ms)"
                        + " SELECT 'player/ada', 'gold', 1, 1, 'o', 'r', 0 FROM n");
        TestServers.sql(
                db,
                "INSERT INTO entity_row (id, epoch, version, state_version, wallet, pending, runtime)"
                        + " VALUES ('player/ada', 1, 1, 1, '{\"gold\":" + times + "}', '{}', '{}')");
    }

    /** Returns false if the read was over too soon. */
    private boolean holdsAWorker(HttpApi api) {
        Thread caller = Thread.currentThread();
        CompletableFuture<Boolean> held = new CompletableFuture<>();
        var unused = get(api, "/v1/items/item:1/ledger").thenRun(() -> {
            held.complete(!Thread.currentThread().equals(caller));
            if (held.join()) {
                released.join();
            }
        });
        return held.orTimeout(1, TimeUnit.MINUTES).join();
    }

    @Test
    void fourReadsRunAnd4096WaitAndTheNextGets503() {
        try (HttpApi api = api()) {
            for (int held = 0; held < 4; ) {
                held += holdsAWorker(api) ? 1 : 0;
            }

            List<CompletableFuture<Answer>> waiting = Stream.generate(() -> get(api, "/v1/players/ada/wallet"))
                    .limit(4_096)
                    .toList();

            assertThat(get(api, "/v1/players/ada/wallet"))
                    .isCompletedWithValueMatching(answer -> answer.status() == 503);
            assertThat(waiting).noneMatch(CompletableFuture::isDone);
            released.complete(null);
            assertThat(waiting).allMatch(read -> read.join().status() == 200);
        }
    }

    @ParameterizedTest
    @CsvSource({"wallet, 256", "ledger, 16"})
    void oneTripTakesOnlySoManyReads(String what, int most) {
        List<String> path = Route.segments("/v1/players/ada/" + what);
        try (Workers worker = new Workers("test", 1, 1_000)) {
            Route route = new WalletCalls(NO_ORDERS, store.ledgerQueries(), worker, 9)
                    .routes().stream()
                            .filter(each -> each.matches(path))
                            .findAny()
                            .orElseThrow();
            var unused = worker.run(released::join);
            List<CompletableFuture<Answer>> reads = Stream.generate(() -> route.call(path, "", new byte[0]))
                    .limit(most + 1)
                    .toList();
            CompletableFuture<Void> betweenTrips = reads.get(0).thenRun(() -> giveAdaGold(1));

            released.complete(null);
            betweenTrips.join();

            assertThat(reads.subList(0, most))
                    .noneMatch(read -> read.join().body().toString().contains("gold"));
            assertThat(reads.get(most).join().body().toString()).contains("gold");
        }
    }

    @Test
    void aPageHas100EntriesUnlessAskedForUpTo1000() {
        giveAdaGold(1_001);
        try (HttpApi api = api()) {
            assertThat(get(api, "/v1/players/ada/ledger").join().body().get("entries"))
                    .hasSize(100);
            assertThat(get(api, "/v1/players/ada/ledger?limit=1000")
                            .join()
                            .body()
                            .get("entries"))
                    .hasSize(1_000);
        }
    }
}
