package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.SeamlineClient;
import dev.seamline.core.feature.audit.Audit;
import dev.seamline.server.job.replay.ReplayCheck;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ReplayTest {
    private final TestServers rig = new TestServers();

    @TempDir
    Path folder;

    private String db;
    private String match;

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @EnumSource
    void aRecordedMatchReplaysToItsResultAndATamperedLogDoesNot(Databases database) {
        play(database);

        assertThat(check(false))
                .matches(check ->
                        check.mismatch() == null && check.steps() >= Outpost.ROLLS && check.skippedSteps() == 0);

        sql(db, "CREATE TABLE page_copy AS SELECT * FROM replay_page");
        String lastPage = "steps_before = (SELECT max(steps_before) FROM page_copy)";
        Map<String, String> tamperings = Map.of(
                "UPDATE replay_page SET page = replace(page, 'sides\\\":6', 'sides\\\":7') WHERE " + lastPage,
                "it is changed",
                "UPDATE replay_page SET page = replace(page, 'sum\\\":0', 'sum\\\":9') WHERE steps_before = 0",
                "but the log has",
                "UPDATE replay_page SET page = replace(page, '\"seed\"', '\"x\"') WHERE steps_before = 100",
                "the log",
                "UPDATE replay_page SET page = 'nonsense' WHERE steps_before = 0",
                "cannot be read",
                "UPDATE replay_page SET page = 'null' WHERE steps_before = 0",
                "cannot be read",
                "DELETE FROM replay_page WHERE " + lastPage,
                "its end is missing",
                "DELETE FROM replay_page WHERE steps_before = 100",
                "first 200 steps cannot be checked",
                "DELETE FROM replay_page",
                "Its log is gone");
        tamperings.forEach((tampering, reason) -> {
            sql(db, tampering);
            assertThat(check(false).mismatch()).as(tampering).containsIgnoringCase(reason);

            sql(db, "DELETE FROM replay_page");
            sql(db, "INSERT INTO replay_page SELECT * FROM page_copy");
        });

        sql(db, "DELETE FROM replay_page WHERE steps_before = 0");
        assertThat(check(true)).matches(check -> check.mismatch() == null && check.skippedSteps() == 100);
        sql(db, "UPDATE match_result SET result = replace(result, '\"score\":', '\"score\":1')");
        assertThat(check(true).mismatch()).contains("not to the stored");
    }

    @ParameterizedTest
    @EnumSource
    void retentionTakesOnlyWhatIsOldAndTheAuditStillMissesWhatIsRecent(Databases database) {
        play(database);
        try (JdbcStore store = JdbcStore.openBeside(db)) {
            store.retention().cleanEvents(3_600_000);
            store.retention().cleanReplays(3_600_000);
        }
        assertThat(sql(db, "SELECT count(*) FROM outbox")).isEqualTo("1");
        assertThat(check(false).mismatch()).isNull();

        Server cleaner = rig.start(outpost().flags("--keep-events", "PT0.001S", "--keep-replays", "PT0.001S"));
        soon().until(() -> sql(db, "SELECT id FROM outbox UNION ALL SELECT match_id FROM replay_page") == null);
        cleaner.close();
        TestServers.assertAuditIsClean(db);

        sql(db, "UPDATE match_result SET at_ms = (SELECT until_ms + 1 FROM outbox_cleaned)");
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            assertThat(Audit.of(store).violations())
                    .containsExactly("The result of " + match + " has no outbox event.");
        }
    }

    private void play(Databases database) {
        db = database.create(folder);
        try (Server server = outpost().start();
                SeamlineClient ada = rig.connect(server.uri(), "ada")) {
            get(ada.act(new Outpost.Play()));
            soon().until(() -> TestServers.balance(ada, "cup") == 1);
        }
        match = sql(db, "SELECT match_id FROM match_result");
    }

    private ServerBuilder outpost() {
        return Seamline.server(Outpost.game()).db(db).port(0).nodes(1);
    }

    private ReplayCheck check(boolean partial) {
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            return ReplayCheck.of(Outpost.game(), store, match, partial);
        }
    }
}
