package dev.seamline.server;

import static dev.seamline.server.Api.json;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.store.ServiceCall;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Outcome;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class ErasureTest {
    /** JSON escapes the quote anew at each depth, and LIKE would misread the rest. */
    private static final String NAME = "zebulon\"%_";

    private static final String PLAYER = "/players/" + Api.encode(NAME);
    private static final String QUOTED = Json.LENIENT.writeValueAsString(NAME);
    private static final String PURCHASE = "{'credit':{'gems':5}}";
    private static final String RESULT =
            "{'players':[{'id':" + QUOTED + ",'rewards':{'gold':4}},{'id':'bob','rewards':{'gold':1}}]}";

    private final TestServers rig = new TestServers();

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void onSqlite(@TempDir Path folder) throws SQLException {
        nothingOfThePlayerRemainsAndItsKeysStayUsed(TestServers.sqlite(folder));
    }

    @Test
    @EnabledIf(Postgres.AVAILABLE)
    void onPostgres() throws SQLException {
        nothingOfThePlayerRemainsAndItsKeysStayUsed(Postgres.SHARED.newDatabase());
    }

    private void nothingOfThePlayerRemainsAndItsKeysStayUsed(String db) throws SQLException {
        Server server = rig.start(Market.server(db));
        Api api = new Api(server);
        leaveTraces(server, api, db);
        assertThat(tablesWith("zebulon", db))
                .contains("entity", "ledger", "used_key", "match_result", "message", "outbox", "replay_page");

        JsonNode report = api.call("DELETE", PLAYER, "").is(200);

        assertThat(report.get("unreached")).isEmpty();
        assertThat(tablesWith("zebulon", db)).isEmpty();
        assertThat(tablesWith("private", db)).isEmpty();
        TestServers.assertAuditIsClean(db);
        assertThat(api.balances("bob")).hasSize(2);
        assertThat(api.call("DELETE", PLAYER, "").is(200).get("rowsRenamed").asInt())
                .isZero();

        api.put(PLAYER + "/operations/private-receipt", PURCHASE).is(200);
        api.put(PLAYER + "/operations/private-refused", "{'debit':{'gems':99}}").is(422);
        assertThat(api.put("/matches/m/result", RESULT).is(200).toString()).doesNotContain("zebulon");
        SeamlineClient back = rig.connect(server.uri(), NAME);
        assertThat(TestServers.get(back.act(new Market.Claim("private-quest"))).outcome())
                .isEqualTo(Outcome.KEY_USED);
        assertThat(api.balances(NAME)).isEmpty();

        // A second life, and a crash after the owner's part of its erasure.
        api.put(PLAYER + "/operations/private-new", PURCHASE).is(201);
        back.close();
        assertThat(TestServers.get(server.order(Order.erase(EntityId.player(NAME))))
                        .status())
                .isEqualTo(Reply.Status.DONE);
        TestServers.assertAuditIsClean(db);
        api.call("DELETE", PLAYER, "").is(200);
        assertThat(tablesWith("zebulon", db)).isEmpty();
        TestServers.assertAuditIsClean(db);
    }

    private void leaveTraces(Server server, Api api, String db) {
        rig.connect(server.uri(), "bob").close();
        api.put(PLAYER + "/operations/private-receipt", PURCHASE).is(201);
        api.put(PLAYER + "/operations/private-refused", "{'debit':{'gems':99}}").is(422);
        try (SeamlineClient client = rig.connect(server.uri(), NAME)) {
            Stream.of(
                            new Market.Motto("private motto"),
                            new Market.Claim("private-quest"),
                            new Market.Forge(EntityId.player("bob")),
                            new Market.Join(),
                            new Market.Fight())
                    .forEach(action -> assertThat(
                                    TestServers.get(client.act(action)).outcome())
                            .isEqualTo(Outcome.APPLIED));
        }
        TestServers.soon()
                .until(() -> tablesWith("threw", db).contains("entity")
                        && tablesWith("members", db).contains("entity"));
        api.put("/matches/m/result", RESULT).is(201);
        // Rows that a running server keeps too briefly, or writes too late, for a test to wait for.
        EntityId id = EntityId.player(NAME);
        String naming = "'[" + Json.write(id) + "]'";
        TestServers.sql(db, "INSERT INTO replay_page VALUES ('Bout/old', 1, 0, " + naming + ", 9000000000000)");
        TestServers.sql(
                db,
                "INSERT INTO message VALUES ('Guild/south', 0, 1, '" + id + "', 'ORDINARY', 'Join', 1, " + naming
                        + ", '{}', 0, 9000000000000)");
        TestServers.sql(
                db,
                "INSERT INTO outbox (id, type, body, at_ms) VALUES ('call:1', '(call)', '"
                        + Json.write(new ServiceCall("judge", id, "Motto", "private")) + "', 9000000000000)");
    }

    @Test
    void aPlayerWhoseIdStartsWithTheErasedOneIsLeftAloneAndAnUnreadableRowIsReported(@TempDir Path folder) {
        String db = TestServers.sqlite(folder);
        Server server = rig.start(Market.server(db));
        Api api = new Api(server);
        rig.connect(server.uri(), "bob").close();
        for (String name : List.of("ada", "ada:1")) {
            try (SeamlineClient client = rig.connect(server.uri(), name)) {
                TestServers.get(client.act(new Market.Claim("quest")));
                TestServers.get(client.act(new Market.Forge(EntityId.player("bob"))));
            }
            api.put("/players/" + name + "/operations/k", PURCHASE).is(201);
        }
        JsonNode history = api.get("/players/ada:1/ledger").is(200);

        TestServers.sql(
                db,
                "INSERT INTO entity_row (id, epoch, problem, version, state, state_version, wallet, pending, runtime)"
                        + " VALUES ('Guild/new', 1, 'Too new.', 1, '[\"player/ada\"]', 9, '{}', '{}', '{}')");

        assertThat(api.call("DELETE", "/players/ada", "").is(200).get("unreached"))
                .isEqualTo(json("{'Guild/new':'Too new.'}"));
        TestServers.sql(db, "DELETE FROM entity_row WHERE id = 'Guild/new'");

        assertThat(api.get("/players/ada/ledger").is(200).get("entries")).isEmpty();
        assertThat(api.get("/players/ada:1/ledger").is(200)).isEqualTo(history);
        assertThat(api.balances("ada:1")).isEqualTo(json("{'gems':5,'gold':10}"));
        TestServers.assertAuditIsClean(db);
    }

    @Test
    void anAskThatIsOnItsWayIsRenamedAndDecidedAndItsKeyStaysUsed(@TempDir Path folder) throws SQLException {
        String db = TestServers.sqlite(folder);
        Server server = rig.start(Market.server(db));
        Api api = new Api(server);
        // Until the guild can get a row, the ask waits in the store.
        TestServers.sql(
                db,
                "CREATE TRIGGER away BEFORE INSERT ON entity_row WHEN NEW.id = 'Guild/far'"
                        + " BEGIN SELECT RAISE(IGNORE); END");
        Market.Commission order = new Market.Commission(EntityId.player(NAME));
        try (SeamlineClient client = rig.connect(server.uri(), NAME)) {
            TestServers.get(client.act(new Market.Claim("quest")));
            var unused = client.act(order);
            TestServers.soon().until(() -> tablesWith("askers", db).contains("message"));
        }
        TestServers.assertAuditIsClean(db);
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            assertThat(Json.write(store.privacy().export(order.customer()).ledger()))
                    .contains("Guild/far");
        }

        api.call("DELETE", PLAYER, "").is(200);
        assertThat(tablesWith("askers", db)).contains("message");
        TestServers.assertAuditIsClean(db);
        TestServers.sql(db, "DROP TRIGGER away");
        TestServers.soon().until(() -> tablesWith("item:Sword", db).contains("entity"));

        assertThat(tablesWith("zebulon", db)).isEmpty();
        TestServers.assertAuditIsClean(db);
        assertThat(TestServers.get(rig.connect(server.uri(), NAME).act(order)).outcome())
                .isEqualTo(Outcome.KEY_USED);
    }

    /** Goes through every value of every table, so it also sees tables that are added later. */
    private static Set<String> tablesWith(String text, String db) throws SQLException {
        Set<String> found = new TreeSet<>();
        try (Connection connection = DriverManager.getConnection(db);
                ResultSet tables =
                        connection.getMetaData().getTables(null, null, "%", new String[] {"TABLE", "VIEW"})) {
            while (tables.next()) {
                String table = tables.getString("TABLE_NAME");
                try (Statement query = connection.createStatement();
                        ResultSet rows = query.executeQuery("SELECT * FROM " + table)) {
                    while (rows.next()) {
                        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
                            if (String.valueOf(rows.getString(column)).contains(text)) {
                                found.add(table);
                            }
                        }
                    }
                }
            }
        }
        return found;
    }
}
