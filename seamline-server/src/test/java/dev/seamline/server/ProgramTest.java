package dev.seamline.server;

import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.node;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sqlite;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.config.Limit;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The server as a process, with real signals. */
@DisabledOnOs(OS.WINDOWS)
class ProgramTest {
    private static final String HOUR_LEASE = "--limit.lease-ms=3600000";

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private ServerProcess launch(String... flags) throws IOException {
        return rig.own(new ServerProcess(folder, flags));
    }

    @Test
    void wrongUsageAndFailureAreOneSentenceAndAnExitStatus() throws IOException {
        ServerProcess misspelt = launch("--prot=1");
        ServerProcess storeless = launch("--db=mysql");

        assertThat(misspelt.exitStatus()).isEqualTo(2);
        assertThat(misspelt.log())
                .contains("--prot is not a flag. Did you mean --port?")
                .doesNotContain("\tat ");
        assertThat(storeless.exitStatus()).isEqualTo(1);
        assertThat(storeless.log()).contains("jdbc:sqlite:FILE").doesNotContain("\tat ");
    }

    @Test
    void afterAKillOnSqliteEveryAnswerStandsAndSigtermExitsWithZero() throws IOException {
        ServerProcess killed = launch("--port=0", HOUR_LEASE);
        Earners earners = new Earners(rig, 6, killed.uri());
        earners.awaitProgress();

        killed.close();
        ServerProcess next = launch("--port=" + killed.uri().getPort(), HOUR_LEASE);

        earners.assertEachActionAppliedOnce(sqlite(folder.resolve(".seamline")));
        next.signal("TERM");
        assertThat(next.exitStatus()).isZero();
        assertThat(next.log()).contains("Draining").doesNotContain("WARN", "ERROR");
    }

    @Test
    @EnabledIf(Postgres.AVAILABLE)
    void aKilledServersEntitiesAndClientsGoOnElsewhereWithoutWaitingForItsLease() throws IOException {
        String db = Postgres.SHARED.newDatabase();
        ServerProcess killed = launch("--port=0", "--db=" + db, HOUR_LEASE);
        killed.uri();
        Server survivor = rig.start(meadow(db).flags(HOUR_LEASE));
        Earners earners = new Earners(rig, 8, killed.uri(), survivor.uri());
        soon().until(() ->
                earners.clients.stream().map(TestServers::node).distinct().count() >= 4);

        killed.close();

        earners.assertEachActionAppliedOnce(db);
        assertThat(survivor.counts().evictions()).isGreaterThanOrEqualTo(2);
        assertThat(survivor.counts().connections()).isEqualTo(8);
    }

    @Test
    @EnabledIf(Postgres.AVAILABLE)
    void afterAKillOnPostgresTheNextServerDoesNotWaitForTheLease() throws IOException {
        String db = Postgres.SHARED.newDatabase();
        ServerProcess killed = launch("--port=0", "--db=" + db, HOUR_LEASE);
        Earners earners = new Earners(rig, 4, killed.uri());

        killed.close();
        rig.start(meadow(db).port(killed.uri().getPort()).flags(HOUR_LEASE));

        earners.assertEachActionAppliedOnce(db);
    }

    @Test
    @EnabledIf(Postgres.AVAILABLE)
    void aFrozenServerIsEvictedAndRejoinsWithNewNodesWhenItWakes() throws IOException {
        String db = Postgres.SHARED.newDatabase();
        ServerProcess frozen = launch("--port=0", "--db=" + db, "--limit.lease-ms=1500");
        frozen.uri();
        Server other = rig.start(meadow(db).limit(Limit.LEASE_MS, 1500));
        Earners earners = new Earners(rig, 8, other.uri());
        soon().until(() ->
                earners.clients.stream().map(TestServers::node).distinct().count() >= 4);

        frozen.signal("STOP");
        earners.awaitProgress();
        soon().until(() -> earners.clients.stream().allMatch(client -> node(client) > 2));
        frozen.signal("CONT");

        soon().until(() -> earners.clients.stream().anyMatch(client -> node(client) > 4));
        earners.assertEachActionAppliedOnce(db);
        assertThat(frozen.log()).contains("has stopped, and a new one will take its place");
    }
}
