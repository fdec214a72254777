package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static dev.seamline.store.TestNode.MATCH;
import static dev.seamline.store.TestNode.NEVER_MS;
import static dev.seamline.store.TestNode.PET;
import static dev.seamline.store.TestNode.SERVER;
import static dev.seamline.store.TestNode.claims;
import static dev.seamline.store.TestNode.coin;
import static dev.seamline.store.TestNode.content;
import static dev.seamline.store.TestNode.follower;
import static dev.seamline.store.TestNode.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.seamline.api.EntityId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.SettlementRows;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.UsedKey;
import dev.seamline.core.store.Writes;
import dev.seamline.store.HoldingProxy.Hold;
import java.io.IOException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** Two servers on one database. Node a reaches it through a proxy that can freeze a batch. */
@EnabledIf(SharedPostgres.AVAILABLE)
class PostgresTrapsTest {
    private static final String SESSIONS = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND ";

    private final String url = SharedPostgres.SERVER.newDatabase();
    private HoldingProxy proxy;
    private JdbcStore proxied;
    private JdbcStore direct;
    private TestNode a;
    private TestNode b;

    @BeforeEach
    void open() throws IOException {
        proxy = new HoldingProxy(SharedPostgres.SERVER.port());
        direct = JdbcStore.open(url, 2);
        proxied = JdbcStore.open(proxy.inFrontOf(url), SERVER);
        a = new TestNode(proxied);
        b = new TestNode(direct, 2);
        a.create(row(ADA, a.id, 1));
    }

    @AfterEach
    void close() throws IOException {
        proxied.close();
        direct.close();
        proxy.close();
    }

    @Test
    void anOldOwnersWriteThatArrivesAfterTheCutoverIsRefused() throws Exception {
        Batch cutover = a.next(writes -> writes.updated().add(new Writes.Update(1, row(ADA, b.id, 2))), Reads.NONE);
        Batch pay = payAda();
        CompletableFuture<CommitResult> late = hold(
                Hold.EVERYTHING,
                new Batch(a.id, cutover.number() + 1, pay.load(), pay.writes(), List.of(), Reads.NONE));
        a.commit(cutover);

        proxy.release();

        assertThat(late.join()).isEqualTo(Fenced.NOT_OWNER);
        assertThat(Dump.of(direct)).containsExactly(row(ADA, b.id, 2));
    }

    @Test
    void theSearchForStuckMatchesGivesUpOnADatabaseThatDoesNotAnswer() throws SQLException {
        try (Connection other = DriverManager.getConnection(url);
                Statement statement = other.createStatement()) {
            statement.execute("BEGIN; LOCK TABLE entity");

            assertThatThrownBy(() -> direct.inspector().stuck(List.of("Bout"), 1))
                    .isInstanceOf(StoreException.class);
        }
    }

    @Test
    void anOldOwnersWriteThatArrivesAfterAFailoverIsRefused() throws Exception {
        CompletableFuture<CommitResult> late = hold(Hold.EVERYTHING, payAda());
        assertThat(direct.evict(b.id, a.id, 0)).isTrue();
        b.claim(ADA);

        proxy.release();

        assertThat(late.join()).isEqualTo(Fenced.evicted(a.id));
        assertThat(Dump.of(direct)).containsExactly(row(ADA, b.id, 2));
    }

    @Test
    void theDatabaseItselfRefusesASecondResult() {
        a.write(writes -> writes.results().add(new ResultRow(MATCH, "{}", 1)));

        assertThat(b.attempt(writes -> writes.results().add(new ResultRow(MATCH, "[]", 2))))
                .isEqualTo(Fenced.duplicate("match_result"));
        assertThatThrownBy(() -> PlainSql.run(url, "INSERT INTO match_result VALUES ('match/1', '[]', 0, 2)"))
                .hasMessageContaining("violates unique constraint");
    }

    @Test
    void aReportThatLosesARaceIsLeftOutAndItsBatchGoesIn() throws Exception {
        SettlementRows winner = a.report(MATCH, ADA);
        SettlementRows other = b.report(EntityId.of("match", "2"), BOB);
        CompletableFuture<CommitResult> first = hold(Hold.COMMIT, a.next(winner::book, Reads.NONE));
        CompletableFuture<CommitResult> second =
                commitAside(() -> commitUntilAnswered(direct, b.next(b.report(MATCH, BOB), other)));
        PlainSql.await(url, "EXISTS (" + SESSIONS + "wait_event_type = 'Lock')");

        proxy.release();

        assertThat(first.join()).isEqualTo(CommitReads.NOTHING);
        assertThat(((CommitReads) second.join()).earlier()).isEqualTo(Map.of(MATCH, winner.result()));
        assertThat(Dump.of(direct)).hasSize(8).contains(winner.result()).containsAll(TestNode.rowsOf(other));
    }

    @Test
    void aRetryThatWaitsOnItsOwnOriginalIsToldThatItIsIn() throws Exception {
        Batch batch = payAda();
        CompletableFuture<CommitResult> original = hold(Hold.COMMIT, batch);
        CompletableFuture<CommitResult> retry = commitAside(() -> commitUntilAnswered(proxied, batch));
        PlainSql.await(url, "EXISTS (" + SESSIONS + "wait_event_type = 'Lock')");

        proxy.release();

        assertThat(retry.join()).isInstanceOf(CommitReads.class).isEqualTo(original.join());
        assertThat(((CommitReads) retry.join()).rows()).containsExactly(EntityRow.blank(BOB, a.id));
        assertThat(Dump.of(direct)).containsOnlyOnce(coin(ADA));
    }

    @Test
    void aRetryBehindALockFailsInsteadOfHanging() throws Exception {
        Batch batch = payAda();
        hold(Hold.COMMIT, batch);

        assertThatThrownBy(() -> proxied.commit(batch))
                .isExactlyInstanceOf(StoreException.class)
                .hasMessageContaining("lock timeout");
    }

    @Test
    void aNodeFrozenInMidTransactionIsEvictedAndItsRetryIsToldSo() throws Exception {
        Batch batch = payAda();
        CompletableFuture<CommitResult> frozen = hold(Hold.COMMIT, batch);

        assertThat(direct.evict(b.id, a.id, 0)).isTrue();

        assertThat(b.claim(ADA).rows()).containsExactly(row(ADA, b.id, 2));
        proxy.release();
        assertThatThrownBy(frozen::join).hasCauseInstanceOf(StoreException.class);
        assertThat(proxied.commit(batch)).isEqualTo(Fenced.evicted(a.id));
        assertThat(Dump.of(direct)).containsExactly(row(ADA, b.id, 2));
    }

    @Test
    void anOpenTransactionSurvivesEveryEvictionButItsOwnNodes() throws Exception {
        TestNode sibling = new TestNode(proxied);
        TestNode dead = new TestNode(direct, 2);
        dead.leave();
        CompletableFuture<CommitResult> open = hold(Hold.COMMIT, payAda());

        assertThat(direct.evict(b.id, a.id, NEVER_MS)).isFalse();
        assertThat(direct.evict(dead.id, a.id, 0)).isFalse();
        assertThat(direct.evict(b.id, sibling.id, 0)).isTrue();
        try (JdbcStore elsewhere = JdbcStore.open(SharedPostgres.SERVER.newDatabase(), SERVER)) {
            TestNode namesake = new TestNode(elsewhere);
            assertThat(namesake.id).isEqualTo(a.id);
            namesake.leave();
        }

        proxy.release();
        assertThat(open.join()).isInstanceOf(CommitReads.class);
    }

    @Test
    void aClaimWaitsNeitherForAnOwnerNorForAnotherClaim() throws Exception {
        a.create(row(BOB, null, 1), follower(PET, null, 1, BOB));
        hold(Hold.COMMIT, payAda());

        CommitReads loaded = b.claim(ADA, PET);

        assertThat(loaded.rows()).isEmpty();
        assertThat(loaded.owners()).containsExactly(entry(ADA, a.id));
    }

    @Test
    void aServerIsConnectedUntilItsLastConnectionEnds() throws Exception {
        assertThat(b.member(a.id).connected()).isTrue();

        proxy.close();
        PlainSql.await(url, "NOT EXISTS (" + SESSIONS + "application_name = 'seamline " + SERVER + "')");

        assertThat(b.member(a.id).connected()).isFalse();
        assertThat(b.member(b.id).connected()).isTrue();
    }

    @Test
    void aBatchWithFencesWritesAndReadsIsOneRoundTripAndSoIsAnEviction() {
        Reads reads =
                new Reads(List.of(BOB), List.of(ADA), List.of(ADA), 5, 5, List.of(new UsedKey.Name(ADA, "quest")));
        Writes.Update update = new Writes.Update(1, row(ADA, a.id, 1));
        int before = proxy.roundTrips.get();

        for (int i = 0; i < 10; i++) {
            a.commit(a.next(writes -> writes.updated().add(update), reads));
            proxied.evict(a.id, b.id, 0);
        }

        assertThat(proxy.roundTrips.get() - before).isEqualTo(20);
    }

    private static CompletableFuture<CommitResult> commitAside(Supplier<CommitResult> commit) {
        return CompletableFuture.supplyAsync(commit, task -> new Thread(task).start());
    }

    private Batch payAda() {
        return a.next(
                writes -> {
                    writes.updated().add(new Writes.Update(1, row(ADA, a.id, 1).with(content("{\"coin\":1}"))));
                    writes.transfers().add(coin(ADA));
                },
                claims(BOB));
    }

    private CompletableFuture<CommitResult> hold(Hold hold, Batch batch) throws InterruptedException {
        proxy.holdNext(hold);
        CompletableFuture<CommitResult> result = commitAside(() -> proxied.commit(batch));
        proxy.awaitHeld();
        if (hold == Hold.COMMIT) {
            // The reads come after every write, so by then the batch holds all its locks.
            PlainSql.await(
                    url,
                    "EXISTS (" + SESSIONS
                            + "backend_xid IS NOT NULL AND wait_event = 'ClientRead' AND query = 'COMMIT')");
        }
        return result;
    }

    private static CommitResult commitUntilAnswered(JdbcStore store, Batch batch) {
        while (true) {
            try {
                return store.commit(batch);
            } catch (StoreException e) {
                assertThat(e).hasMessageContaining("lock timeout");
            }
        }
    }
}
