package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static dev.seamline.store.TestNode.SERVER;
import static dev.seamline.store.TestNode.coin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.seamline.core.store.Batch;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.Reads;
import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.verify.net.FaultProxy;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.net.InetSocketAddress;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** A primary and its synchronous standby, reached over TLS by a user with no special rights. */
@EnabledIf(SharedPostgres.AVAILABLE)
class PostgresFailoverTest {
    /** So that only noticing the new primary can end a wait for the old one. */
    private static final String NO_TIMEOUTS = "&socketTimeout=0&connectTimeout=0";

    private final ThrowawayPostgres first = ThrowawayPostgres.start();
    private final String firstUrl = asManaged(first.newDatabase());
    private final ThrowawayPostgres second = first.startStandby();
    private final String secondUrl = firstUrl.replace(":" + first.port(), ":" + second.port());
    private final String bothUrl = first.withHost(firstUrl, second) + NO_TIMEOUTS;

    private static String asManaged(String admin) {
        PlainSql.run(
                admin,
                """
                COPY (SELECT WHERE FALSE) TO PROGRAM 'openssl req -x509 -nodes -subj /CN=db -newkey ec \
                -pkeyopt ec_paramgen_curve:prime256v1 -keyout server.key -out server.crt'""",
                "ALTER SYSTEM SET ssl = on",
                "SELECT pg_reload_conf()",
                "CREATE USER game",
                "GRANT ALL ON SCHEMA public TO game");
        return admin.replace("user=postgres", "user=game&sslmode=require");
    }

    @AfterEach
    void stop() {
        first.close();
        second.close();
    }

    @Test
    void theStoreFollowsEachPromotionAndNeverGoesBackToAnOldPrimary() {
        try (JdbcStore store = JdbcStore.open(bothUrl, SERVER)) {
            TestNode node = new TestNode(store);
            node.write(writes -> writes.transfers().add(coin(ADA)));
            // More than the sockets' buffers hold, so the call is stuck in a write.
            OutboxEvent large = new OutboxEvent("large", "t", '"' + "x".repeat(16 << 20) + '"', 1);
            Batch batch = node.next(writes -> writes.outbox().add(large), Reads.NONE);

            first.freeze();
            var onOldConnection = aside(() -> store.commit(batch));
            var onNewConnection = aside(store::game);
            second.promote();

            assertThatThrownBy(CompletableFuture.allOf(onOldConnection, onNewConnection)::join)
                    .hasMessageContaining("The primary is now 127.0.0.1:" + second.port());
            node.commit(batch);
            assertThat(PlainSql.rows(secondUrl, "SELECT id FROM outbox")).containsExactly("large");
            try (JdbcStore startedBesideFrozen = JdbcStore.open(bothUrl, 2)) {
                new TestNode(startedBesideFrozen, 2);
            }

            first.thaw();
            try (JdbcStore startedBesideThawed = JdbcStore.open(bothUrl, 3)) {
                untilAnswered(() -> new TestNode(startedBesideThawed, 3));
            }
            assertThat(PlainSql.rows(secondUrl, "SELECT server FROM node ORDER BY id"))
                    .containsExactly(Long.toString(SERVER), "2", "3");

            second.crash();
            assertThat(failureWith("from before the last failover", store::game))
                    .hasMessageContaining("refused");
            second.restart();
            first.follow(second);
            node.write(writes -> writes.transfers().add(coin(BOB)));

            second.crash();
            failureWith("is a standby", store::game);
            first.promote();
            node.write(writes -> {});
            assertThat(PlainSql.rows(firstUrl, "SELECT to_account FROM ledger ORDER BY id"))
                    .containsExactly(ADA.text(), BOB.text());
        }
    }

    @Test
    void theStoreFollowsOneAddressThatIsMovedToThePromotedStandby() {
        try (FaultProxy address = new FaultProxy(new InetSocketAddress("127.0.0.1", first.port()));
                JdbcStore store = JdbcStore.open(
                        firstUrl.replace(":" + first.port(), ":" + address.port()) + NO_TIMEOUTS, SERVER)) {
            TestNode node = new TestNode(store);
            Batch batch = node.next(writes -> writes.transfers().add(coin(ADA)), Reads.NONE);

            first.freeze();
            var stuck = aside(() -> store.commit(batch));
            assertThatThrownBy(() -> JdbcStore.open(firstUrl + "&connectTimeout=1&socketTimeout=0", SERVER))
                    .hasMessageContaining("no answer within the connectTimeout");
            second.promote();
            address.moveTo(new InetSocketAddress("127.0.0.1", second.port()));

            assertThatThrownBy(stuck::join).hasMessageContaining("restarted or replaced");
            node.commit(batch);
            assertThat(Dump.of(store)).containsExactly(coin(ADA));
        }
    }

    @Test
    void aCommitThatWaitsForItsStandbyIsNamedAndLeftToFinish() throws InterruptedException {
        try (JdbcStore store = JdbcStore.open(bothUrl, SERVER)) {
            TestNode node = new TestNode(store);

            second.freeze();
            commitWhileTheStandbyIs("missing or stalled:", node, second::thaw);
            second.crash();
            commitWhileTheStandbyIs("missing: synchronous_standby_names is '*'", node, second::restart);

            assertThat(Dump.of(store)).containsExactly(coin(ADA), coin(ADA));
        }
    }

    private void commitWhileTheStandbyIs(String words, TestNode node, Runnable cure) throws InterruptedException {
        Batch batch = node.next(writes -> writes.transfers().add(coin(ADA)), Reads.NONE);
        var slow = aside(() -> node.commit(batch));
        PlainSql.await(firstUrl, "EXISTS (SELECT FROM pg_stat_activity WHERE wait_event = 'SyncRep')");

        failureWith("synchronous standby that is " + words, () -> node.store.commit(batch));
        cure.run();

        assertThat(slow.join()).isEqualTo(CommitReads.NOTHING);
    }

    @Test
    void theUrlsKindOfServerAndItsSocketTimeoutAreHonoured() throws InterruptedException {
        JdbcStore.open(bothUrl + "&targetServerType=primary", SERVER).close();
        PlainSql.await(secondUrl, "to_regclass('set_aside') IS NOT NULL");
        String readers = "SELECT 1 FROM pg_stat_activity WHERE application_name = 'seamline-reader'";

        try (JdbcStore reader = JdbcStore.openReadOnly(bothUrl + "&target_session_attrs=standby")) {
            assertThat(reader.game()).isEmpty();
            assertThat(PlainSql.rows(firstUrl, readers)).isEmpty();
            assertThat(PlainSql.rows(secondUrl, readers)).isNotEmpty();
        }
        assertThatThrownBy(() -> JdbcStore.openReadOnly(secondUrl + "&targetServerType=primary"))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining("is a standby");
        assertThatThrownBy(() -> JdbcStore.open(bothUrl + "&targetServerType=preferSecondary", SERVER))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining("targetServerType");

        try (JdbcStore hasty = untilAnswered(() -> JdbcStore.openBeside(firstUrl + "&socketTimeout=1"))) {
            untilAnswered(hasty::game);
            first.freeze();
            assertThatThrownBy(hasty::game).hasMessageContaining("socketTimeout of 1 s");
        }
    }

    private static <T> CompletableFuture<T> aside(Supplier<T> call) {
        return CompletableFuture.supplyAsync(call, task -> new Thread(task).start());
    }

    /** The test's own timeout ends this wait and the next. */
    private static <T> T untilAnswered(Supplier<T> call) {
        while (true) {
            try {
                return call.get();
            } catch (StoreException e) {
                if (e instanceof StoreRefusedException || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
            }
        }
    }

    /** Repeats a call that must fail, until it says these words. */
    private static StoreException failureWith(String words, Runnable call) {
        while (true) {
            StoreException failure = catchThrowableOfType(StoreException.class, call::run);
            assertThat(failure).isNotNull();
            if (failure.getMessage().contains(words)) {
                return failure;
            }
            assertThat(Thread.currentThread().isInterrupted())
                    .as(failure.getMessage())
                    .isFalse();
        }
    }
}
