package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.SERVER;
import static dev.seamline.store.TestNode.coin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.core.store.StoreException;
import dev.seamline.core.store.StoreRefusedException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@EnabledIf(PgBouncer.AVAILABLE)
class PoolerTest {
    private static final String NAMED = "pooler in transaction or statement mode";
    private static final String LOCKS = """
            SELECT pid FROM pg_locks JOIN pg_database d ON d.oid = database
            WHERE locktype = 'advisory' AND datname = current_database()""";

    private final String url = SharedPostgres.SERVER.newDatabase();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"transaction, 1, 0", "transaction, 2, 0", "transaction, 2, 1", "transaction, 3, 1", "statement, 1, 0"})
    void aPoolerThatSharesSessionsIsRefusedByNameAndNothingIsLeftInThem(String mode, int sessions, int roundRobin)
            throws Exception {
        try (PgBouncer pooler = new PgBouncer(
                folder,
                "pool_mode = " + mode,
                "default_pool_size = " + sessions,
                "server_round_robin = " + roundRobin)) {
            String pooled = pooler.inFrontOf(url) + "&prepareThreshold=0";
            fill(pooled, sessions - 1);

            for (Function<String, JdbcStore> open : List.<Function<String, JdbcStore>>of(
                    each -> JdbcStore.open(each, SERVER), JdbcStore::openReadOnly, JdbcStore::openBeside)) {
                assertThatThrownBy(() -> open.apply(pooler.inFrontOf(url)))
                        .isInstanceOf(StoreRefusedException.class)
                        .hasMessageContaining(NAMED);
            }

            assertThat(PlainSql.rows(url, LOCKS)).isEmpty();
            assertThat(PlainSql.rows(pooled, "SELECT name FROM pg_prepared_statements"))
                    .isEmpty();
            assertThat(PlainSql.value(pooled, "SHOW enable_seqscan")).isEqualTo("on");
        }
    }

    /** Makes the pool open one more session than it holds transactions. */
    private static void fill(String pooled, int held) throws Exception {
        try (Connection connection = DriverManager.getConnection(pooled);
                Statement statement = connection.createStatement()) {
            statement.execute(held > 0 ? "BEGIN" : "SELECT 1");
            if (held > 0) {
                fill(pooled, held - 1);
                statement.execute("COMMIT");
            }
        }
    }

    @Test
    void sessionModeWorks() throws Exception {
        try (PgBouncer pooler = new PgBouncer(folder, "pool_mode = session");
                JdbcStore store = JdbcStore.open(pooler.inFrontOf(url), SERVER)) {
            TestNode node = new TestNode(store);
            node.write(writes -> writes.transfers().add(coin(ADA)));

            assertThat(node.member(node.id).connected()).isTrue();
            assertThat(PlainSql.rows(url, LOCKS)).isEmpty();
            try (JdbcStore reader = JdbcStore.openReadOnly(pooler.inFrontOf(url))) {
                assertThat(Dump.of(reader)).containsExactly(coin(ADA));
            }
        }
    }

    @Test
    void aPoolerWhoseModeIsChangedUnderAStoreGetsNoCommitInAnotherSession() throws Exception {
        // Simple queries prepare nothing, so as with a pooler that tracks prepared statements, nothing else would fail.
        try (PgBouncer pooler = new PgBouncer(folder, "pool_mode = session", "server_reset_query_always = 1");
                JdbcStore store = JdbcStore.open(pooler.inFrontOf(url) + "&preferQueryMode=simple", SERVER)) {
            TestNode node = new TestNode(store);

            pooler.set("pool_mode = 'transaction'");
            // The pooler takes the session back when its next transaction ends.
            assertThat(store.game()).isPresent();

            assertThatThrownBy(() -> node.write(writes -> writes.transfers().add(coin(ADA))))
                    .isInstanceOf(StoreException.class);
            assertThatThrownBy(store::game).hasMessageContaining(NAMED);
            assertThat(PlainSql.rows(url, "SELECT id FROM ledger")).isEmpty();
        }
    }
}
