package dev.seamline.store;

import static dev.seamline.store.TestNode.ADA;
import static dev.seamline.store.TestNode.BOB;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Goods;
import dev.seamline.core.store.Chunk;
import dev.seamline.core.store.EntityRow;
import dev.seamline.store.query.Holdings;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.CsvSource;

/** What operators and the server's own queries read, from the same entity in one row or cut into chunks. */
@ParameterizedClass
@CsvSource({"SQLITE, 1000", "SQLITE, 3", "SQLITE, 11", "POSTGRES, 1000", "POSTGRES, 3", "POSTGRES, 11"})
class OperatorViewsTest {
    private static final Pattern SQL_BLOCK = Pattern.compile("(?s)```sql\\R(.*?)```");
    private static final String STATE =
            "{\"level\":12,\"name\":\"a\\u0000\\ud800\",\"path\":\"\\\\u0000\\ud83d\\ude00\"}";
    private static final String RUNTIME = """
            {"position":{"x":1.5,"y":2.0,"z":0.0},"timers":[],"unread":[{"type":"Met","json":"{\\"who\\":\\"player/bob\\"}"}],\
            "items":{"item:Ring:2":{"type":"Ring","version":1,"json":"{}"},\
            "item:Sword:1":{"type":"Sword","version":2,"json":"{\\"damage\\":12}"}}}""";

    private final TestDatabase database;
    private final int chunkChars;
    private String url;
    private JdbcStore store;

    @TempDir
    Path folder;

    OperatorViewsTest(TestDatabase database, int chunkChars) {
        this.database = database;
        this.chunkChars = chunkChars;
    }

    @BeforeEach
    void fill() {
        url = database.empty(folder);
        store = JdbcStore.open(url, TestNode.SERVER);
        TestNode node = new TestNode(store);
        List<Chunk> chunks = new ArrayList<>();
        EntityRow.Content heads = new EntityRow.Content(
                1,
                cut(STATE, Chunk.Column.STATE, chunks),
                3,
                cut("{\"coin\":100,\"item:Sword:1\":1}", Chunk.Column.WALLET, chunks),
                cut("{\"coin\":20,\"item:Ring:2\":1}", Chunk.Column.PENDING, chunks),
                cut(RUNTIME, Chunk.Column.RUNTIME, chunks));
        Goods axe = new Goods(
                Map.of("item:Axe:3", 1L), Map.of("item:Axe:3", new Goods.ItemData("Axe", 1, "{\"damage\":7}")));
        node.write(writes -> {
            writes.created().add(TestNode.row(ADA, node.id, 1).with(heads).withChunks(chunks));
            writes.created().add(EntityRow.blank(TestNode.PET, node.id));
            writes.sent().add(node.message(ADA, 1, Goods.of("coin", 1).and(axe)));
            writes.sent().add(node.message(ADA, 1, Goods.of("coin", 2)));
            writes.sent().add(node.message(BOB, 1, Goods.of("gem", 5)));
            writes.transfers().add(TestNode.coin(ADA));
        });
    }

    private String cut(String json, Chunk.Column column, List<Chunk> chunks) {
        for (int at = chunkChars; at < json.length(); at += chunkChars) {
            chunks.add(new Chunk(column, at, json.substring(at, Math.min(json.length(), at + chunkChars))));
        }
        return json.substring(0, Math.min(json.length(), chunkChars));
    }

    @AfterEach
    void close() {
        if (store != null) {
            store.close();
        }
    }

    @Test
    void theViewsAndTheServersQueriesSeeAllOfIt() throws Exception {
        assertRows("SELECT state, runtime FROM entity WHERE id = 'player/ada'", STATE + "|" + RUNTIME);
        assertRows(
                "SELECT * FROM entity_balance WHERE asset NOT LIKE 'item:S%' ORDER BY holder, total, held + pending",
                "player/ada|item:Axe:3|1|0|0|1",
                "player/ada|item:Ring:2|1|0|1|0",
                "player/ada|coin|123|100|20|3",
                "player/bob|gem|5|0|0|5");
        assertRows(
                "SELECT holder, item, place, type, version, data ->> 'damage' FROM entity_item ORDER BY item",
                "player/ada|item:Axe:3|on the way|Axe|1|7",
                "player/ada|item:Ring:2|pending|Ring|1|",
                "player/ada|item:Sword:1|held|Sword|2|12");
        assertRows(
                "SELECT id, kind, state ->> 'level', state ->> 'path', state_version, position ->> 'x', owner FROM entity_state",
                "player/ada|player|12|\\u0000😀|3|1.5|1");

        Holdings holdings = store.ledgerQueries().holdings(ADA, 2);
        assertThat(holdings.balances()).isEqualTo(Map.of("coin", 103L, "item:Sword:1", 1L));
        assertThat(holdings.items()).containsOnlyKeys("item:Axe:3", "item:Ring:2", "item:Sword:1");
        assertThat(store.inspector().row(ADA).orElseThrow().state()).isEqualTo(STATE);
        assertThat(store.privacy().entitiesNaming(BOB)).containsExactly(ADA);
        assertThat(store.privacy().export(ADA).entities().get(0).wallet().items())
                .hasSize(2);

        everyQueryOfTheManualFindsSomething();
        if (database == TestDatabase.SQLITE) {
            for (String view : List.of("entity_balance", "entity_item")) {
                assertThat(PlainSql.rows(url, "EXPLAIN QUERY PLAN SELECT * FROM " + view + " WHERE holder = 'a/b'"))
                        .anyMatch(step -> step.contains("SEARCH message"))
                        .noneMatch(step -> step.matches(".*SCAN (e|message|entity_chunk)\\b.*"));
            }
        }
    }

    private void everyQueryOfTheManualFindsSomething() throws IOException {
        List<String> statements = new ArrayList<>();
        try (Stream<Path> docs = Files.list(Path.of("../docs"))) {
            for (Path page :
                    Stream.concat(Stream.of(Path.of("../README.md")), docs).toList()) {
                if (page.toString().endsWith(".md")) {
                    SQL_BLOCK
                            .matcher(Files.readString(page))
                            .results()
                            .forEach(block -> statements.addAll(
                                    List.of(block.group(1).strip().split(";\\s*"))));
                }
            }
        }
        assertThat(statements).isNotEmpty();
        for (String statement : statements) {
            if (statement.contains("SELECT")) {
                assertThat(PlainSql.rows(url, statement)).as(statement).isNotEmpty();
            }
        }
        PlainSql.run(url, statements.toArray(String[]::new));
        assertThat(PlainSql.rows(url, "SELECT state ->> 'level' FROM entity_state"))
                .as("mended")
                .containsExactly("13");
    }

    /** The shell may be much older than the driver. */
    private void assertRows(String query, String... rows) throws IOException, InterruptedException {
        assertThat(PlainSql.rows(url, query)).containsExactly(rows);
        if (database == TestDatabase.SQLITE && hasShell()) {
            Process shell = new ProcessBuilder(
                            "sqlite3", "-readonly", folder.resolve("world.db").toString(), query)
                    .redirectErrorStream(true)
                    .start();
            assertThat(shell.inputReader(StandardCharsets.UTF_8).lines()).containsExactly(rows);
            assertThat(shell.waitFor()).isZero();
        }
    }

    private static boolean hasShell() {
        return Boolean.getBoolean("seamline.noSkips")
                || Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
                        .anyMatch(folder -> new File(folder, "sqlite3").canExecute());
    }
}
