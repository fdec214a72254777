package dev.seamline.server;

import static dev.seamline.server.Api.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.client.SeamlineClient;
import dev.seamline.protocol.Json;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One server on SQLite. Each test has players of its own. */
class ApiTest {
    private static final TestServers RIG = new TestServers();
    private static final String AUTHORIZED = " HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer " + Api.TOKEN + "\r\n";

    private static String db;
    private static Server server;
    private static Api api;

    @BeforeAll
    static void start(@TempDir Path folder) {
        db = TestServers.sqlite(folder);
        server = RIG.start(Market.server(db).apiReadToken("read-secret"));
        api = new Api(server);
    }

    @AfterAll
    static void stop() {
        RIG.close();
        TestServers.assertAuditIsClean(db);
    }

    @Test
    void aResultPaysOnceAndARepeatIsJudgedByItsMeaning() {
        String result = "{'ruleVersion':'3','serverBuild':'a1','firstTick':0,'lastTick':9000,"
                + "'players':[{'id':'p1','outcome':'win','score':-12,'rewards':{'gems':2,'gold':100}}]}";
        JsonNode stored = json("{'id':'m1','state':'settled','result':" + result + "}");
        api.get("/matches/m1").is(404);

        assertThat(api.put("/matches/m1/result", result).is(201)).isEqualTo(stored);

        String respelt =
                "{ 'players':[{'rewards':{'gold':1e2,'gems':2.0},'score':-12,'outcome':'win','id':'\\u00701'}],\n"
                        + "'lastTick':9000,'serverBuild':'a1','ruleVersion':'3'}";
        assertThat(api.put("/matches/m1/result", respelt).is(200)).isEqualTo(stored);
        assertThat(api.put("/matches/m1/result", result.replace("100", "101"))
                        .is(409)
                        .get("result"))
                .isEqualTo(json(result));
        api.put("/matches/m1/void", "{'reason':'late'}").is(409);
        assertThat(api.get("/matches/m1").is(200)).isEqualTo(stored);
        assertThat(api.balances("p1")).isEqualTo(json("{'gems':2,'gold':100}"));
        // The reward is still in the inbox, and can be spent all the same.
        assertThat(TestServers.sql(db, "SELECT id FROM entity WHERE id = 'player/p1'"))
                .isNull();
        api.put("/players/p1/operations/buy", "{'debit':{'gold':100}}").is(201);
        assertThat(api.balances("p1")).isEqualTo(json("{'gems':2}"));
    }

    @Test
    void aVoidedMatchPaysNoLateResult() {
        assertThat(api.put("/matches/m2/void", "{'reason':'crashed'}").is(201))
                .isEqualTo(json("{'id':'m2','state':'voided','reason':'crashed'}"));
        api.put("/matches/m2/void", "{'reason':'crashed'}").is(200);
        api.put("/matches/m2/result", "{'players':[{'id':'p2','rewards':{'gold':1}}]}")
                .is(409);
        assertThat(api.get("/players/p2/wallet").is(200)).isEqualTo(json("{'balances':{}}"));
    }

    @Test
    void anOperationIsWholeAndKeepsItsFirstAnswer() {
        String buy = "{'debit':{'gems':5},'credit':{'gold':100}}";
        api.put("/players/p3/operations/early", buy).is(422);
        api.put("/players/p3/operations/top-up", "{'credit':{'gems':7}}").is(201);
        api.put("/players/p3/operations/early", buy).is(422);
        api.put("/players/p3/operations/buy", buy).is(201);
        api.put("/players/p3/operations/buy", buy).is(200);
        assertThat(api.put("/players/p3/operations/buy", "{'credit':{'gold':1}}")
                        .is(409)
                        .get("result"))
                .isEqualTo(json(buy));
        api.put("/players/p3/operations/flood", "{'credit':{'gold':9007199254740991}}")
                .is(422);
        assertThat(api.balances("p3")).isEqualTo(json("{'gems':2,'gold':100}"));
    }

    @Test
    void aReversalTakesBackOnlyWhatIsLeft() {
        api.put("/players/p4/operations/a", "{'credit':{'gems':5}}").is(201);
        api.put("/players/p4/operations/late/reversal", "").is(404);
        api.put("/players/p4/operations/late", "{'credit':{'gems':5}}").is(422);
        api.put("/players/p4/operations/b", "{'debit':{'gems':5},'credit':{'gold':100}}")
                .is(201);
        api.put("/players/p4/operations/c", "{'debit':{'gold':30}}").is(201);
        api.put("/players/p4/operations/b/reversal", "{'debit':{'gold':1}}").is(400);

        assertThat(api.put("/players/p4/operations/b/reversal", "").is(201).get("result"))
                .isEqualTo(json("{'debit':{'gold':70},'credit':{'gems':5},'shortfall':{'gold':30}}"));

        api.put("/players/p4/operations/b/reversal", "").is(200);
        assertThat(api.balances("p4")).isEqualTo(json("{'gems':5}"));
    }

    @Test
    void rewardsThatDoNotFitArePendingBeforeAndAfterThePlayerWakes() {
        api.put(
                        "/matches/full1/result",
                        "{'players':[{'id':'p5','rewards':{'a':9007199254740991,'b':1,'c':1,'d':1,'e':1}}]}")
                .is(201);
        api.put("/matches/full2/result", "{'players':[{'id':'p5','rewards':{'a':4}}]}")
                .is(201);
        JsonNode wallet = json("{'balances':{'a':9007199254740991,'b':1,'c':1,'d':1},'pending':{'a':4,'e':1}}");

        assertThat(api.get("/players/p5/wallet").is(200)).isEqualTo(wallet);
        api.put("/players/p5/operations/wake", "{'debit':{'z':1}}").is(422);
        assertThat(api.get("/players/p5/wallet").is(200)).isEqualTo(wallet);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "a/b",
                "a+b c",
                "100%",
                "%2F",
                "?#&=",
                "名前😀",
                "é",
                "e\u0301",
                "x;DROP TABLE ledger--",
                "\r\nA: b"
            })
    void anyTextIsAnId(String text) {
        String quoted = Json.LENIENT.writeValueAsString(text);
        String path = Api.encode(text);

        api.put("/matches/" + path + "/result", "{'players':[{'id':" + quoted + ",'rewards':{" + quoted + ":2}}]}")
                .is(201);
        api.put("/players/" + path + "/operations/" + path, "{'debit':{" + quoted + ":1}}")
                .is(201);

        assertThat(api.get("/matches/" + path).is(200).get("id").asString()).isEqualTo(text);
        assertThat(api.balances(text)).isEqualTo(json("{" + quoted + ":1}"));
    }

    @Test
    void theLongestIdAndKeyFitInAPath() {
        String path = "/players/" + Api.encode("名".repeat(249)) + "/operations/" + Api.encode("名".repeat(200));
        api.put(path, "{'credit':{'gold':1}}").is(201);
        api.put(path + "/reversal", "").is(201);
    }

    @Test
    void eachBadBodyIsRefusedByItsFieldAndChangesNothing() {
        String match = "/matches/bad/result";
        String operation = "/players/p6/operations/bad";
        for (String amount : List.of(
                "-1",
                "1.5",
                "9007199254740992",
                "18446744073709551617",
                "1e999999999",
                "1e-999999999",
                "1.0000000000000000001",
                "'5'",
                "null",
                "true",
                "[1]")) {
            refused(match, "{'players':[{'id':'p6','rewards':{'gold':" + amount + "}}]}", "players[0].rewards.gold");
            refused(operation, "{'credit':{'gold':" + amount + "}}", "credit.gold");
        }
        refused(operation, "{'credit':{'gold':0}}", "credit.gold");
        refused(match, "{'players':[{'id':'p6'},{'id':'p6'}]}", "players[1].id");
        refused(match, "{'players':[{'id':'p6','reward':{'gold':1}}]}", "players[0].reward");
        refused(match, "{'players':[{'id':'p\\u00006'}]}", "players[0].id");
        refused(match, "{'players':[{'id':'p6','outcome':'\\ud800'}]}", "players[0].outcome");
        refused(match, "{'players':[{'id':6}]}", "players[0].id");
        refused(match, "{'players':[{'id':'" + "x".repeat(250) + "'}]}", "players[0].id");
        refused(match, "{'firstTick':2,'lastTick':1,'players':[{'id':'p6'}]}", "lastTick");
        refused(match, "{'players':[]}", "players");
        refused(match, "{}", "players");
        refused(match, "{'players':[" + "{'id':'p'},".repeat(1_000) + "{'id':'q'}]}", "players");
        refused(operation, "{'credit':{'go\\u0000ld':1}}", "credit");
        refused(operation, "{'credit':{'':1}}", "credit");
        refused(operation, "{'credit':{'item:Sword:1':1}}", "credit");
        assertThat(refused(operation, "{'credit':{'gold':NaN}}", "body")).endsWith("token 'NaN'.");
        assertThat(refused(operation, "{'credit':{'gold':1,'gold':2}}", "body")).contains("Duplicate", "gold");
        for (String body : List.of(
                "",
                "{}",
                "null",
                "[]",
                "{'credit':",
                "{'credit':{'gold':1}} x",
                "[".repeat(5_000),
                "{'credit':{'gold':1e99999999999}}")) {
            refused(operation, body, "body");
        }
        for (String id : List.of("", "%00", "%FF", "%C0%AF", "x".repeat(250))) {
            refused("/players/" + id + "/operations/bad", "{'credit':{'gold':1}}", "id");
        }
        refused("/players/p6/operations/" + "k".repeat(201), "{'credit':{'gold':1}}", "key");
        refused(operation + "?dryRun=1", "{'credit':{'gold':1}}", "dryRun");
        api.put(operation, "{'credit':{'gold':1}}" + " ".repeat(2 << 20)).is(413);

        assertThat(api.get("/players/p6/ledger").is(200).get("entries")).isEmpty();
        api.put(match, "{'players':[{'id':'p6','rewards':null}]}").is(201);
        api.put(operation, "{'credit':{'gold':1}}").is(201);
    }

    @Test
    void eachSizeIsTakenUpToItsLimitAndRefusedPastIt() {
        String credit = "{'credit':{'gold':1}}";
        api.put("/players/p13/operations/k", credit + " ".repeat((256 << 10) - credit.length() + 1))
                .is(413);
        api.put("/players/p13/operations/k", credit + " ".repeat((256 << 10) - credit.length()))
                .is(201);

        refused("/matches/" + "m".repeat(251) + "/void", "{'reason':'r'}", "id");
        refused("/matches/" + "m".repeat(250) + "/void", "{'reason':'" + "r".repeat(257) + "'}", "reason");
        api.put("/matches/" + "m".repeat(250) + "/void", "{'reason':'" + "r".repeat(256) + "'}")
                .is(201);

        refused("/players/p13/operations/many", "{'debit':" + assets(65) + "}", "debit");
        refused("/players/p13/operations/many", "{'credit':" + assets(65) + "}", "credit");
        refused(
                "/matches/many/result",
                "{'players':[{'id':'p13','rewards':" + assets(65) + "}]}",
                "players[0].rewards");
        String players = IntStream.range(0, 64)
                .mapToObj(i -> "{'id':'many" + i + "','rewards':" + assets(64) + "}")
                .collect(Collectors.joining(","));
        refused("/matches/many/result", "{'players':[" + players + ",{'id':'p13','rewards':{'a':1}}]}", "players");
        api.put("/matches/many/result", "{'players':[" + players + "]}").is(201);
    }

    private static String assets(int count) {
        return IntStream.range(0, count).mapToObj(i -> "'a" + i + "':1").collect(Collectors.joining(",", "{", "}"));
    }

    private static String refused(String path, String body, String field) {
        JsonNode problem = api.put(path, body).is(400);
        assertThat(problem.get("field").asString()).as(problem.toString()).isEqualTo(field);
        return problem.get("detail").asString();
    }

    @Test
    void onlyTheWriteTokenWrites() {
        Api reader = new Api(server.port(), "read-secret");
        reader.put("/players/p7/operations/k", "{'credit':{'gold':1}}").is(403);
        reader.call("DELETE", "/players/p7", "").is(403);
        for (String wrong : List.of("", "write-secre", "write-secrets", "WRITE-SECRET")) {
            new Api(server.port(), wrong).get("/players/p7/wallet").is(401);
        }
        assertThat(reader.balances("p7")).isEmpty();
        assertThat(reader.get("/openapi.json").is(200)).isEqualTo(Api.DOCUMENT);
    }

    @Test
    void withoutATokenTheApiIsShut(@TempDir Path folder) {
        try (Server shut = TestServers.meadow(TestServers.sqlite(folder)).start()) {
            assertThat(new Api(shut.port(), "")
                            .get("/players/p/wallet")
                            .is(401)
                            .get("detail")
                            .asString())
                    .contains("SEAMLINE_API_TOKEN");
        }
        assertThatThrownBy(() -> Market.server(TestServers.sqlite(folder))
                        .apiReadToken(Api.TOKEN)
                        .start())
                .isInstanceOf(StartException.class)
                .hasMessageNotContaining(Api.TOKEN);
        assertThatThrownBy(
                        () -> Market.server(TestServers.sqlite(folder)).secrets.tokens(/* loopback= */ false, ""))
                .hasMessageContaining("24 characters");
    }

    @Test
    void callsOnOneSocketAreAnsweredInOrderAndAProbeMayFollow() throws IOException {
        String answers = exchange("PUT /v1/players/p8/operations/k" + AUTHORIZED
                + "Expect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n"
                + "9\r\n{\"credit\"\r\nc\r\n:{\"gold\":1}}\r\n0\r\n\r\n"
                + "GET /v1/players/p8/wallet" + AUTHORIZED + "\r\n"
                + "GET /v1/players/%/wallet" + AUTHORIZED + "\r\n"
                + "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n");

        assertThat(answers)
                .containsSubsequence(" 100 ", " 201 ", " 200 ", "{\"balances\":{\"gold\":1}}", " 400 ", " 200 ", "ok");
    }

    @Test
    void whatIsNoCallIsRefusedBeforeItsBodyIsKept() throws IOException {
        assertThat(exchange("GET /v1/players/p/wallet HTTP/1.1\r\n\r\n")).contains(" 401 ", "www-authenticate: Bearer");
        assertThat(exchange("GET /v1/nothing" + AUTHORIZED + "\r\n")).contains(" 404 ", "problem+json");
        assertThat(exchange("POST /v1/matches/m/result" + AUTHORIZED + "\r\n")).contains(" 405 ", "allow: PUT");
        assertThat(exchange("PUT /v1/matches/m/result" + AUTHORIZED + "Transfer-Encoding: chunked\r\n\r\n"
                        + ("1000\r\n" + " ".repeat(0x1000) + "\r\n").repeat(65) + "0\r\n\r\n"))
                .contains(" 413 ");
    }

    private static String exchange(String requests) throws IOException {
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port())) {
            socket.setSoTimeout(60_000);
            socket.getOutputStream().write(requests.getBytes(StandardCharsets.UTF_8));
            return new String(socket.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        }
    }

    @Test
    void historyIsPagedAndGivesEachCause() {
        RIG.connect(server.uri(), "p10").close();
        SeamlineClient smith = RIG.connect(server.uri(), "p9");
        TestServers.get(smith.act(new Market.Claim("quest")));
        TestServers.get(smith.act(new Market.Forge(EntityId.player("p10"))));

        JsonNode first = api.get("/players/p9/ledger?limit=2").is(200);
        JsonNode second = api.get("/players/p9/ledger?limit=2&before=" + first.get("next"))
                .is(200);

        assertThat(first.findValuesAsString("rule")).containsExactly("Forge", "Forge");
        assertThat(second.get("next").isNull()).isTrue();
        assertThat(((ObjectNode) second.at("/entries/0")).remove(List.of("id", "atMs")))
                .isEqualTo(
                        json(
                                "{'from':null,'to':'player/p9','asset':'gold','amount':10,'operation':'action:player/p9:1:1',"
                                        + "'rule':'Claim','key':'quest','ruleVersion':'r3','build':'b7','contentVersion':null}"));
        String sword = first.at("/entries/0/asset").asString();
        assertThat(api.get("/items/" + Api.encode(sword) + "/ledger").is(200).findValuesAsString("to"))
                .containsExactly("player/p10", "player/p9");
        assertThat(api.get("/players/p10/wallet")
                        .is(200)
                        .get("items")
                        .get(sword)
                        .get("data"))
                .isEqualTo(json("{'smith':'player/p9'}"));
        api.get("/players/p9/ledger?limit=1001").is(400);
    }

    @Test
    void anOperatorSeesWhyAMatchIsStuckAndEndsItOnce() {
        SeamlineClient hero = RIG.connect(server.uri(), "p11");
        TestServers.get(hero.act(new Market.Claim("quest")));
        String voided = stuckMatch(hero);
        assertThat(api.call("POST", voided + "/retry", "").is(200).get("state").asString())
                .isEqualTo("in-review");
        String standings = "{'players':[{'id':'p11','rewards':{'cup':2}}]}";

        api.put(voided + "/void", "{'reason':'stuck'}").is(201);
        api.put(voided + "/void", "{'reason':'stuck'}").is(200);
        api.put(voided + "/result", standings).is(409);
        assertThat(api.balances("p11")).isEqualTo(json("{'gold':10}"));

        String settled = stuckMatch(hero);
        api.put(settled + "/result", standings).is(201);
        api.put(settled + "/result", standings).is(200);
        api.put(settled + "/void", "{'reason':'stuck'}").is(409);
        assertThat(api.balances("p11")).isEqualTo(json("{'cup':2,'gold':7}"));
        api.put("/game-matches/player/p12/void", "{'reason':'no match'}").is(404);
    }

    private static String stuckMatch(SeamlineClient hero) {
        TestServers.get(hero.act(new Market.Fight()));
        String path = "/game-matches/"
                + api.get("/players/p11/ledger?limit=1")
                        .is(200)
                        .at("/entries/0/to")
                        .asString();
        TestServers.soon()
                .untilAsserted(
                        () -> assertThat(api.get(path).is(200).path("reason").asString(""))
                                .contains("threw"));
        return path;
    }
}
