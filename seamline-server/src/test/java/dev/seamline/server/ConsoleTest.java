package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.SeamlineClient;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** What the console's calls show and do. Its page is tested in Chromium, in clients/js. */
class ConsoleTest {
    private static final String NAME = "<img src=x>'); DROP TABLE ledger;--\r\n%_ 日本";

    private final TestServers rig = new TestServers();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @EnumSource
    void aPlayerAStuckMatchAndTheAudit(Databases database) {
        String db = database.create(folder);
        Server server = rig.start(Market.server(db));
        Operator operator = new Operator(server, Api.TOKEN);
        SeamlineClient player = rig.connect(server.uri(), NAME);
        for (Record action : List.of(new Market.Motto("<b>"), new Market.Claim("q"), new Market.Fight())) {
            assertThat(TestServers.get(player.act(action)).applied()).isTrue();
        }

        showsThePlayer(operator);
        retriesAndVoidsTheMatch(operator);
        showsARowThatIsSetAside(operator, db);
        auditsWithinItsBounds(operator, db);
    }

    private static void showsThePlayer(Operator operator) {
        String path = "entities/" + Api.encode("player/" + NAME);
        JsonNode entity = operator.read(path);

        assertThat(entity.requiredAt("/row/state").asString()).isEqualTo("{\"motto\":\"<b>\"}");
        assertThat(entity.requiredAt("/row/online").asBoolean()).isTrue();
        assertThat(entity.requiredAt("/wallet/balances")).isEqualTo(Api.json("{'gold':7}"));
        assertThat(operator.read(path + "/ledger").findValuesAsString("rule")).containsExactly("Fight", "Claim");
        assertThat(operator.read("search/" + Api.encode("player/<img")).findValuesAsString("id"))
                .containsExactly("player/" + NAME);
        assertThat(operator.read("search/" + Api.encode("player/%")).required("found"))
                .isEmpty();
        assertThat(operator.read("entities/player%2Fnobody").required("row").isNull())
                .isTrue();
        operator.call("GET", "entities/no-kind", "").is(400);
    }

    private static void retriesAndVoidsTheMatch(Operator operator) {
        JsonNode match = TestServers.soon()
                .until(() -> operator.read("trouble").at("/stuck/matches/0"), found -> found.hasNonNull("reason"));
        String path = "game-matches/" + match.required("id").asString();

        assertThat(match.required("reason").asString()).contains("IllegalStateException");
        assertThat(operator.call("POST", path + "/retry", "")
                        .is(200)
                        .required("state")
                        .asString())
                .isEqualTo("in-review");
        operator.call("PUT", path + "/void", "{'reason':'No referee.'}").is(201);
        TestServers.soon()
                .until(() -> operator.read("trouble").at("/stuck/matches").isEmpty());
    }

    private static void showsARowThatIsSetAside(Operator operator, String db) {
        TestServers.sql(
                db,
                "INSERT INTO entity_row (id, epoch, problem, version, state, state_version, wallet, pending, runtime)"
                        + " VALUES ('Guild/bad', 1, 'Unreadable.', 1, '{', 1, '{', '{}', '{')");
        operator.call("POST", "dead-letters/retry", "{'target':'sink:none'}").is(200);

        TestServers.soon()
                .until(() -> operator.read("trouble").at("/stuck/setAside").size() == 1);
        JsonNode entity = operator.read("entities/Guild%2Fbad");
        assertThat(entity.requiredAt("/row/problem").asString()).isEqualTo("Unreadable.");
        assertThat(entity.required("wallet").isNull()).isTrue();
    }

    private static void auditsWithinItsBounds(Operator operator, String db) {
        assertThat(audit(operator).requiredAt("/report/violations").toString()).contains("Guild/bad");
        TestServers.sql(db, "DELETE FROM entity_row WHERE id = 'Guild/bad'");
        assertThat(audit(operator).requiredAt("/report/violations")).isEmpty();

        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            assertThat(store.inspector().isLargerThan(1_000, 1_000)).isFalse();
            assertThat(store.inspector().isLargerThan(1_000, 2)).isTrue();
        }
        TestServers.sql(
                db,
                "INSERT INTO ledger (id, asset, amount, node, operation, rule, at_ms) "
                        + (db.contains("sqlite") ? "" : "OVERRIDING SYSTEM VALUE")
                        + " VALUES (5000001, 'gold', 1, 1, '', '', 0)");
        assertThat(audit(operator).required("problem").asString()).contains("too large", "audit command");
    }

    private static JsonNode audit(Operator operator) {
        operator.call("POST", "audit", "").is(202);
        return TestServers.soon()
                .until(
                        () -> operator.read("audit"),
                        audits -> !audits.required("running").asBoolean())
                .required("last");
    }

    @Test
    @EnabledIf(Postgres.AVAILABLE)
    void oneConsoleShowsTheWholeClusterAndDrainsAnotherServer() {
        String db = Postgres.SHARED.newDatabase();
        Server near = rig.start(TestServers.meadow(db).nodes(1).apiToken(Api.TOKEN));
        Server far = rig.start(TestServers.meadow(db).nodes(1));
        long farNode = far.nodes().get(0).id();
        Operator operator = new Operator(near, Api.TOKEN);
        Earners earners = new Earners(rig, 4, far.uri(), near.uri());

        JsonNode cluster = TestServers.soon()
                .until(
                        () -> operator.read("cluster"),
                        seen -> seen.at("/servers/1/report/port").asInt(0) == far.port()
                                && !seen.at("/servers/1/nodes/0/loads").isEmpty()
                                && seen.required("owners").valueStream().anyMatch(owner -> owner.asLong() == farNode));
        String farId = cluster.requiredAt("/servers/1/id").asString();
        assertThat(cluster.required("owners")).hasSize(16 * 16);
        TestServers.soon()
                .until(() -> operator.read("timings")
                                .path("servers")
                                .path(farId)
                                .path("COMMIT")
                                .size()
                        > 0);
        long beforeMs = System.currentTimeMillis();
        assertThat(operator.read("timings").required("nowMs").asLong()).isGreaterThanOrEqualTo(beforeMs);
        remembersAHandoffThatTheFarServerMade(operator, near, farNode);

        operator.call("POST", "servers/abc/drain", "").is(404);
        operator.call("POST", "servers/" + farId + "/drain", "").is(202);

        TestServers.get(far.stopped());
        earners.assertEachActionAppliedOnce(db);
        TestServers.soon()
                .until(() -> operator.read("cluster").required("servers").size() == 1);
        assertThat(near.counts().evictions()).isZero();
        assertThat(near.isReady()).isTrue();
    }

    private void remembersAHandoffThatTheFarServerMade(Operator operator, Server near, long farNode) {
        SeamlineClient ada = rig.connect(near.uri(), "ada");
        for (boolean onFar : List.of(true, false)) {
            TestServers.soon().pollInterval(Duration.ofMillis(100)).until(() -> {
                List<JsonNode> owners = operator.read("cluster")
                        .required("owners")
                        .valueStream()
                        .toList();
                IntStream.range(0, owners.size())
                        .filter(cell -> (owners.get(cell).asLong() == farNode) == onFar)
                        .findFirst()
                        .ifPresent(cell ->
                                TestServers.get(ada.act(new Meadow.Jump(cell % 16 * 25 + 12, cell / 16 * 25 + 12))));
                return TestServers.node(ada) != 0 && (TestServers.node(ada) == farNode) == onFar;
            });
        }
        String path = "entities/" + Api.encode("player/" + Guests.nameOf("ada")) + "/handoffs";
        TestServers.soon()
                .until(() -> operator.read(path).findValuesAsString("from").contains("" + farNode));
    }
}
