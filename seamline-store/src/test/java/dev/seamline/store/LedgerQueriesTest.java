package dev.seamline.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.store.query.LedgerPage;
import dev.seamline.store.query.LedgerQueries;
import dev.seamline.store.query.PageQuery;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

class LedgerQueriesTest {
    private static final EntityId ADA = EntityId.player("ada");

    /** On both sides of the borders between stretches, with many empty ones between. */
    private static final List<Long> IDS =
            List.of(900_000_000L, 5_000_001L, 5_000_000L, 524_288L, 262_144L, 262_143L, 2L, 1L);

    @Test
    void onSqlite(@TempDir Path folder) {
        pagesOfAnySizeHoldEachRowOnce("jdbc:sqlite:" + folder.resolve("world.db"), "");
    }

    @Test
    @EnabledIf(SharedPostgres.AVAILABLE)
    void onPostgresWithoutPassingOverTheLedger() throws InterruptedException {
        String url = SharedPostgres.SERVER.newDatabase();

        pagesOfAnySizeHoldEachRowOnce(url, "OVERRIDING SYSTEM VALUE");

        // A session reports its counts when it ends.
        PlainSql.await(url, "(SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()) = 1");
        String read = "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = 'ledger'";
        assertThat(Long.parseLong(PlainSql.value(url, read))).isBetween(1L, 1_000L);
    }

    private static void pagesOfAnySizeHoldEachRowOnce(String url, String overriding) {
        String insert =
                "INSERT INTO ledger (id, from_account, to_account, asset, amount, node, operation, rule, at_ms) "
                        + overriding;
        try (JdbcStore store = JdbcStore.open(url, 1)) {
            PlainSql.run(
                    url,
                    "WITH RECURSIVE n (i) AS (SELECT 10 UNION ALL SELECT i + 1 FROM n WHERE i < 5000) " + insert
                            + " SELECT i, 'player/bob', 'player/cy', 'item:other', 1, 1, '', '', 0 FROM n");
            List<String> sides = List.of("NULL, 'player/ada'", "'player/ada', NULL", "'player/ada', 'player/ada'");
            IDS.forEach(id -> PlainSql.run(
                    url,
                    insert + " VALUES (" + id + ", " + sides.get((int) (id % 3)) + ", 'item:sword', 1, 1, '', '', 0)"));

            for (int limit : List.of(1, 3, IDS.size())) {
                assertThat(ids(before -> store.ledgerQueries().history(ADA, before, limit)))
                        .isEqualTo(IDS);
                assertThat(ids(before -> store.ledgerQueries().itemHistory("item:sword", before, limit)))
                        .isEqualTo(IDS);
            }
            pagesReadTogetherAreThoseReadAlone(store.ledgerQueries());

            PlainSql.run(url, "UPDATE ledger SET to_account = 'nobody' WHERE id = 5000000");
            assertThat(ids(before -> store.ledgerQueries().history(ADA, before, 2)))
                    .as("a damaged row hides no other")
                    .isEqualTo(IDS.stream().filter(id -> id != 5_000_000).toList());
        }
    }

    private static void pagesReadTogetherAreThoseReadAlone(LedgerQueries ledgerQueries) {
        Set<PageQuery> queries = Set.of(
                new PageQuery(ADA, LedgerPage.NEWEST, 2),
                new PageQuery(ADA, 524_288, 3),
                new PageQuery(EntityId.player("bob"), 100, 4),
                new PageQuery(EntityId.player("nobody"), 100, 1));

        assertThat(ledgerQueries.histories(queries))
                .containsOnlyKeys(queries)
                .allSatisfy((query, page) -> assertThat(page)
                        .isEqualTo(ledgerQueries.history(query.account(), query.before(), query.limit())));
    }

    private static List<Long> ids(LongFunction<LedgerPage> pages) {
        List<Long> ids = new ArrayList<>();
        Long before = LedgerPage.NEWEST;
        while (before != null) {
            LedgerPage page = pages.apply(before);
            assertThat(page.entries()).isNotEmpty();
            page.entries().forEach(entry -> ids.add(entry.id()));
            before = page.next();
        }
        return ids;
    }
}
