package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.seamline.core.store.StoreRefusedException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** From the first release's store to format 2. */
class MigrationTest {
    private static final String FORMAT = "SELECT max(version) FROM seamline_schema";
    private static final String ALONE =
            "(SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()) = 1";
    private static final String CUT_ADAS_STATE = """
            INSERT INTO entity_chunk (entity, field, place, text)
            SELECT id, 0, 1, substr(state, 5) FROM entity_row WHERE id = 'player/ada'""";

    @TempDir
    Path folder;

    /** Migrates a store, unless it is killed first. */
    static final class Migrator {
        public static void main(String[] args) {
            JdbcStore.open(args[0], 1).close();
        }
    }

    @Test
    void onPostgresACutAnywhereLeavesTheOldStoreOrTheNew() throws Exception {
        String url = TestDatabase.POSTGRES.released(folder);
        String columns = """
                SELECT table_name, column_name FROM information_schema.columns WHERE table_schema = 'public'
                UNION ALL SELECT proname, '' FROM pg_proc WHERE proname LIKE 'seamline%' ORDER BY 1, 2""";
        List<String> schema = PlainSql.rows(url, columns);
        List<Object> before = entitiesAndMessages(url);
        int cuts = 0;

        while (PlainSql.value(url, FORMAT).equals("1")) {
            assertThat(PlainSql.rows(url, columns)).isEqualTo(schema);
            try (HoldingProxy proxy = new HoldingProxy(SharedPostgres.SERVER.port())) {
                proxy.cutAfter(3 * ++cuts);
                Throwable unused = catchThrowable(
                        () -> JdbcStore.open(proxy.inFrontOf(url), 1).close());
            }
            PlainSql.await(url, ALONE);
        }

        assertThat(cuts).isGreaterThan(10);
        JdbcStore.open(url, 1).close();
        assertThat(entitiesAndMessages(url)).containsExactlyInAnyOrderElementsOf(before);
    }

    @Test
    void onSqliteAKillLeavesTheOldStore() throws Exception {
        String url = TestDatabase.SQLITE.released(folder);
        // The migration's last step spills into the WAL file all that came before, and then takes minutes.
        PlainSql.run(url, "CREATE TABLE ballast (bytes)", """
                CREATE TRIGGER stall BEFORE INSERT ON seamline_schema BEGIN
                    INSERT INTO ballast VALUES (zeroblob(80000000));
                    SELECT count(*) FROM ledger a, ledger b, ledger c, ledger d, ledger e, ledger f;
                END""");
        String schemaQuery = "SELECT sql FROM sqlite_master ORDER BY name";
        List<String> schema = PlainSql.rows(url, schemaQuery);
        List<Object> before = entitiesAndMessages(url);
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Process migrator = new ProcessBuilder(
                        java, "-cp", System.getProperty("java.class.path"), Migrator.class.getName(), url)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            while (folder.resolve("world.db-wal").toFile().length() < 1_000_000) {
                assertThat(migrator.waitFor(5, TimeUnit.MILLISECONDS)).isFalse();
            }
        } finally {
            migrator.destroyForcibly().waitFor();
        }

        assertThat(PlainSql.rows(url, schemaQuery)).isEqualTo(schema);
        PlainSql.run(url, "DROP TRIGGER stall");
        JdbcStore.open(url, 1).close();
        assertThat(PlainSql.value(url, FORMAT)).isEqualTo("2");
        assertThat(entitiesAndMessages(url)).containsExactlyInAnyOrderElementsOf(before);
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void oneThatCannotFinishChangesNothing(TestDatabase database) throws Exception {
        String url = database.released(folder);
        PlainSql.run(url, "CREATE VIEW entity_state AS SELECT 7 AS mine");

        assertThatThrownBy(() -> JdbcStore.open(url, 1))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining("entity_state");

        assertThat(PlainSql.value(url, FORMAT)).isEqualTo("1");
        assertThat(PlainSql.value(url, "SELECT mine FROM entity_state")).isEqualTo("7");
        PlainSql.run(url, "UPDATE entity SET wallet = wallet", "CREATE TABLE entity_chunk (free integer)");
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void anOperatorsViewsStillSeeWholeColumns(TestDatabase database) throws Exception {
        String url = database.released(folder);
        PlainSql.run(
                url,
                "CREATE VIEW heroes AS SELECT * FROM entity WHERE id LIKE 'player/%'",
                "CREATE VIEW ada AS SELECT state FROM heroes WHERE id = '" + ADA + "'",
                "CREATE INDEX mine ON entity (version)");
        String state = PlainSql.value(url, "SELECT state FROM ada");

        JdbcStore.open(url, 1).close();
        PlainSql.run(url, CUT_ADAS_STATE, "UPDATE entity_row SET state = substr(state, 1, 4) WHERE id = 'player/ada'");

        assertThat(PlainSql.value(url, "SELECT state FROM ada")).isNotNull().isEqualTo(state);
        assertThatThrownBy(() -> PlainSql.run(url, "DELETE FROM entity")).hasMessageContaining("view");
    }

    @Test
    void anOperatorsGrantsAndViewOptionsStay() throws Exception {
        String url = TestDatabase.POSTGRES.released(folder);
        PlainSql.run(url, """
                CREATE ROLE "the analyst"; CREATE ROLE clerk;
                GRANT SELECT ON entity TO "the analyst" WITH GRANT OPTION;
                GRANT SELECT (id, wallet) ON entity TO clerk;
                CREATE SCHEMA reports;
                CREATE VIEW reports.states WITH (security_barrier) AS SELECT state FROM entity;
                GRANT SELECT ON reports.states TO clerk""");

        JdbcStore.open(url, 1).close();

        PlainSql.run(url, "SET ROLE \"the analyst\"", "SELECT * FROM entity, entity_chunk");
        PlainSql.run(url, "SET ROLE clerk", "SELECT id, wallet FROM entity");
        assertThat(PlainSql.rows(url, """
                SELECT has_table_privilege('the analyst', 'entity', 'SELECT WITH GRANT OPTION'),
                    has_column_privilege('clerk', 'entity', 'state', 'SELECT'),
                    has_table_privilege('clerk', 'entity_chunk', 'SELECT'),
                    has_table_privilege('clerk', oid, 'SELECT'), reloptions
                FROM pg_class WHERE oid = 'reports.states'::regclass""")).containsExactly("t|f|f|t|{security_barrier=true}");
    }

    @ParameterizedTest
    @EnumSource(TestDatabase.class)
    void whatWouldSeeOnlyTheStartOfAColumnIsNamedAndStopsIt(TestDatabase database) throws Exception {
        String url = database.released(folder);
        PlainSql.run(url, "CREATE INDEX by_size ON entity (length(state))");
        if (database == TestDatabase.SQLITE) {
            PlainSql.run(url, "CREATE TRIGGER copier AFTER UPDATE ON entity BEGIN SELECT NEW.wallet; END");
        } else {
            PlainSql.run(
                    url,
                    "CREATE TRIGGER copier BEFORE UPDATE ON entity FOR EACH ROW EXECUTE FUNCTION suppress_redundant_updates_trigger()",
                    "CREATE MATERIALIZED VIEW rich AS SELECT wallet FROM entity");
        }

        assertThatThrownBy(() -> JdbcStore.open(url, 1))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContainingAll(
                        "index by_size", "trigger copier", database == TestDatabase.SQLITE ? "" : "view rich");
        assertThat(PlainSql.value(url, FORMAT)).isEqualTo("1");
    }

    private static List<Object> entitiesAndMessages(String url) {
        Dump dump = new Dump() {
            @Override
            public boolean wantsHistory() {
                return false;
            }
        };
        try (JdbcStore store = JdbcStore.openInAnyFormat(url)) {
            store.scan(dump);
        }
        assertThat(dump.rows).isNotEmpty();
        return dump.rows;
    }
}
