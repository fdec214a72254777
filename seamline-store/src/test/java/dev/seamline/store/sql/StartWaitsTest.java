package dev.seamline.store.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.core.store.StoreException;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** What a start may wait for. Only the limit is shorter than a server's. */
@EnabledIf("dev.seamline.verify.postgres.ThrowawayPostgres#availableForTests")
class StartWaitsTest {
    private static final int WAIT_S = 1;
    private static final String TAKE_LOCK = "SELECT pg_advisory_lock(x'5EA311FE'::bigint)";
    private static ThrowawayPostgres server;

    private final String url = server.newDatabase();

    @BeforeAll
    static void start() {
        server = ThrowawayPostgres.start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void theHolderOfTheMigrationLockIsNamedAndHoldsUpNoStoreThatIsCurrent() throws SQLException {
        try (Connection holder = DriverManager.getConnection(url + "&ApplicationName=forgotten");
                Statement statement = holder.createStatement()) {
            statement.execute(TAKE_LOCK);

            assertThatThrownBy(() -> open(url, WAIT_S))
                    .isExactlyInstanceOf(StoreException.class)
                    .hasMessageContainingAll("migration lock", "'forgotten'", "gave up after 1 s");

            statement.execute("SELECT pg_advisory_unlock_all()");
            open(url, MigrationLock.WAIT_S);
            statement.execute(TAKE_LOCK);
            open(url, WAIT_S);
        }
    }

    @Test
    void aTransactionThatHoldsUpTheMigrationIsNamed() throws SQLException {
        open(url, MigrationLock.WAIT_S);
        try (Connection dump = DriverManager.getConnection(url + "&ApplicationName=dump");
                Statement statement = dump.createStatement()) {
            statement.execute("DELETE FROM seamline_schema WHERE version = '2'");
            statement.execute("BEGIN; SELECT FROM node");

            assertThatThrownBy(() -> open(url, WAIT_S))
                    .isExactlyInstanceOf(StoreException.class)
                    .hasMessageContainingAll("tables that are in use", "'dump'");

            statement.execute("COMMIT");
        }
        open(url, MigrationLock.WAIT_S);
    }

    @Test
    void aMissingStandbyIsNamedAndTheNextStartIsNotHeldUpByTheFirst() throws SQLException {
        try (Connection admin = DriverManager.getConnection(url);
                Statement statement = admin.createStatement()) {
            statement.execute("ALTER SYSTEM SET synchronous_standby_names = 'absent'");
            statement.execute("SELECT pg_reload_conf()");
            try {
                assertThatThrownBy(() -> open(url, WAIT_S))
                        .isExactlyInstanceOf(StoreException.class)
                        .hasMessageContainingAll("synchronous standby that is missing", "'absent'");
            } finally {
                statement.execute("ALTER SYSTEM RESET synchronous_standby_names");
                statement.execute("SELECT pg_reload_conf()");
            }
            open(url, MigrationLock.WAIT_S);
            assertThat(Schema.isCurrent(admin)).isTrue();
        }
    }

    private static void open(String url, int waitS) {
        Postgres.open(new PostgresUrl(url), 1, () -> {}, waitS).close();
    }
}
