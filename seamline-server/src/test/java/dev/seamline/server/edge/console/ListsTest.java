package dev.seamline.server.edge.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Handoff;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.core.store.Load;
import dev.seamline.server.TestServers;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.time.CachedRead;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.node.NodeServices;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.query.Inspector;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What the console leaves out when there is too much, and what it does not wait for. */
class ListsTest {
    record Hero() {}

    private static final Game GAME = Game.define("bare", rules -> rules.player(Hero.class, id -> new Hero()));
    private static final EntityId ADA = EntityId.player("ada");

    private final NodeServices kit =
            new NodeServices(null, null, null, null, new MailboxRegistry(), null, 0, Set.of(), null);
    private String db;
    private JdbcStore store;
    private StorePoller poller;

    @BeforeEach
    void open(@TempDir Path folder) {
        db = TestServers.sqlite(folder);
        store = JdbcStore.open(db, 1);
        poller = new StorePoller(store);
    }

    @AfterEach
    void close() {
        poller.close();
        store.close();
    }

    /** The statement selects from {@code n}, whose {@code i} counts from 1. */
    private void insert(int rows, String statement) {
        TestServers.sql(
                db,
                "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < " + rows + ") INSERT INTO "
                        + statement + " FROM n");
    }

    @Test
    void aListHasItsFirst100() {
        insert(
                101,
                "entity_row (id, epoch, problem, version, state_version, wallet, pending, runtime) SELECT 'Chest/' || (1000 + i), 1, 'Unreadable.', 1, 1, '{}', '{}', '{}'");
        insert(101, "outbox (id, type, body, at_ms, routed_at_ms) SELECT 'event:' || i, 'T', '{}', 0, 0");
        insert(101, "outbox_delivery (event, target, tries) SELECT 'event:' || i, 'sink:crm', 1");
        StoreView view = new StoreView(GAME, kit, store, db, poller);

        assertThat(view.search("Chest/")).hasSize(100).last().returns(new EntityId("Chest/1100"), Inspector.Found::id);
        assertThat(view.trouble().join().stuck().setAside()).hasSize(100);
        assertThat(view.trouble().join().deadLetters()).hasSize(100);
    }

    @Test
    void theStuckListRestsForAMinuteAtMost() {
        StoreView view = new StoreView(GAME, kit, store, db, poller);

        assertThat(LongStream.of(0, 1_000, 9_000).map(view.trouble::pauseMsAfter))
                .containsExactly(2_000L, 10_000L, 60_000L);
    }

    @Test
    void anAuditRefusesMoreThan250000Rows() {
        insert(
                250_001,
                "used_key (entity, key, digest, operation, result) SELECT 'player/ada', 1000000 + i, 0, '', ''");

        assertThat(poller.audit().get().join().problem()).contains("too large");
        assertThat(store.inspector().isLargerThan(0, StorePoller.MAX_AUDITED_ROWS + 1))
                .isFalse();
    }

    @Test
    void anEntityShowsItsLast50HandoffsAndASilentServerIsWaitedForTwoSeconds() {
        List<ClusterScan.Member> members = LongStream.of(1, 2, 3)
                .mapToObj(server -> new ClusterScan.Member(new NodeId(server), server, "", 0, 0, true, Load.IDLE))
                .toList();
        CachedRead<ClusterScan> survey = poller.reading(
                0, 0, () -> new ClusterScan(0, members, Map.of(), List.of(), List.of(), List.of(), false));
        List<RecentHandoffs> kept = List.of(new RecentHandoffs(), new RecentHandoffs());
        for (int epoch = 1; epoch <= 60; epoch++) {
            kept.get(epoch % 2).add(new Handoff("h", ADA, new NodeId(1), new NodeId(2), epoch, null, 0));
        }
        ClusterView far = new ClusterView(2, null, null, kit, kept.get(1), survey);
        try (far;
                ClusterView near = new ClusterView(1, null, null, kit, kept.get(0), survey)) {
            // On a busy machine, a server that does answer may be too late as well.
            TestServers.soon().untilAsserted(() -> {
                long startMs = Monotonic.nowMs();
                List<JsonNode> shown = near.handoffsOf(ADA).get(30, TimeUnit.SECONDS);

                assertThat(Monotonic.nowMs() - startMs).isBetween(2_000L, 3_000L);
                assertThat(shown)
                        .map(entry -> entry.get("epoch").asInt())
                        .isEqualTo(IntStream.range(0, 50)
                                .mapToObj(back -> 60 - back)
                                .toList());
            });
        }
    }
}
