package dev.seamline.server;

import static dev.seamline.server.TestServers.meadow;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.status;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.verify.postgres.ThrowawayPostgres;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;

/** A cluster whose database fails under it. */
@EnabledIf(Postgres.AVAILABLE)
class StoreFaultsTest {
    private final TestServers rig = new TestServers();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    @Test
    void cutConnectionsAndAnOutageLongerThanTheLeaseEvictNobodyAndLoseNothing() {
        ThrowawayPostgres postgres = rig.own(ThrowawayPostgres.start());
        String db = postgres.newDatabase();
        List<Server> servers = List.of(rig.start(meadow(db)), rig.start(meadow(db)));
        Earners earners = new Earners(rig, 8, servers.get(0).uri());

        for (int cut = 0; cut < 10; cut++) {
            TestServers.sql(
                    db,
                    "SELECT count(pg_terminate_backend(pid)) FROM pg_stat_activity WHERE application_name LIKE 'seamline %'");
            earners.awaitProgress();
        }
        postgres.crash();
        soon().during(Duration.ofMillis(Limit.LEASE_MS.byDefault() - 1_000))
                .until(() -> status(servers.get(0).port(), "/readyz") == 503);
        Scrape duringOutage = new Scrape(servers.get(0).metrics.scrape());
        postgres.restart();

        earners.assertEachActionAppliedOnce(db);
        assertThat(TestServers.sql(db, "SELECT count(*) FROM node WHERE NOT alive"))
                .isEqualTo("0");
        assertThat(servers).allMatch(server -> server.count(Branch.COMMIT_RESENT) > 0);
        assertThat(duringOutage.sum("seamline_store_failures_total")).isPositive();
        assertThat(duringOutage.sum("seamline_node_state", "state=paused")).isPositive();
        soon().until(() -> new Scrape(servers.get(0).metrics.scrape()).sum("seamline_stuck_matches") == 0);
        soon().until(() -> status(servers.get(0).port(), "/readyz") == 200);
    }
}
