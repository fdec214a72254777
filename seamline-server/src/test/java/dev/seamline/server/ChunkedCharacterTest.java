package dev.seamline.server;

import static dev.seamline.server.TestServers.assertAuditIsClean;
import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.client.SeamlineClient;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.query.Holdings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A character that a real server has cut into chunks, as operators and the next server read it. */
class ChunkedCharacterTest {
    private static final EntityId ADA = EntityId.player("ada");

    record Hero(List<String> deeds) {}

    /** Its field has the name by which a wallet read finds the items' data. */
    record Bag(Map<String, Integer> items) {}

    record Loot(int bags) {}

    private static final Game GAME = Game.define("bags", rules -> {
        rules.record(Bag.class);
        rules.player(Hero.class, id -> new Hero(new ArrayList<>())).onAction(Loot.class, (hero, loot) -> {
            for (int i = 0; i < loot.bags(); i++) {
                hero.state().deeds().add("found " + hero.wallet().mint(new Bag(Map.of("nails", 2))));
            }
            hero.wallet().grant("coin", 1);
        });
    });

    @ParameterizedTest
    @EnumSource(Databases.class)
    void itIsWholeEverywhere(Databases database, @TempDir Path folder) {
        String db = database.create(folder);
        for (int start = 0; start < 2; start++) {
            try (TestServers rig = new TestServers()) {
                Server server = rig.start(Seamline.server(GAME).db(db).port(0).authenticator(Optional::of));
                SeamlineClient ada = rig.connect(server.uri(), "ada");
                for (int bags : List.of(149, 1, 0)) {
                    assertThat(get(ada.act(new Loot(bags))).applied()).isTrue();
                }
            }
        }

        assertThat(sql(db, "SELECT count(DISTINCT field) FROM entity_chunk")).isEqualTo("3");
        assertThat(sql(db, "SELECT total FROM entity_balance WHERE asset = 'coin'"))
                .isEqualTo("6");
        assertThat(sql(db, "SELECT count(*) FROM entity_item WHERE CAST(data -> 'items' ->> 'nails' AS integer) = 2"))
                .isEqualTo("300");
        assertThat(sql(db, "SELECT state -> 'deeds' ->> 299 FROM entity_state WHERE kind = 'player'"))
                .startsWith("found item:Bag:");
        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            Holdings holdings = store.ledgerQueries().holdings(ADA, 1_000);
            assertThat(holdings.items()).hasSize(300);
            assertThat(store.privacy().export(ADA).entities().get(0).wallet()).isEqualTo(holdings);
            assertThat(store.inspector().startingWith("player/", 1).get(0).preview())
                    .startsWith("{\"deeds\":[\"found");
        }
        assertAuditIsClean(db);
    }
}
