package dev.seamline.bench.settlement;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.commands.terminal.Commands;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.core.feature.audit.AuditReport;
import dev.seamline.protocol.Json;
import dev.seamline.store.JdbcStore;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SettlementTest {
    @Test
    void aShortRunOnAFilledStorePaysWhatItSentAndPassesTheAudit(@TempDir Path folder) throws SQLException {
        String db = "jdbc:sqlite:" + folder.resolve("world.db");
        StringWriter out = new StringWriter();

        int status = Commands.of(new SettlementCommand())
                .setOut(new PrintWriter(out, true))
                .execute(
                        "--db=" + db,
                        "--players=30",
                        "--ledger-rows=100",
                        "--connections=4",
                        "--seconds=1",
                        "--warm-up-seconds=0",
                        "--json");

        assertThat(status).as(out.toString()).isZero();
        JsonNode figures =
                Json.LENIENT.readTree(out.toString().substring(out.toString().indexOf('{')));
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            AuditReport audit = Audit.of(store);
            assertThat(audit.violations()).isEmpty();
            assertThat(audit.ledgerEntries())
                    .isEqualTo(100 + 10 * figures.required("matches").longValue());
        }
        Results neverSent = new Results(30);
        neverSent.get();
        assertThat(neverSent.violations(db, 0)).hasSize(10);
    }
}
