package dev.seamline.server;

import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.soon;
import static dev.seamline.server.TestServers.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.spec.Trigger;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.config.Limit;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.SetAside;
import dev.seamline.protocol.Outcome;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import tools.jackson.databind.JsonNode;

/** What an operator sees of handlers that are set aside, and what their release does. */
class HandlerReleaseTest {
    record Hero() {}

    record Drink() {}

    record Ring() {}

    private static final String ALL = "/set-aside-handlers";
    private static final String GAUGE = "seamline_set_aside_handlers";

    private static final Game GAME = Game.define(
            "inn",
            rules -> rules.player(Hero.class, id -> new Hero())
                    .onAction(Drink.class, (me, drink) -> {})
                    .onAction(Ring.class, (me, ring) -> me.after(Duration.ZERO, ring))
                    .onTimer(Ring.class, (me, ring) -> me.wallet().grant("ring", 1)));

    @TempDir
    Path folder;

    private final TestServers rig = new TestServers();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private static ServerBuilder builder(String db) {
        return Seamline.server(GAME)
                .db(db)
                .port(0)
                .nodes(2)
                .authenticator(Optional::of)
                .apiToken(Api.TOKEN)
                .apiReadToken(Scrape.TOKEN);
    }

    private static void setAside(String db, String player, Trigger trigger, String rule) {
        HandlerId handler = new HandlerId(EntityId.PLAYER, EntityId.player(player), trigger, rule);
        try (JdbcStore store = JdbcStore.openBeside(db)) {
            store.setAside(new NodeId(1), new SetAside(handler, SetAside.Reason.STUCK), "at Inn.pour", false);
        }
    }

    private static void awaitDrink(SeamlineClient client, Outcome outcome) {
        soon().until(() -> get(client.act(new Drink())).outcome() == outcome);
    }

    @ParameterizedTest
    @EnumSource
    void afterItsReleaseAnActionAppliesAndAParkedTimerFiresOnce(Databases database) {
        String db = database.create(folder);
        Server server = rig.start(builder(db).limit(Limit.IDLE_MS, 50));
        Api api = new Api(server);
        SeamlineClient ada = rig.connect(server.uri(), "a/da");
        setAside(db, "a/da", Trigger.TIMER, "Ring");
        setAside(db, "a/da", Trigger.ACTION, "Drink");
        awaitDrink(ada, Outcome.FAILED);
        get(ada.act(new Ring()));
        soon().until(() -> api.get("/failed-timers").is(200).toString().contains("set aside"));

        JsonNode listed = api.get(ALL).is(200).get("handlers");
        assertThat(listed.findValuesAsString("rule")).containsExactlyInAnyOrder("Ring", "Drink");
        assertThat(listed.findValuesAsString("stack")).containsOnly("at Inn.pour");
        assertThat(api.get(ALL + "?limit=1").is(200).get("handlers")).hasSize(1);
        assertThat(api.get(ALL + "/player/a%2Fda").is(200).get("handlers")).isEqualTo(listed);
        assertThat(api.get(ALL + "/player/bob").is(200).get("handlers")).isEmpty();
        soon().until(() -> Scrape.of(server).sum(GAUGE) == 2);

        String drink = ALL
                + '/'
                + listed.get(listed.findValuesAsString("rule").indexOf("Drink"))
                        .get("id")
                        .asString();
        new Api(server.port(), Scrape.TOKEN).call("DELETE", drink, "").is(403);
        api.call("DELETE", ALL, "{'entity':'player/bob'}").is(400);
        api.call("DELETE", ALL + '/', "").is(400);
        api.call("DELETE", ALL + "/player/bob", "").is(404);
        assertThat(api.call("DELETE", drink, "").is(200).get("released")).hasSize(1);
        api.call("DELETE", drink, "").is(404);
        awaitDrink(ada, Outcome.APPLIED);

        ada.close();
        soon().until(() -> sql(db, "SELECT owner FROM entity WHERE id = 'player/a/da'") == null);
        // So that only the release can be why it wakes.
        sql(db, "UPDATE entity_row SET wake_at_ms = NULL");
        assertThat(sql(db, "SELECT count(*) FROM ledger")).isEqualTo("0");
        api.call("DELETE", ALL + "/player/a%2Fda", "").is(200);
        soon().until(() -> api.get("/failed-timers").is(200).get("timers").isEmpty());
        soon().until(() -> Scrape.of(server).sum(GAUGE) == 0);
        server.close();
        assertThat(sql(db, "SELECT sum(amount) FROM ledger")).isEqualTo("1");
        TestServers.assertAuditIsClean(db);
    }

    @Test
    void aWholeKindIsFreeUnderANewBuildAndSetAsideAgainAfterARollback() {
        String db = TestServers.sqlite(folder);
        rig.start(builder(db).flags("--build", "old")).close();
        List.of("a", "b", "c").forEach(player -> setAside(db, player, Trigger.ACTION, "Drink"));

        try (Server mended = rig.start(builder(db).flags("--build", "new"));
                SeamlineClient ada = rig.connect(mended.uri(), "ada")) {
            assertThat(get(ada.act(new Drink())).outcome()).isEqualTo(Outcome.APPLIED);
            assertThat(new Api(mended).get(ALL).is(200).findValuesAsString("inForce"))
                    .containsExactly("false", "false", "false");
            soon().until(() -> Scrape.of(mended).sum(GAUGE) == 0);
        }

        Server old = rig.start(builder(db).flags("--build", "old"));
        SeamlineClient ada = rig.connect(old.uri(), "ada");
        assertThat(get(ada.act(new Drink())).outcome()).isEqualTo(Outcome.FAILED);
        assertThat(new Operator(old, Api.TOKEN).read("entities/player%2Fada").get("setAsideHandlers"))
                .hasSize(3);
        assertThat(new Api(old).call("DELETE", ALL, "").is(200).get("released")).hasSize(3);
        awaitDrink(ada, Outcome.APPLIED);
    }

    @Test
    void aPlayerWhoseWholeInboxIsSetAsideIsStillPaidAndErased() {
        String db = TestServers.sqlite(folder);
        Server server = rig.start(builder(db).nodes(1).limit(Limit.IDLE_MS, 50));
        Api api = new Api(server);
        SeamlineClient bob = rig.connect(server.uri(), "bob");
        try (SeamlineClient ada = rig.connect(server.uri(), "ada")) {
            setAside(db, "ada", Trigger.MESSAGE, HandlerId.ANY_RULE);
            setAside(db, "ada", Trigger.ACTION, "Drink");
            awaitDrink(ada, Outcome.FAILED);
        }

        api.put("/players/ada/operations/buy", "{'credit':{'gem':5}}").is(201);
        api.call("DELETE", "/players/ada", "").is(200);
        assertThat(sql(db, "SELECT sum(amount) FROM ledger WHERE to_account IS NULL"))
                .isEqualTo("5");
        assertThat(api.get(ALL).is(200).at("/handlers/0/entity").asString()).startsWith("player/erased-");
        // Bob's outcomes show that the node has read the table.
        setAside(db, "bob", Trigger.ACTION, "Drink");
        awaitDrink(bob, Outcome.FAILED);
        api.call("DELETE", ALL, "").is(200);
        awaitDrink(bob, Outcome.APPLIED);
        get(bob.act(new Drink()));
        soon().until(() -> sql(db, "SELECT id FROM entity WHERE id <> 'player/bob'") == null);
    }
}
