package dev.seamline.server.job.outbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.server.TestServers;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.outbox.Deliveries;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OutboxRouterTest {
    private static final int TIMEOUT_MS = 600_000;

    @ParameterizedTest
    @CsvSource({"7, service:bank", "9, replies"})
    void aServiceIsGoneOnceNoServerHasHadItForEightTimeouts(long timeouts, String target, @TempDir Path folder) {
        String db = TestServers.sqlite(folder);
        try (JdbcStore store = JdbcStore.open(db, 1)) {
            Deliveries deliveries = store.deliveries();
            deliveries.announce(List.of("service:bank"));
            TestServers.sql(db, "UPDATE outbox_target SET seen_at_ms = seen_at_ms - " + timeouts * TIMEOUT_MS);
            TestServers.sql(
                    db,
                    "INSERT INTO outbox_delivery (event, target, tries, due_at_ms) VALUES ('call:1', 'service:bank', 0, 0)");
            long leaseMs = new OutboxRules(Map.of(), Map.of(), TIMEOUT_MS, 1, 1, 1, 1).leaseMs();

            new OutboxRouter(deliveries, List.of(), leaseMs).announce();

            assertThat(TestServers.sql(db, "SELECT target FROM outbox_delivery"))
                    .isEqualTo(target);
        }
    }
}
