package dev.seamline.server;

import static dev.seamline.server.TestServers.earn;
import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.client.SeamlineClient;
import dev.seamline.core.store.Fenced;
import dev.seamline.store.JdbcStore;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** Databases that really lose commits, under running servers. */
class LostCommitsTest {
    @TempDir
    Path folder;

    @AutoClose
    private final TestServers rig = new TestServers();

    private ServerProcess process(String db) throws IOException {
        return rig.own(new ServerProcess(folder, "--db", db, "--port", "0"));
    }

    private static void assertStoppedByTheLoss(ServerProcess server) throws IOException {
        assertThat(server.exitStatus()).as(server.log()).isEqualTo(3);
        assertThat(server.log()).contains(Fenced.STORE_WENT_BACK, "'loss accept 1'");
    }

    @Test
    @EnabledIf(Postgres.AVAILABLE)
    void afterAFailoverToAStandbyThatWasBehindNoServerRunsUntilTheLossIsAccepted() throws IOException {
        ThrowawayPostgres primary = rig.own(ThrowawayPostgres.start());
        String url = primary.newDatabase();
        ThrowawayPostgres standby = rig.own(primary.startStandby());
        String db = primary.withHost(url, standby);
        List<ServerProcess> servers = List.of(process(db), process(db));
        servers.get(1).uri();
        SeamlineClient ada = rig.connect(servers.get(0).uri(), "ada");
        earn(ada);
        standby.crash();
        sql(url, "ALTER SYSTEM SET synchronous_standby_names = ''");
        sql(url, "SELECT pg_reload_conf()");
        earn(ada);
        earn(ada);
        ada.close();

        primary.crash();
        standby.restart();
        standby.promote();

        assertStoppedByTheLoss(servers.get(0));
        assertStoppedByTheLoss(servers.get(1));
        assertStoppedByTheLoss(process(db));
        try (JdbcStore store = JdbcStore.openBeside(db)) {
            assertThat(store.losses().accept(1)).hasSize(1);
        }
        SeamlineClient again = rig.connect(rig.start(TestServers.meadow(db)).uri(), "ada");
        earn(again);
        soon().until(() -> TestServers.balance(again, "gold") == 2);
        TestServers.assertAuditIsClean(db);
    }

    @Test
    void aServerThatStopsBeforeAnyNodeHasNoticedStillRecordsTheLoss() {
        String db = TestServers.sqlite(folder);
        Server server = rig.start(TestServers.meadow(db).nodes(1));
        sql(db, "VACUUM INTO '" + folder.resolve("backup.db") + "'");
        earn(rig.connect(server.uri(), "ada"));
        server.crashNode(server.nodes().get(0).id(), Duration.ofHours(1));
        soon().until(() -> server.nodes().isEmpty());
        sql(db, "restore from '" + folder.resolve("backup.db") + "'");

        server.close();

        assertThatThrownBy(() -> get(server.stopped())).hasMessageContaining("'loss accept 1'");
        assertThatThrownBy(() -> TestServers.meadow(db).start())
                .isInstanceOf(StartException.class)
                .hasMessageContaining("'loss accept 1'");
    }
}
