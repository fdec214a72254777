package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.client.ClientClosedException;
import dev.seamline.client.ClientListener;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.protocol.CloseCode;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.privacy.PlayerExport;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Commands over HTTP, and a ban over real sockets. */
class CommandApiTest {
    record Hero(String bannedFor) {}

    record Guild() {}

    record Pay(long gold) {}

    /** Its field has the name that a stored refusal has. */
    record Paid(long gold, String refusal) {}

    record Ban(String reason) {}

    record Crash() {}

    record Pet() {}

    record Adopt() {}

    record Adopted(EntityId pet) {}

    record Release() {}

    private static final Game GAME = Game.define("desk", rules -> {
        rules.player(Hero.class, id -> new Hero(""))
                .onCommand(Pay.class, (hero, pay) -> {
                    hero.require(pay.gold() > 0, "That is no payment.");
                    hero.wallet().grant("gold", pay.gold());
                    hero.reply(new Paid(hero.wallet().balance("gold"), "none"));
                })
                .onCommand(Ban.class, (hero, ban) -> {
                    hero.set(new Hero(ban.reason()));
                    hero.disconnect(ban.reason());
                })
                .onCommand(Adopt.class, (hero, adopt) -> hero.reply(new Adopted(hero.spawnAttached(new Pet()))))
                .allowLoginIf(
                        hero -> hero.state().bannedFor().isEmpty(),
                        hero -> "Banned: " + hero.state().bannedFor());
        rules.entity(Pet.class)
                .onCommand(Pay.class, (pet, pay) -> {
                    pet.wallet().grant("gold", pay.gold());
                    pet.reply(new Paid(pay.gold(), "private reply"));
                })
                .onCommand(Release.class, (pet, release) -> pet.despawn());
        rules.named(Guild.class, id -> new Guild()).onCommand(Crash.class, (guild, crash) -> {
            throw new IllegalStateException("The hall has fallen.");
        });
    });

    private static Server start(TestServers rig, String db) {
        return rig.start(
                Seamline.server(GAME).db(db).port(0).authenticator(Optional::of).apiToken(Api.TOKEN));
    }

    private static String pay(Object gold) {
        return "{'type':'Pay','fields':{'gold':" + gold + "}}";
    }

    @Test
    void eachAnswerHasItsStatusAndAnErasureLeavesTheKeysUsed(@TempDir Path folder) {
        String db = TestServers.sqlite(folder);
        try (TestServers rig = new TestServers()) {
            List<String> log = new CopyOnWriteArrayList<>();
            rig.listenToTheLog(line -> log.add(line.getMessage() + line.getKeyValuePairs()));
            Server server = start(rig, db);
            Api api = new Api(server);
            String commands = "/players/" + Api.encode("Åda/1") + "/commands/";
            String paid = commands + Api.encode("order #1/2");

            assertThat(api.put(paid, pay("'five'")).is(400).path("field").asString())
                    .isEqualTo("fields.gold");
            api.put(paid, "{'type':'Pay','gold':5}").is(400);
            api.put(paid, "{'type':'Pay','fields':[5]}").is(400);
            api.put(paid, "{'type':'Crash'}").is(400);
            JsonNode first = api.put(paid, pay(5)).is(201);
            assertThat(first)
                    .isEqualTo(Api.json("{'key':'order #1/2','type':'Pay','result':{'gold':5,'refusal':'none'}}"));
            assertThat(api.put(paid, pay(5)).is(200)).isEqualTo(first);
            assertThat(api.put(paid, pay(6)).is(409).get("result")).isEqualTo(first.get("result"));
            assertThat(api.put(commands + "none", pay(0)).is(422).path("detail").asString())
                    .isEqualTo("That is no payment.");
            assertThat(api.put("/entities/Guild/red/commands/k", "{'type':'Crash'}")
                            .is(500)
                            .toString())
                    .contains("The hall has fallen.", "key is unused");
            api.put("/entities/Castle/red/commands/k", "{'type':'Crash'}").is(404);
            Reply inProcess =
                    TestServers.get(server.order(Order.command(EntityId.player("Åda/1"), "order #1/2", new Pay(5))));
            assertThat(inProcess.status()).isEqualTo(Reply.Status.REPEATED);
            assertThat(log).anyMatch(line -> line.contains("has sent a command") && line.contains("order #1/2"));

            try (JdbcStore store = JdbcStore.openReadOnly(db)) {
                PlayerExport export = store.privacy().export(EntityId.player("Åda/1"));
                assertThat(export.keys())
                        .map(key -> key.key() + ' ' + key.result())
                        .containsExactly(
                                "api/command/none {\"refusal\":\"That is no payment.\"}",
                                "api/command/order #1/2 {\"gold\":5,\"refusal\":\"none\"}");
            }

            api.call("DELETE", "/players/" + Api.encode("Åda/1"), "").is(200);
            String traces = TestServers.sql(
                    db,
                    "SELECT (SELECT group_concat(entity || key || operation || result) FROM used_key)"
                            + " || (SELECT group_concat(to_account || key || operation) FROM ledger)");
            assertThat(traces).contains("erased-").doesNotContain("Åda", "order #1", "payment", "\"gold\":5");
            String pseudonym = TestServers.sql(db, "SELECT to_account FROM ledger WHERE from_account IS NULL");
            api.put("/entities/" + pseudonym + "/commands/k", pay(5)).is(404);
            assertThat(api.put(paid, pay(5)).is(200).has("result")).isFalse();
            api.put(commands + "none", pay(0)).is(422);
            assertThat(api.balances("Åda/1")).isEmpty();
            TestServers.assertAuditIsClean(db);
        }
    }

    @Test
    void theKeysOfWhatIsOrWasAttachedToAPlayerAreExportedAndErasedWithIt(@TempDir Path folder) {
        String db = TestServers.sqlite(folder);
        try (TestServers rig = new TestServers()) {
            Api api = new Api(start(rig, db));
            String kept = adopt(api, "ada", "first");
            String released = adopt(api, "ada", "second");
            String bobs = adopt(api, "bob", "first");
            api.put(kept + "private-order", pay(5)).is(201);
            api.put(released + "private-order", pay(6)).is(201);
            api.put(released + "private-release", "{'type':'Release'}").is(201);
            JsonNode bobsAnswer = api.put(bobs + "other-order", pay(7)).is(201);

            try (JdbcStore store = JdbcStore.openReadOnly(db)) {
                assertThat(store.privacy().export(EntityId.player("ada")).keys())
                        .filteredOn(key -> key.key().contains("private"))
                        .hasSize(3);
            }
            api.call("DELETE", "/players/ada", "").is(200);

            String traces = TestServers.sql(
                    db,
                    "SELECT (SELECT group_concat(key || operation || result) FROM used_key WHERE key NOT LIKE '%other%')"
                            + " || (SELECT group_concat(coalesce(key, '') || operation) FROM ledger)");
            assertThat(traces).doesNotContain("private", "player/ada");
            assertThat(TestServers.sql(db, "SELECT group_concat(leader) FROM used_key"))
                    .contains("player/bob")
                    .doesNotContain("player/ada");
            api.put(kept + "private-order", pay(5)).is(404);
            assertThat(api.put(bobs + "other-order", pay(7)).is(200)).isEqualTo(bobsAnswer);
            TestServers.assertAuditIsClean(db);
        }
    }

    /** Returns the path of the new pet's commands. */
    private static String adopt(Api api, String player, String key) {
        JsonNode answer = api.put("/players/" + player + "/commands/" + key, "{'type':'Adopt'}")
                .is(201);
        return "/entities/" + answer.at("/result/pet").asString() + "/commands/";
    }

    @Test
    void aBanClosesTheClientAndRefusesTheNext(@TempDir Path folder) {
        try (TestServers rig = new TestServers()) {
            Server server = start(rig, TestServers.sqlite(folder));
            CompletableFuture<ClientClosedException> kicked = new CompletableFuture<>();
            rig.connect(SeamlineClient.builder(server.uri(), "ada").listener(closing(kicked)));

            new Api(server)
                    .put("/players/ada/commands/ban-1", "{'type':'Ban','fields':{'reason':'不正 <b>'}}")
                    .is(201);

            assertThat(TestServers.get(kicked).code()).contains(CloseCode.KICKED);
            assertThat(TestServers.get(kicked).reason()).isEqualTo("不正 <b>");
            CompletableFuture<ClientClosedException> refused = new CompletableFuture<>();
            rig.own(SeamlineClient.builder(server.uri(), "ada")
                    .listener(closing(refused))
                    .connect());
            assertThat(TestServers.get(refused).code()).contains(CloseCode.LOGIN_REFUSED);
            assertThat(TestServers.get(refused).reason()).isEqualTo("Banned: 不正 <b>");
        }
    }

    private static ClientListener closing(CompletableFuture<ClientClosedException> closed) {
        return new ClientListener() {
            @Override
            public void onClosed(ClientClosedException cause) {
                closed.complete(cause);
            }
        };
    }
}
