package dev.seamline.server;

import static dev.seamline.server.Api.json;
import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.sql;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The API takes names, while events and the ledger show whole IDs. Neither may be taken for the other. */
class OutsideNamesTest {
    private static final String CREDIT = "{'credit':{'gold':1}}";

    private final TestServers rig = new TestServers();
    private String db;
    private Server server;
    private Api api;

    @BeforeEach
    void start(@TempDir Path folder) {
        db = TestServers.sqlite(folder);
        server = rig.start(Market.server(db).nodes(1));
        api = new Api(server);
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @Test
    void aWholeIdInPlaceOfAPlayersNameIsRefusedOnEveryRoute() {
        String bout = startBout();
        String ada = "/players/player%2Fada";

        for (Api.Answer answer : List.of(
                api.put("/matches/m1/result", won("player/ada")),
                api.put("/game-matches/" + bout + "/result", won("player/ada")),
                api.put(ada + "/operations/k", CREDIT),
                api.put(ada + "/operations/k/reversal", ""),
                api.get(ada + "/wallet"),
                api.get(ada + "/ledger"),
                api.call("DELETE", ada, ""))) {
            assertThat(answer.is(400).required("detail").asString()).contains("without 'player/'", "?ids=whole");
        }

        api.put("/matches/m1/result", won("ada")).is(201);
        assertThat(sql(db, "SELECT count(*) FROM ledger WHERE to_account LIKE 'player/player/%'"))
                .isEqualTo("0");
    }

    @Test
    void wholeIdsReachEveryPlayerAndMeanTheSameAsNames() {
        api.put("/matches/m1/result?ids=whole", won("player/ada")).is(201);
        api.put("/matches/m1/result", won("ada")).is(200);
        api.put("/matches/m2/result", won("eu/player/ada")).is(201);
        get(rig.connect(server.uri(), "player/ada").act(new Market.Claim("wolves")));
        String namesake = "/players/player%2Fplayer%2Fada";
        api.put(namesake + "/operations/k?ids=whole", CREDIT).is(201);

        assertThat(api.balances("ada")).isEqualTo(json("{'gold':100}"));
        assertThat(api.balances("eu/player/ada")).isEqualTo(json("{'gold':100}"));
        api.call("DELETE", "/players/player%2Fada?ids=whole", "").is(200);
        assertThat(api.balances("ada")).isEmpty();
        assertThat(api.get(namesake + "/wallet?ids=whole").is(200)).isEqualTo(json("{'balances':{'gold':11}}"));
        assertThat(api.get(namesake + "/ledger?ids=whole").is(200).findValuesAsString("operation"))
                .containsExactly("api:player/player/ada:api/operation/k", "action:player/player/ada:1:1");
        TestServers.assertAuditIsClean(db);
    }

    @Test
    void whereWholeIdsArePromisedNothingElseIsTaken() {
        for (String other : List.of("ada", "Guild/north", "player/")) {
            assertThat(api.put("/matches/m1/result?ids=whole", won(other))
                            .is(400)
                            .required("field")
                            .asString())
                    .isEqualTo("players[0].id");
        }
        assertThat(api.get("/players/ada/wallet?ids=yes")
                        .is(400)
                        .required("field")
                        .asString())
                .isEqualTo("ids");
    }

    @Test
    void theWholeIdOfAStoredMatchStartsNoSecondMatch() {
        String bout = startBout();
        api.put("/matches/m1/result", won("bob")).is(201);

        assertThat(detail(api.put("/matches/match%2Fm1/result", won("bob")).is(400)))
                .contains("/v1/matches/m1");
        assertThat(detail(api.get("/matches/match%2Fm1").is(400))).contains("/v1/matches/m1");
        assertThat(detail(api.put("/matches/" + Api.encode(bout) + "/void", "{'reason':'stuck'}")
                        .is(400)))
                .contains("/v1/game-matches/" + bout);
        assertThat(api.balances("bob")).isEqualTo(json("{'gold':100}"));
    }

    @Test
    void aCallersOwnMatchIdMayLookLikeAWholeOne() {
        api.put("/matches/match%2F7/result", won("bob")).is(201);
        api.put("/matches/7/result", won("cy")).is(201);

        api.put("/matches/match%2F7/result", won("bob")).is(200);
        assertThat(api.get("/matches/match%2F7")
                        .is(200)
                        .at("/result/players/0/id")
                        .asString())
                .isEqualTo("bob");
    }

    private String startBout() {
        var fighter = rig.connect(server.uri(), "kim");
        get(fighter.act(new Market.Claim("wolves")));
        get(fighter.act(new Market.Fight()));
        return sql(db, "SELECT id FROM entity WHERE id LIKE 'Bout/%'");
    }

    private static String won(String player) {
        return "{'players':[{'id':'" + player + "','rewards':{'gold':100}}]}";
    }

    private static String detail(JsonNode problem) {
        return problem.required("detail").asString();
    }
}
