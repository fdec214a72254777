package dev.seamline.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.store.EntityRow;
import dev.seamline.store.sql.Schema;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

@EnabledIf(SharedPostgres.AVAILABLE)
class PostgresStoreTest extends JdbcContract {
    @Test
    void aMigrationThatWasNotRecordedRunsAgainAndLosesNothing() throws InterruptedException {
        a.create(TestNode.row(TestNode.ADA, a.id, 1));
        jdbc.close();
        PlainSql.run(url, "DELETE FROM seamline_schema WHERE version = '2'");

        PlainSql.await(url, "(SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()) = 1");
        jdbc = JdbcStore.open(url, TestNode.SERVER + 1);

        assertThat(Dump.of(jdbc)).containsExactly(TestNode.row(TestNode.ADA, a.id, 1));
        assertThat(PlainSql.value(url, "SELECT max(version) FROM seamline_schema"))
                .isEqualTo(String.valueOf(Schema.VERSION));
    }

    @Override
    String emptyDatabase() {
        return SharedPostgres.SERVER.newDatabase();
    }

    @Test
    void aLargeStateIsCompressedWithLz4IfTheServerHasIt() {
        a.create(TestNode.row(TestNode.ADA, a.id, 1)
                .with(new EntityRow.Content(1, "x".repeat(5_000), 1, "{}", "{}", "{}")));

        assertThat(PlainSql.value(url, "SELECT pg_column_compression(state) FROM entity_row"))
                .isEqualTo(
                        PlainSql.value(
                                url,
                                "SELECT min(method) FROM pg_settings, unnest(enumvals) method WHERE name = 'default_toast_compression'"));
    }
}
