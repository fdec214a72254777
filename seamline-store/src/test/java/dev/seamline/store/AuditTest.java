package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static dev.seamline.store.TestNode.MATCH;
import static dev.seamline.store.TestNode.PET;
import static dev.seamline.store.TestNode.SERVER;
import static dev.seamline.store.TestNode.follower;
import static dev.seamline.store.TestNode.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.feature.audit.AuditReport;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Json;
import dev.seamline.store.sql.Sqlite;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Damages a sound store by SQL, and expects the audit to name the damage. */
class AuditTest {
    private static final String COLUMNS = "from_account, to_account, asset, amount, node, operation, rule, key, at_ms";
    private static final String COPY = "INSERT INTO ledger (" + COLUMNS + ") SELECT " + COLUMNS + " FROM ledger WHERE ";
    private static final String ADAS_REWARD = "operation = 'result:match/1' AND to_account = 'player/ada'";

    @Nested
    class OnSqlite extends Cases {
        @TempDir
        Path folder;

        @Override
        String emptyDatabase() {
            return Sqlite.PREFIX + folder.resolve("world.db");
        }

        @Test
        void anAmountThatIsNotWholeIsNamed() {
            assertThat(auditAfter("UPDATE ledger SET amount = 10.5 WHERE id = 1")
                            .violations())
                    .contains("The ledger row 1 cannot be read. Its amount is not a whole number.");
        }
    }

    @Nested
    @EnabledIf(SharedPostgres.AVAILABLE)
    class OnPostgres extends Cases {
        @Override
        String emptyDatabase() {
            return SharedPostgres.SERVER.newDatabase();
        }
    }

    abstract static class Cases {
        abstract String emptyDatabase();

        static Stream<Arguments> damage() {
            return Stream.of(
                    arguments(
                            "DELETE FROM ledger WHERE id = 1",
                            "player/ada holds 15 coin, but its ledger rows add up to 5"),
                    arguments(wallet("{\"coin\":16}"), "player/ada holds 16 coin, but its ledger rows add up to 15"),
                    arguments(wallet("{\"coin\":-1}"), "player/ada has a negative balance"),
                    arguments(wallet("{\"coin\":99999999999999999999}"), "player/ada has an oversized balance"),
                    arguments(wallet("{\"coin\":1.5}"), "The wallet of player/ada cannot be read"),
                    arguments(wallet("garbage"), "The wallet of player/ada cannot be read"),
                    arguments("UPDATE entity_row SET pending = '{}'", "player/ada holds 0 gem"),
                    arguments("UPDATE entity_row SET state = '{'", "The state of player/ada cannot be read"),
                    arguments("DELETE FROM message", "player/bob holds 0 coin"),
                    arguments(
                            "UPDATE message SET goods = '{\"coin\":null}'",
                            "The message row player/bob cannot be read"),
                    arguments(
                            "UPDATE ledger SET to_account = 'nobody' WHERE id = 1", "The ledger row 1 cannot be read"),
                    arguments("UPDATE ledger SET amount = " + Long.MIN_VALUE, "is not a possible amount"),
                    arguments(
                            COPY + ADAS_REWARD + ";" + wallet("{\"coin\":22}"),
                            "match/1 gives player/ada a reward of 7 coin, but the ledger paid 14"),
                    arguments(
                            "UPDATE ledger SET to_account = 'pet/rex' WHERE " + ADAS_REWARD,
                            "gives pet/rex a reward of 0 coin, but the ledger paid 7"),
                    arguments(
                            "UPDATE ledger SET asset = 'gem' WHERE " + ADAS_REWARD,
                            "gives player/ada a reward of 7 coin, but the ledger paid 0"),
                    arguments(
                            "UPDATE ledger SET from_account = 'pet/rex' WHERE " + ADAS_REWARD,
                            "match/1 is not a reward"),
                    arguments("DELETE FROM match_result", "player/ada has a reward from match/1, which has no result"),
                    arguments("UPDATE match_result SET result = '{}'", "The result of match/1 cannot be read"),
                    arguments("DELETE FROM outbox", "The result of match/1 has no outbox event"),
                    arguments(
                            "UPDATE outbox SET id = 'result:match/2'", "result:match/2 announces a match that has no"),
                    arguments(
                            COPY + "id = 1;" + wallet("{\"coin\":25}"),
                            "key quest moved coin for player/ada more than once"),
                    arguments("UPDATE used_key SET operation = 'other'", "which is not the operation that used it"),
                    arguments(
                            "UPDATE entity_row SET owner = NULL WHERE id = 'pet/rex'",
                            "pet/rex has another owner than"),
                    arguments(
                            "DELETE FROM entity_row WHERE id = 'player/ada'",
                            "pet/rex follows player/ada, which has no row"),
                    arguments("UPDATE entity_row SET problem = 'odd'", "player/ada is set aside with a problem: odd"));
        }

        @Test
        void aSoundStoreIsClean() {
            assertThat(auditAfter("SELECT 1")).isEqualTo(new AuditReport(3, 5, List.of(), 0));
        }

        @ParameterizedTest
        @MethodSource("damage")
        void damageIsNamed(String sql, String expected) {
            assertThat(auditAfter(sql).violations())
                    .anySatisfy(line -> assertThat(line).contains(expected));
        }

        @Test
        void aLongListIsCutButCounted() {
            AuditReport report = auditAfter((COPY + "key = 'quest' AND asset = 'coin';").repeat(7));

            assertThat(report.violations()).hasSize(AuditReport.MAX_LISTED);
            assertThat(report.violationCount()).isEqualTo(127 + 1);
        }

        AuditReport auditAfter(String damage) {
            String url = emptyDatabase();
            try (JdbcStore store = JdbcStore.open(url, SERVER)) {
                play(new TestNode(store));
            }
            PlainSql.run(url, damage.split(";"));
            try (JdbcStore store = JdbcStore.openReadOnly(url)) {
                return Audit.of(store);
            }
        }
    }

    private static String wallet(String json) {
        return "UPDATE entity_row SET wallet = '" + json + "' WHERE id = 'player/ada'";
    }

    /** Ada does a quest, pays Bob and wins a match. Bob has no row, only mail. */
    private static void play(TestNode node) {
        Cause quest = new Cause("action:player/ada:1:1", "Claim", "quest");
        Cause settled = new Cause(OperationId.RESULT.of(MATCH), "Finish", null);
        MatchResult result = new MatchResult(MATCH, "1", "dev", 0, 9, List.of(standing(ADA, 7), standing(BOB, 3)));
        EntityRow.Content ada = new EntityRow.Content(1, "{}", 1, "{\"coin\":15}", "{\"gem\":1}", "{}");
        node.write(writes -> {
            writes.created().addAll(List.of(row(ADA, node.id, 1).with(ada), follower(PET, node.id, 1, ADA)));
            writes.keys().add(new UsedKey(new UsedKey.Name(ADA, "quest"), 1, quest.operation(), ""));
            writes.transfers()
                    .addAll(List.of(
                            new Transfer(null, ADA, "coin", 10, quest, 1),
                            new Transfer(null, ADA, "gem", 1, quest, 1),
                            new Transfer(ADA, BOB, "coin", 2, new Cause("action:player/ada:1:2", "Pay", null), 2),
                            new Transfer(null, ADA, "coin", 7, settled, 3),
                            new Transfer(null, BOB, "coin", 3, settled, 3)));
            writes.sent().add(node.message(BOB, 2, Goods.of("coin", 2)));
            writes.sent().add(node.message(BOB, 3, Goods.of("coin", 3)));
            writes.results().add(new ResultRow(MATCH, Json.LENIENT.writeValueAsString(result), 3));
            writes.outbox().add(new OutboxEvent(settled.operation(), OutboxEvent.MATCH_SETTLED, "{}", 3));
        });
    }

    private static Standing standing(EntityId player, long coins) {
        return new Standing(player, "played", coins, Goods.of("coin", coins));
    }
}
