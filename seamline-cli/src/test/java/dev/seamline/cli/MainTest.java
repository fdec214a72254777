package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--json",
                "dance",
                "audit --bots 3",
                "audit --db",
                "chaos --db jdbc:sqlite:x.db",
                "chaos --db jdbc:postgresql:x --faults CRASH_STORE",
                "chaos --clients 0",
                "demo --bots -1",
                "demo --seconds 0",
                "demo --port 70000"
            })
    void wrongUsageExitsWithTwo(String line) {
        Run run = Run.of(line.split(" "));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).isNotEmpty().doesNotContain("Exception");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"audit %s", "audit --db %s?sslMode=require", "demo --port %s", "chaos --db %s?sslMode=require"})
    void noErrorShowsTheStoresPassword(String line) {
        Run run = Run.of(
                line.formatted("postgres://ada:a+/hunter2@127.0.0.1:1/world").split(" "));

        assertThat(run.status()).isNotZero();
        assertThat(run.err())
                .containsAnyOf("postgres://...", "Did you mean sslmode?")
                .doesNotContain("hunter2");
    }

    @Test
    void noCommandListsTheCommands() {
        Run run = Run.of();

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("demo", "audit");
    }

    @Test
    void aMissingStoreIsAnErrorAndIsNotCreated() {
        Run run = Run.of("audit", "--json", "--db", "jdbc:sqlite:" + folder.resolve("typo.db"));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.err()).contains("typo.db").hasLineCount(1);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aDamagedStoreIsNamedAndExitsWithOne() throws SQLException {
        String db = "jdbc:sqlite:" + folder.resolve("world.db");
        JdbcStore.open(db, 1).close();
        assertThat(Run.of("audit", "--json", "--db", db).succeeded().figure("violations"))
                .isZero();
        try (Connection connection = DriverManager.getConnection(db);
                Statement statement = connection.createStatement()) {
            statement.execute("INSERT INTO ledger (to_account, asset, amount, node, operation, rule, at_ms)"
                    + " VALUES ('player/eve', 'coin', 5, 1, 'gift', 'Gift', 0)");
        }

        Run run = Run.of("audit", "--json", "--db", db);

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).contains("Violation: ", "player/eve");
        assertThat(List.of(run.figure("accounts"), run.figure("ledgerEntries"), run.figure("violations")))
                .containsExactly(1L, 1L, 1L);
    }
}
