package dev.seamline.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.Goods;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.client.SeamlineClient;
import dev.seamline.store.JdbcStore;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The logout that an erasure causes sends refunds towards the very player that is being erased. */
class ErasedTraderTest {
    record Hero() {}

    record Duel() {}

    private static final Game GAME = Game.define("lobby", rules -> {
        var heroes = rules.player(Hero.class, id -> new Hero())
                .onSpawn(hero -> hero.wallet().grant("gold", 10));
        rules.match(Duel.class);
        Trades.define(rules, heroes, Duration.ofHours(1));
        Queues.define(
                rules, heroes, new Queues.Mode("duo", 2, Goods.of("gold", 3), Duration.ofHours(1), all -> new Duel()));
    });

    @ParameterizedTest
    @ValueSource(strings = {"1", "2"})
    void thePlayerStaysGoneAndItsPartnerGetsItsOfferBack(String nodes, @TempDir Path folder) {
        String db = TestServers.sqlite(folder);
        try (TestServers rig = new TestServers()) {
            Server server = rig.start(Seamline.server(GAME)
                    .db(db)
                    .port(0)
                    .authenticator(Optional::of)
                    .apiToken(Api.TOKEN)
                    .flags("--nodes", nodes));
            SeamlineClient ada = rig.connect(server.uri(), "ada");
            SeamlineClient bob = rig.connect(server.uri(), "bob");
            TestServers.get(ada.act(new Trades.OpenTrade(EntityId.player("bob"))));
            EntityId trade = new EntityId(TestServers.sql(db, "SELECT id FROM entity WHERE id LIKE 'Trade/%'"));
            for (SeamlineClient each : List.of(ada, bob)) {
                TestServers.get(each.act(new Trades.OfferTrade(trade, Goods.of("gold", 4))));
                TestServers.get(each.act(new Queues.JoinQueue("duo", List.of())));
            }

            try (JdbcStore store = JdbcStore.openReadOnly(db)) {
                assertThat(store.privacy()
                                .export(EntityId.player("ada"))
                                .entities()
                                .get(0)
                                .components())
                        .containsKey("Queues.Latest")
                        .hasEntrySatisfying(
                                "Trades.Open",
                                open -> assertThat(open.at("/trades/0/trade").asString())
                                        .isEqualTo(trade.text()));
            }

            new Api(server).call("DELETE", "/players/ada", "").is(200);

            TestServers.soon().until(() -> TestServers.balance(bob, "gold") == 7);
            TestServers.soon().until(() -> TestServers.sql(db, "SELECT receiver FROM message") == null);
            assertThat(TestServers.sql(
                            db, "SELECT id FROM entity WHERE id || coalesce(state, '') || runtime LIKE '%player/ada%'"))
                    .isNull();
            TestServers.assertAuditIsClean(db);
        }
    }
}
