package dev.seamline.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.core.feature.audit.Audit;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

class PrivacyTest {
    private static final EntityId ADA = EntityId.player("ada");
    private static final EntityId NOBODY = EntityId.player("nobody");

    @Test
    void onSqlite(@TempDir Path folder) {
        aLateRewardGoesWithItsLedgerRowUnlessThePlayerIsBack("jdbc:sqlite:" + folder.resolve("world.db"));
    }

    @Test
    @EnabledIf(SharedPostgres.AVAILABLE)
    void onPostgres() {
        aLateRewardGoesWithItsLedgerRowUnlessThePlayerIsBack(SharedPostgres.SERVER.newDatabase());
    }

    private static void aLateRewardGoesWithItsLedgerRowUnlessThePlayerIsBack(String url) {
        try (JdbcStore store = JdbcStore.open(url, 1)) {
            PlainSql.run(
                    url,
                    "INSERT INTO ledger (to_account, asset, amount, node, operation, rule, at_ms) VALUES ('player/ada', 'coin', 2, 1, 'message:1:1', '', 0)");
            PlainSql.run(
                    url,
                    "INSERT INTO message VALUES ('player/ada', 1, 1, 'match/m', 'REWARD', NULL, NULL, NULL, '{\"coin\":2}', 0, 0)");
            PlainSql.run(
                    url,
                    "INSERT INTO entity_row (id, epoch, version, state_version, wallet, pending, runtime) VALUES ('player/ada', 1, 0, 0, '{}', '{}', '{}')");
            List<Object> before = Dump.of(store);

            assertThat(store.privacy().rename(ADA, NOBODY)).isEmpty();
            assertThat(Dump.of(store)).isEqualTo(before);

            PlainSql.run(url, "DELETE FROM entity_row");
            assertThat(store.privacy().rename(ADA, NOBODY)).hasValue(2);
            assertThat(store.ledgerQueries().holdings(NOBODY, 1).balances()).isEqualTo(Map.of("coin", 2L));
            assertThat(store.privacy().isHeld(ADA)).isFalse();
            assertThat(Audit.of(store).violations()).isEmpty();
        }
    }
}
