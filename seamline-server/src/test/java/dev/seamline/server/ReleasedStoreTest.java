package dev.seamline.server;

import static dev.seamline.api.EntityId.player;
import static dev.seamline.server.Api.json;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sql;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.client.ActionResult;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.protocol.Outcome;
import dev.seamline.server.ReleasedGame.Buy;
import dev.seamline.server.ReleasedGame.Calling;
import dev.seamline.server.ReleasedGame.Claim;
import dev.seamline.server.ReleasedGame.Eat;
import dev.seamline.server.ReleasedGame.Hero;
import dev.seamline.server.ReleasedGame.Letter;
import dev.seamline.server.ReleasedGame.Loot;
import dev.seamline.server.ReleasedGame.Members;
import dev.seamline.server.ReleasedGame.Roll;
import dev.seamline.server.ReleasedGame.Strike;
import dev.seamline.server.ReleasedGame.Sword;
import dev.seamline.server.ReleasedGame.Vow;
import dev.seamline.server.job.replay.ReplayCheck;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.outbox.Undelivered;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens the stores that releases wrote. {@link ReleasedStoreWriter} shows what each player did there. */
class ReleasedStoreTest {
    private final TestServers rig = new TestServers();
    private final Map<String, RecordingClient> players = new HashMap<>();

    @TempDir
    Path folder;

    private String db;
    private ReleasedStoreFacts facts;
    private MockEndpoint webhook;
    private Server server;
    private Api api;

    static List<Arguments> stores() throws IOException {
        try (Stream<Path> releases = Files.list(ReleasedStore.RELEASES)) {
            return releases.flatMap(release -> Stream.of(Databases.values())
                            .map(database -> Arguments.of(release.getFileName().toString(), database)))
                    .toList();
        }
    }

    @AfterEach
    void close() {
        rig.close();
    }

    @ParameterizedTest
    @MethodSource("stores")
    void aMinuteAfterTheStopEverythingGoesOn(String release, Databases database) throws Exception {
        // However slow this machine is, nobody is logged out before its client is back.
        open(release, database, Duration.ofMinutes(1), "--limit.logout-ms=600000");
        // They were playing at the stop, so their clients come back at once.
        List.of("bob", "cy", "gus", "joy", "hal", "ivy", "kim", "lee").forEach(this::login);

        theTradeGoesOn();
        theQueueGoesOn();
        theReadyCheckGoesOn();
        theMatchGoesOn();
        try (RecordingClient rob = resumeRob()) {
            assertThat(rob.answers.get(0).result(Buy.class)).isEqualTo(new Buy("rope"));
            assertThat(rob.apply(new Buy("lamp")).client.save().session())
                    .isEqualTo(facts.session().session());
        }
        awaitBalances("rob", "{'rope':1,'lamp':1}");
        allThatDoesNotAgeIsWhole();
        assertThat(api.balances("dee").has("grain"))
                .as("a timer that is not due")
                .isFalse();
        theStoreIsSound(facts.settledMatch(), facts.runningMatch());
    }

    @ParameterizedTest
    @MethodSource("stores")
    void aYearAfterTheStopAllThatWasDueHappensOnce(String release, Databases database) throws Exception {
        open(release, database, Duration.ofDays(365));

        for (String name : List.of("cy", "gus", "joy", "hal", "ivy", "kim", "lee")) {
            awaitBalances(name, "{'gold':100}");
        }
        RecordingClient bob = login("bob");
        bob.awaitEvent(Trades.TradeUpdate.class, update -> update.stage() == Trades.Stage.CANCELLED);
        awaitSwords(bob, new Sword(20, 20));
        assertThat(login("gus").awaitEvent(Queues.QueueLeft.class).mode()).isEqualTo("trio");
        assertThat(login("ivy").awaitEvent(Queues.QueueLeft.class).mode()).isEqualTo("duel");
        RecordingClient kim = login("kim");
        assertThat(kim.awaitEvent(MatchSettled.class).outcome()).isEqualTo("void");
        awaitPosition(kim, 100, 100);
        soon().until(() -> api.balances("dee").has("grain"));
        try (RecordingClient rob = resumeRob()) {
            // It may still be remembered, but it must not run again.
            assertThat(rob.answers.get(0).outcome()).isIn(Outcome.EXPIRED, Outcome.APPLIED);
        }
        assertThat(api.balances("rob")).isEqualTo(json("{'rope':1}"));
        allThatDoesNotAgeIsWhole();
        assertThat(api.balances("dee").required("grain").asInt()).isEqualTo(7);
        theStoreIsSound(facts.settledMatch());
    }

    @ParameterizedTest
    @MethodSource("stores")
    void aRefusedBuildLeavesTheStoreToItsRelease(String release, Databases database) throws Exception {
        record Other(int mana) {}
        db = ReleasedStore.load(release, database, folder, Duration.ofMinutes(1))
                .db();
        String format = TestServers.sql(db, "SELECT max(version) FROM seamline_schema");
        Game other = Game.define(ReleasedGame.second().name(), rules -> rules.player(Other.class, id -> new Other(0)));

        assertThatThrownBy(() -> Seamline.server(other).db(db).port(0).start())
                .hasMessageContainingAll("would misread", "The record Sword is stored");

        assertThat(TestServers.sql(db, "SELECT max(version) FROM seamline_schema"))
                .isEqualTo(format);
        assertThatThrownBy(() -> JdbcStore.openReadOnly(db)).hasMessageContaining("an earlier release's format");
    }

    @Test
    void noMigrationRunsBesideAServerOfTheRelease() throws Exception {
        db = ReleasedStore.load("0.1.0", Databases.POSTGRES, folder, Duration.ofMinutes(1))
                .db();
        TestServers.sql(db, "UPDATE node SET alive = TRUE, server = 7 RETURNING id");

        try (Connection released = DriverManager.getConnection(db)) {
            released.setClientInfo("ApplicationName", "seamline 7");

            assertThatThrownBy(() -> Seamline.server(ReleasedGame.second())
                            .db(db)
                            .port(0)
                            .start())
                    .hasMessageContaining("stop all such servers first");
        }
        assertThat(TestServers.sql(db, "SELECT max(version) FROM seamline_schema"))
                .isEqualTo("1");
    }

    private void theTradeGoesOn() {
        RecordingClient cy = login("cy");
        login("bob").apply(new Trades.ConfirmTrade(facts.trade(), 2));
        cy.awaitEvent(Trades.TradeUpdate.class, update -> update.stage() == Trades.Stage.DONE);
        awaitSwords(cy, new Sword(20, 20));
        assertThat(cy.status().balance("gold")).isEqualTo(70);
        awaitBalances("bob", "{'gold':30}");
    }

    private void theQueueGoesOn() {
        RecordingClient gus = login("gus");
        login("uma").apply(new Claim("rats", 10), new Queues.JoinQueue("trio", List.of()));
        assertThat(gus.awaitEvent(Queues.MatchFound.class).players())
                .containsExactly(player("gus"), player("joy"), player("uma"));
        awaitBalances("gus", "{'gold':90}");
    }

    private void theReadyCheckGoesOn() {
        RecordingClient hal = login("hal");
        login("ivy").apply(new Queues.AcceptMatch(facts.readyCheck()));
        EntityId match = hal.awaitEvent(Queues.MatchStarted.class).match();
        assertThat(api.get("/game-matches/" + match).is(200).findValues("fee"))
                .containsExactly(json("{'gold':10}"), json("{'gold':10}"));
    }

    private void theMatchGoesOn() {
        RecordingClient kim = login("kim");
        RecordingClient lee = login("lee");
        awaitPosition(kim, 5, 6);
        kim.apply(new Strike(facts.runningMatch()));
        assertThat(lee.awaitEvent(MatchSettled.class).outcome()).isEqualTo("loss");
        awaitBalances("kim", "{'gold':90,'cup':1}");
        awaitBalances("lee", "{'gold':90}");
        awaitPosition(kim, 100, 100);
    }

    private void allThatDoesNotAgeIsWhole() {
        recordsOfTheFirstBuildAreUpgraded();
        recordsOfTheLastBuildAreAsTheyWere();
        waitingGoodsArrive();
        resultsAndOperationsStand();
        theOutboxIsDelivered();
        assertThat(login("zoe").act(new Claim("wolves", 5)).outcome())
                .as("an erased player's key")
                .isEqualTo(Outcome.KEY_USED);
    }

    private void recordsOfTheFirstBuildAreUpgraded() {
        RecordingClient ada = login("ada");
        assertThat(ada.status().state(Hero.class)).isEqualTo(new Hero("ada", 7, Calling.KNIGHT, List.of()));
        awaitSwords(ada, new Sword(12, 12));
        ActionResult repeat = ada.act(new Claim("wolves", 99));
        assertThat(repeat.outcome()).isEqualTo(Outcome.KEY_USED);
        assertThat(repeat.result(Loot.class)).isEqualTo(new Loot(99));
        assertThat(ada.awaitEvent(Loot.class)).isEqualTo(new Loot(11));
        assertThat(ada.status().balance("gold")).isEqualTo(99);
    }

    private void recordsOfTheLastBuildAreAsTheyWere() {
        RecordingClient dee = login("dee");
        assertThat(dee.status().state(Hero.class).calling()).isEqualTo(Calling.SMITH);
        awaitSwords(dee, new Sword(1, 9));
        ActionResult repeat = dee.act(new Claim("bears", 50));
        assertThat(repeat.outcome()).isEqualTo(Outcome.KEY_USED);
        assertThat(repeat.result(Loot.class)).isEqualTo(new Loot(50));
        assertThat(dee.act(new Claim("bears", 51)).outcome()).isEqualTo(Outcome.KEY_CONFLICT);
        assertThat(dee.act(Vow.of("courage", "truth")).outcome()).isEqualTo(Outcome.KEY_USED);
        assertThat(dee.apply(new Roll()).awaitEvent(Members.class)).isEqualTo(new Members(List.of(player("dee")), 8));
        assertThat(dee.awaitEvent(Letter.class)).isEqualTo(new Letter("Rex"));
        assertThat(dee.events(Loot.class)).containsExactly(new Loot(21), new Loot(22));
        assertThat(dee.status().balance("gold")).isEqualTo(42);
    }

    private void waitingGoodsArrive() {
        RecordingClient fay = login("fay");
        assertThat(fay.awaitEvent(Letter.class)).isEqualTo(new Letter("Back soon"));
        assertThat(fay.awaitEvent(MatchSettled.class).rewards()).isEqualTo(Goods.of("gem", 5));
        awaitBalances("fay", "{'gem':5,'ticket':2}");
        RecordingClient namedLikeAnId = login("player/fay");
        soon().until(() -> namedLikeAnId.status().balance("gem") == 5);
        assertThat(api.get("/players/eli/wallet").is(200).required("pending")).isEqualTo(json("{'pearl':3}"));
        login("eli").apply(new Eat("apple"));
        awaitBalances("eli", "{'bread':1,'cheese':1,'date':1,'pearl':3}");
    }

    private void resultsAndOperationsStand() {
        api.put("/matches/m1/result", ReleasedStoreWriter.RESULT).is(200);
        assertThat(api.put("/matches/m3/result", ReleasedStoreWriter.RESULT)
                        .is(409)
                        .toString())
                .contains("rain");
        api.put("/players/oz/operations/order-1", ReleasedStoreWriter.OPERATION).is(200);
        assertThat(api.balances("oz")).isEqualTo(json("{'gold':40}"));
        api.put("/players/oz/operations/order-1/reversal", "").is(201);
        assertThat(api.balances("oz")).isEmpty();
        assertThat(api.get("/game-matches/" + facts.settledMatch()).is(200).findValuesAsString("outcome"))
                .containsExactly("win", "loss");
        assertThat(api.balances("max")).isEqualTo(json("{'gold':90,'cup':1}"));
        assertThat(api.get("/players/ada/ledger").is(200).findValuesAsString("ruleVersion"))
                .containsExactly("r1", "r1");
    }

    private void theOutboxIsDelivered() {
        assertThat(login("joy").awaitEvent(Letter.class)).isEqualTo(new Letter("{\"text\":\"second\"}"));
        soon().untilAsserted(() -> assertThat(webhook.accepted)
                .extracting(MockEndpoint.Post::id)
                .contains(
                        "result:match/m0",
                        "result:match/m1",
                        "result:match/m2",
                        "result:match/m3",
                        "result:" + facts.settledMatch()));
        soon().until(() -> reports().equals(List.of("second")));
        try (JdbcStore store = JdbcStore.openBeside(db)) {
            assertThat(store.undelivered().redeliverAll(Undelivered.ANY, true))
                    .as("dead letters")
                    .isEqualTo(1);
        }
        soon().until(() -> reports().equals(List.of("second", "first")));
    }

    private void theStoreIsSound(EntityId... recordedMatches) {
        server.close();
        TestServers.assertAuditIsClean(db);
        assertThat(sql(db, "SELECT id || ': ' || problem FROM entity WHERE problem IS NOT NULL"))
                .isNull();
        assertThat(sql(db, "SELECT asset FROM ledger WHERE to_account = '" + EntityId.LOST_AND_FOUND + "'"))
                .isNull();
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            for (EntityId match : recordedMatches) {
                assertThat(ReplayCheck.of(ReleasedGame.second(), store, match.text(), false)
                                .mismatch())
                        .isNull();
            }
        }
    }

    private void open(String release, Databases database, Duration age, String... flags) throws Exception {
        ReleasedStore store = ReleasedStore.load(release, database, folder, age);
        db = store.db();
        facts = store.facts();
        webhook = rig.own(new MockEndpoint(MockEndpoint.status(204, "")));
        server = rig.start(Seamline.server(ReleasedGame.second())
                .db(db)
                .port(0)
                .authenticator(Optional::of)
                .apiToken(Api.TOKEN)
                .service("moderation", Service.Request::json)
                .flags(webhook.flags("--webhooks", "crm").toArray(String[]::new))
                .flags(flags)
                // The logs keep their own dates.
                .flags("--keep-replays", "P36500D"));
        api = new Api(server);
    }

    /** Each player has one client, which hears all its events. */
    private RecordingClient login(String name) {
        return players.computeIfAbsent(
                name, token -> rig.own(new RecordingClient(SeamlineClient.builder(server.uri(), token))));
    }

    private RecordingClient resumeRob() {
        RecordingClient rob =
                new RecordingClient(SeamlineClient.builder(server.uri(), "rob").resume(facts.session()));
        soon().until(() -> !rob.answers.isEmpty());
        return rob;
    }

    private List<String> reports() {
        return webhook.accepted.stream()
                .flatMap(post -> post.json().findValuesAsString("text").stream())
                .distinct()
                .toList();
    }

    private void awaitBalances(String name, String balances) {
        soon().untilAsserted(() -> assertThat(api.balances(name)).as(name).isEqualTo(json(balances)));
    }

    private static void awaitSwords(RecordingClient player, Sword sword) {
        soon().untilAsserted(() ->
                assertThat(player.status().items(Sword.class).values()).containsExactly(sword));
    }

    private static void awaitPosition(RecordingClient player, double x, double y) {
        soon().until(() -> player.client
                .snapshot()
                .flatMap(WorldSnapshot::self)
                .filter(self -> self.x() == x && self.y() == y)
                .isPresent());
    }
}
