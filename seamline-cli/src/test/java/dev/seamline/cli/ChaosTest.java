package dev.seamline.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf("dev.seamline.verify.postgres.ThrowawayPostgres#availableForTests")
class ChaosTest {
    @TempDir
    Path folder;

    @Test
    void realFaultsBreakNoPromiseAndLeaveNoProcess() {
        String faults = "--faults=KILL,FREEZE_IN_TRANSACTION,KILL_IN_COMMIT,CUT,PARTITION,CRASH_STORE,"
                + "PROMOTE_AFTER_FREEZE,LOOP";
        Run run = chaos("--seconds=1", faults, "--min-faults=8", "--clients=30", "--seed=1")
                .succeeded();

        assertThat(List.of(
                        "actions",
                        "kills",
                        "freezes",
                        "nodesReplaced",
                        "killFailoverMs",
                        "freezeFailoverMs",
                        "promotionPauseMs",
                        "setAside",
                        "bystanderWaitMs"))
                .allSatisfy(name -> assertThat(run.figure(name)).as(run.out()).isPositive());
        assertThat(run.out()).contains("\"CRASH_STORE\":1", "\"violations\":0");
        assertThat(ProcessHandle.current().children().filter(ProcessHandle::isAlive))
                .isEmpty();
    }

    @Test
    void aStoreCanBeUsedAgainAndOneThatLosesAcknowledgedRowsIsFoundOut() throws SQLException {
        try (ThrowawayPostgres server = ThrowawayPostgres.start()) {
            String db = server.newDatabase();
            chaos(
                            "--db",
                            db.replace("jdbc:postgresql://", "postgres://:a+/b@"),
                            "--seconds=2",
                            "--no-faults",
                            "--clients=12")
                    .succeeded();
            try (Connection connection = DriverManager.getConnection(db);
                    Statement statement = connection.createStatement()) {
                // The rows that are lost cancel out, so the audit alone would pass.
                statement.execute("""
                        CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
                        CREATE TRIGGER lose BEFORE INSERT ON ledger FOR EACH ROW
                        WHEN (NEW.asset LIKE '#DID %') EXECUTE FUNCTION lose()""");
            }

            Run run = chaos("--db", db, "--seconds=2", "--no-faults", "--clients=5");

            assertThat(run.status()).isEqualTo(1);
            assertThat(run.out()).contains("was acknowledged, but its effect is not stored");
            assertThat(run.figure("unresolved")).as(run.out()).isZero();
        }
    }

    private Run chaos(String... args) {
        return Run.of(
                Stream.concat(Stream.of("chaos", "--json", "--log=" + folder.resolve("chaos.log")), Stream.of(args))
                        .toArray(String[]::new));
    }
}
