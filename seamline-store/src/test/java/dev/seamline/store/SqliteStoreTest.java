package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.SERVER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.StoreRefusedException;
import dev.seamline.store.sql.Schema;
import dev.seamline.store.sql.Script;
import dev.seamline.store.sql.Sql;
import dev.seamline.store.sql.Sqlite;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteStoreTest extends JdbcContract {
    @TempDir
    Path folder;

    private int files;

    /** A server in a process of its own, which claims one entity and then waits to be killed. */
    static final class OtherProcess {
        public static void main(String[] args) throws IOException {
            try (JdbcStore store = JdbcStore.open(args[0], 1)) {
                new TestNode(store).claim(ADA);
                System.out.println("says: claimed");
                System.in.read();
            } catch (StoreRefusedException e) {
                System.out.println("says: " + e.getMessage());
            }
        }
    }

    @Override
    String emptyDatabase() {
        return Sqlite.PREFIX + folder.resolve("world " + ++files + ".db");
    }

    @Test
    void aCallThatRunsOutOfMemoryLeavesNothingAndHoldsUpNoOther() {
        Sql<Script.Once> nodes = new Sql<>("SELECT id FROM node");
        try (Sqlite beside = Sqlite.openBeside(url)) {
            Script script = new Script()
                    .run(new Sql<>("UPDATE node SET id = id + 100"))
                    .read(nodes, row -> {
                        throw new OutOfMemoryError();
                    });
            assertThatThrownBy(() -> beside.call(script)).isInstanceOf(OutOfMemoryError.class);

            assertThat(a.survey().members()).hasSize(2);
            assertThat(beside.list(new Script(), nodes, row -> row.getLong(1)))
                    .containsExactlyInAnyOrder(a.id.value(), b.id.value());
        }
    }

    @Test
    void aMigrationThatCannotBeRecordedLeavesNothingBehind() {
        String other = emptyDatabase();
        String history = PlainSql.value(url, "SELECT sql FROM sqlite_master WHERE name = 'seamline_schema'");
        PlainSql.run(
                other,
                history,
                "CREATE TRIGGER crash BEFORE INSERT ON seamline_schema WHEN NEW.version = '2'"
                        + " BEGIN SELECT RAISE(ABORT, 'crashed'); END");

        assertRefused(other, "could not be set up");
        assertThat(PlainSql.value(other, "SELECT name FROM sqlite_master WHERE name = 'record_shape'"))
                .isNull();

        PlainSql.run(other, "DROP TRIGGER crash");
        JdbcStore.open(other, 1).close();
        assertThat(PlainSql.value(other, "SELECT max(version) FROM seamline_schema"))
                .isEqualTo(String.valueOf(Schema.VERSION));
    }

    @Test
    void aSecondOpenIsRefusedUnderAnySpellingAndLeavesTheFirstItsLock() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("link.db"), folder.resolve("world 1.db"));

        for (String spelling : List.of(url, Sqlite.PREFIX + link, Sqlite.PREFIX + folder + "/./world 1.db")) {
            assertRefused(spelling, "Another server is using");
        }
        assertThat(says(start(url))).contains("Another server is using");
        assertThat(a.survey().members()).hasSize(2);
    }

    @Test
    void afterAKillTheFileIsReadableAndOpeningItEvictsTheOldNodes() throws Exception {
        String fresh = Sqlite.PREFIX + folder.resolve("new/folders/world.db");
        Process server = start(fresh);
        try {
            assertThat(says(server)).contains("claimed");
            assertRefused(fresh, "Another server is using");
        } finally {
            server.destroyForcibly().waitFor();
        }

        try (JdbcStore reader = JdbcStore.openReadOnly(fresh)) {
            assertThat(Dump.of(reader)).containsExactly(EntityRow.blank(ADA, new NodeId(1)));
        }
        try (JdbcStore again = JdbcStore.open(fresh, SERVER + 1)) {
            TestNode node = new TestNode(again, SERVER + 1);
            assertThat(node.survey().members()).hasSize(1);
            assertThat(node.survey().unowned()).containsExactly(ADA);
            assertThat(node.incidents().crashes()).hasSize(1);
        }
        assertThat(PlainSql.value(fresh, "PRAGMA journal_mode")).isEqualTo("wal");
    }

    @Test
    void aReaderCreatesNothing() {
        jdbc.close();
        String[] before = folder.toFile().list();

        assertThatThrownBy(() -> JdbcStore.openReadOnly(Sqlite.PREFIX + folder.resolve("no/such.db")))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining("There is no store at");
        try (JdbcStore reader = JdbcStore.openReadOnly(url)) {
            assertThat(Dump.of(reader)).isEmpty();
        }
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder(before);
    }

    @Test
    void whatIsNotADatabaseIsRefusedAndLeftAlone() throws IOException {
        Path notes = Files.writeString(folder.resolve("notes.txt"), "Remember the milk. ".repeat(20));

        assertRefused(Sqlite.PREFIX + notes, "is not a SQLite database");
        assertRefused(Sqlite.PREFIX + folder, "cannot be opened");
        assertRefused(Sqlite.PREFIX + notes.resolve("world.db"), "cannot be opened");
        assertThat(notes).hasContent("Remember the milk. ".repeat(20));
        assertThat(folder.resolve("notes.txt.lock")).doesNotExist();
    }

    @Test
    void aBadUrlIsRefusedWithoutShowingIt() {
        assertRefused("mysql://ada:hunter2@127.0.0.1/world", "not supported");
        assertRefused("jdbc:postgresql://ada:hunter2@127.0.0.1/world", "malformed");
        assertRefused("jdbc:postgresql://127.0.0.1?password=hunter2", "malformed");
        assertRefused("jdbc:postgresql://127.0.0.1:99999/world?password=hunter2", "malformed");
        assertRefused("jdbc:postgresql://127.0.0.1/world?password=hunter2%", "malformed");
        assertRefused("jdbc:sqlite::memory:", "plain file");
        assertRefused("jdbc:sqlite:", "plain file");
        assertRefused(url + "?password=hunter2", "plain file");
    }

    private static void assertRefused(String url, String reason) {
        assertThatThrownBy(() -> JdbcStore.open(url, SERVER))
                .isInstanceOf(StoreRefusedException.class)
                .hasMessageContaining(reason)
                .hasMessageNotContaining("hunter2")
                .hasNoCause();
    }

    private static Process start(String url) throws IOException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return new ProcessBuilder(java, "-cp", System.getProperty("java.class.path"), OtherProcess.class.getName(), url)
                .redirectErrorStream(true)
                .start();
    }

    private static String says(Process process) {
        return process.inputReader()
                .lines()
                .filter(line -> line.startsWith("says: "))
                .findFirst()
                .orElseThrow();
    }
}
