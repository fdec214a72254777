package dev.seamline.store;

import static dev.seamline.store.TestNode.NEVER_MS;
import static dev.seamline.store.TestNode.SERVER;
import static dev.seamline.store.TestNode.content;
import static dev.seamline.store.TestNode.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.UsedKey;
import dev.seamline.core.store.Writes;
import dev.seamline.store.commit.ClusterScanSql;
import dev.seamline.store.outbox.Claim;
import dev.seamline.store.outbox.Deliveries;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts the work that PostgreSQL does, since timing it would be at the mercy of the machine. */
@EnabledIf(SharedPostgres.AVAILABLE)
class PostgresPlansTest {
    private static final int ROWS = 10_000;

    private static final String GROW = """
            INSERT INTO entity_row (id, owner, epoch, wake_at_ms, version, state_version, wallet, pending, runtime)
            SELECT 'player/' || i, CASE WHEN i % 2 = 0 THEN 2 END, 1, $never, 0, 0, '{}', '{}', '{}'
            FROM generate_series(1, 2 * $rows) i;
            INSERT INTO message (receiver, origin, number, sender, kind, goods, hops, wake_at_ms)
            SELECT CASE WHEN i % 2 = 0 THEN 'chest/busy' ELSE 'player/' || i END, 1, -i, 'match/1', 'REWARD', '{}', 0, $never
            FROM generate_series(1, 2 * $rows) i;
            INSERT INTO entity_row (id, epoch, version, state_version, wallet, pending, runtime, timer_failed_on)
            SELECT 'season/' || i, 1, 0, 0, '{}', '{}', '{}', 1 FROM generate_series(1, $rows) i;
            INSERT INTO entity_chunk (entity, field, place, text)
            SELECT 'player/' || i, 0, 1, ' ' FROM generate_series(1, $rows) i;
            INSERT INTO used_key SELECT 'chest/busy', i, 0, '', '' FROM generate_series(1, $rows) i
            """.replace("$rows", "" + ROWS).replace("$never", "" + NEVER_MS);

    /** Events that are new, waiting and dead, and pages that are not yet old. */
    private static final String BACKLOG = """
        INSERT INTO outbox SELECT 'event:' || i, 'T', '{}', i, CASE WHEN i % 2 = 0 THEN $never END
        FROM generate_series(1, 2 * $rows) i;
        INSERT INTO outbox_delivery (event, target, tries, due_at_ms)
        SELECT 'event:' || i, 'sink:a', 1, CASE WHEN i % 2 = 0 THEN $never END FROM generate_series(1, 2 * $rows) i;
        INSERT INTO replay_page SELECT 'match/1', 1, i, '{}', $never FROM generate_series(1, $rows) i
        """.replace("$rows", "" + ROWS).replace("$never", "" + NEVER_MS);

    private static final String ROWS_READ = """
            SELECT (SELECT sum(seq_tup_read) FROM pg_stat_user_tables) + (SELECT sum(idx_tup_read) FROM pg_stat_user_indexes)""";

    private final String url = SharedPostgres.SERVER.newDatabase();

    @ParameterizedTest
    @ValueSource(strings = {"never", "when empty", "when tiny", "when large"})
    void noCallPassesOverATableWheneverItWasAnalysed(String analysed) throws InterruptedException {
        try (JdbcStore store = JdbcStore.open(url, SERVER)) {
            analyseIf(analysed.equals("when empty"));
            TestNode node = new TestNode(store);
            new TestNode(store);
            node.claim(EntityId.of("chest", "busy"));
            useEveryStatement(node, 0);
            analyseIf(analysed.equals("when tiny"));
            useEveryStatement(node, 1);
            PlainSql.run(url, GROW);
            analyseIf(analysed.equals("when large"));
            useEveryStatement(node, 2);
            store.inspector().failedTimers(5);
            store.inspector().row(EntityId.player("7"));
            store.inspector().startingWith("player/7", 5);
            store.ledgerQueries().holdings(EntityId.player("7"), 10);
            store.ledgerQueries().match(TestNode.MATCH);
            PlainSql.run(
                    url,
                    "SET enable_seqscan = off",
                    "SELECT * FROM entity_balance WHERE holder = 'player/7'",
                    "SELECT * FROM entity_item WHERE holder = 'player/7'",
                    "SELECT * FROM entity_state WHERE id = 'player/7'");
        }

        assertThat(statistic(ROWS_READ)).isBetween(1L, ROWS / 10L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"never", "when empty", "when large"})
    void deliveryPassesOverNoBacklog(String analysed) throws InterruptedException {
        try (JdbcStore store = JdbcStore.open(url, SERVER)) {
            analyseIf(analysed.equals("when empty"));
            deliver(store, "first");
            PlainSql.run(url, BACKLOG);
            analyseIf(analysed.equals("when large"));
            deliver(store, "second");
        }
        assertThat(statistic(ROWS_READ)).isBetween(1L, ROWS / 10L);
    }

    @ParameterizedTest
    @ValueSource(strings = {"never", "when tiny", "when large"})
    void incidentsAndSurveysPassOverNoDeadNodes(String analysed) throws InterruptedException {
        try (JdbcStore store = JdbcStore.open(url, SERVER)) {
            TestNode node = new TestNode(store);
            store.evict(node.id, new TestNode(store, 2).id, 0);
            analyseIf(analysed.equals("when tiny"));
            node.incidents();
            PlainSql.run(url, """
                    INSERT INTO node (id, server, address, alive, last_batch, renewed_at_ms, died_at_ms, draining, cells, code, crashed)
                    SELECT -i, i, '', FALSE, 0, 0, died_at_ms - 3600000, FALSE, '', code, i % 2 = 0
                    FROM generate_series(1, $rows) i, (SELECT * FROM node WHERE id = 2) dead""".replace("$rows", "" + ROWS));
            analyseIf(analysed.equals("when large"));
            assertThat(node.incidents().crashes()).hasSize(1);
            assertThat(node.survey().members()).hasSize(1);
        }

        assertThat(statistic(ROWS_READ)).isBetween(1L, 100L);
    }

    private void deliver(JdbcStore store, String id) {
        PlainSql.run(url, "INSERT INTO outbox (id, type, body, at_ms) VALUES ('" + id + "', 'T', '{}', -1)");
        Deliveries deliveries = store.deliveries();
        deliveries.announce(List.of("sink:a"));
        deliveries.route(deliveries.news(5), List.of(new Deliveries.Route(id, "sink:a")));
        Claim claim = deliveries.claim("sink:a", 5, 60_000).get(0);
        deliveries.record(List.of(new Claim.Failed(claim, "", 60_000L)));
        deliveries.record(List.of(new Claim.Answered(claim, "")));
        deliveries.record(List.of(new Claim.Done(claim)));
        deliveries.abandon("sink:a", 5);
        store.retention().cleanEvents(0);
        store.retention().cleanReplays(0);
    }

    private static void useEveryStatement(TestNode node, int round) {
        EntityId busy = EntityId.of("chest", "busy");
        EntityId id = EntityId.player("5-" + round);
        Message message = node.message(busy, NEVER_MS);
        node.send(message);
        node.read(new Reads(List.of(id, busy), List.of(id), List.of(busy), 5, 5, List.of(new UsedKey.Name(busy, "k"))));
        node.write(writes -> {
            List<Chunk> chunks = List.of(new Chunk(Chunk.Column.STATE, 1, " "), new Chunk(Chunk.Column.STATE, 2, null));
            writes.updated().add(new Writes.Update(1, row(busy, node.id, 1).withChunks(chunks)));
            writes.consumed().add(message);
        });
        node.survey();
        node.write(writes -> writes.deleted().add(new Writes.Fence(id, 1)));
        new TestNode(node.store).leave();
    }

    @Test
    void anOrdinaryUpdateTouchesNoIndex() throws InterruptedException {
        List<EntityId> ids =
                IntStream.range(0, 200).mapToObj(i -> EntityId.player("p" + i)).toList();
        try (JdbcStore store = JdbcStore.open(url, SERVER)) {
            TestNode node = new TestNode(store);
            node.write(writes -> ids.forEach(id -> writes.created().add(row(id, node.id, 1))));
            for (int round = 0; round < 5; round++) {
                String wallet = "{\"coin\":" + round + "}";
                node.write(writes -> ids.forEach(id -> writes.updated()
                        .add(new Writes.Update(1, row(id, node.id, 1).with(content(wallet))))));
            }
        }

        assertThat(statistic("SELECT n_tup_hot_upd FROM pg_stat_user_tables WHERE relname = 'entity_row'"))
                .isGreaterThan(900);
    }

    @Test
    void aRewrittenChunkTouchesNoIndexAndLogsLessThanItsText() throws InterruptedException {
        List<EntityId> ids =
                IntStream.range(0, 100).mapToObj(i -> EntityId.player("p" + i)).toList();
        String half = "é".repeat(20) + "x".repeat(400);
        List<Chunk> all = IntStream.rangeClosed(1, 30)
                .mapToObj(place -> new Chunk(Chunk.Column.STATE, place, half + "-" + half))
                .toList();
        long walBytes;
        try (JdbcStore store = JdbcStore.open(url, SERVER)) {
            TestNode node = new TestNode(store);
            node.write(writes ->
                    ids.forEach(id -> writes.created().add(row(id, node.id, 1).withChunks(all))));
            String before = PlainSql.value(url, "SELECT pg_current_wal_insert_lsn()");
            for (int round = 0; round < 10; round++) {
                List<Chunk> one = List.of(new Chunk(Chunk.Column.STATE, 7, half + round + half));
                node.write(writes -> ids.forEach(id -> writes.updated()
                        .add(new Writes.Update(1, row(id, node.id, 1).withChunks(one)))));
            }
            walBytes = Long.parseLong(PlainSql.value(url, "SELECT pg_current_wal_insert_lsn() - '" + before + "'"));
        }

        assertThat(statistic("SELECT n_tup_hot_upd FROM pg_stat_user_tables WHERE relname = 'entity_chunk'"))
                .isGreaterThan(900);
        assertThat(walBytes / 1_000).isLessThan(400);
    }

    @Test
    void aLongInboxIsFilledReadConsumedAndSurveyedFromItsEnds() throws InterruptedException {
        try (JdbcStore store = JdbcStore.open(url, SERVER)) {
            TestNode node = new TestNode(store);
            PlainSql.run(url, """
                    INSERT INTO message (receiver, origin, number, sender, kind, goods, hops, wake_at_ms)
                    SELECT 'player/ada', 1, -i, 'match/1', 'REWARD', '{"coin":1}', 0, i FROM generate_series(1, 100000) i""");
            List<Message> oldest = node.claim(TestNode.ADA).messages();
            node.write(writes -> {
                writes.consumed().addAll(oldest);
                writes.sent().add(node.message(TestNode.ADA, 1));
            });

            assertThat(node.survey().waiting()).containsExactly(TestNode.ADA);
        }

        // A survey looks at a fixed number of due messages, and at the receiver of each.
        assertThat(statistic(ROWS_READ)).isBetween(1L, 2L * ClusterScanSql.MAX_DUE_MESSAGES + 200);
    }

    @Test
    void aWalletReadPassesOverNoEvents() throws InterruptedException {
        List<Chunk> chunks = new ArrayList<>();
        for (int place = 1; place <= ROWS; place++) {
            chunks.add(new Chunk(Chunk.Column.RUNTIME, place, "{\"type\":\"Said\",\"json\":\"{}\"},"));
        }
        chunks.add(new Chunk(Chunk.Column.RUNTIME, ROWS + 1, "{\"type\":\"Said\",\"json\":\"{}\"}],\"ite"));
        chunks.add(new Chunk(
                Chunk.Column.RUNTIME, ROWS + 2, "ms\":{\"item:A:1\":{\"type\":\"A\",\"version\":1,\"json\":\"{}\"}}}"));
        try (JdbcStore store = JdbcStore.open(url, SERVER)) {
            TestNode node = new TestNode(store);
            node.create(row(TestNode.ADA, node.id, 1)
                    .with(new EntityRow.Content(1, "{}", 1, "{\"item:A:1\":1}", "{}", "{\"unread\":["))
                    .withChunks(chunks));

            assertThat(store.ledgerQueries().holdings(TestNode.ADA, 10).items()).containsOnlyKeys("item:A:1");
        }

        assertThat(statistic(ROWS_READ)).isBetween(1L, 100L);
    }

    @Test
    void aScanDoesNotSortALedgerThatOutgrowsTheCache() throws InterruptedException {
        try (JdbcStore store = JdbcStore.open(url + "&options=-c%20effective_cache_size=8kB", SERVER)) {
            new TestNode(store)
                    .write(writes -> writes.transfers().addAll(Collections.nCopies(ROWS, TestNode.coin(TestNode.ADA))));

            assertThat(Dump.of(store)).hasSize(ROWS);
        }

        assertThat(statistic("SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = 'ledger'"))
                .isZero();
    }

    private void analyseIf(boolean wanted) {
        if (wanted) {
            // VACUUM reads rows too, but counts none.
            PlainSql.run(
                    url,
                    "VACUUM ANALYZE entity_row, entity_chunk, message, used_key, node, outbox, outbox_delivery, replay_page");
        }
    }

    /** A session reports its counts when it ends. */
    private long statistic(String query) throws InterruptedException {
        PlainSql.await(url, "(SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()) = 1");
        return Long.parseLong(PlainSql.value(url, query));
    }
}
