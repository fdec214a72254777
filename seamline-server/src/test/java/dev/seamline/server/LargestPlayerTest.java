package dev.seamline.server;

import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.core.config.Limit;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

/** The most that the default limits allow, on real servers. Only the lease is longer, for the sake of busy machines. */
@EnabledIf(Postgres.AVAILABLE)
class LargestPlayerTest {
    private static final int STEPS = 4;
    private static final int QUESTS = Limit.STATE_BYTES.byDefault() / (Hoard.QUEST_LETTERS + 4) / STEPS * STEPS;
    private static final int RELICS = Limit.WALLET_ASSETS.byDefault();
    private static final int TIMERS = 19_000;
    private static final int LINES = 10_400;
    private static final int LEASE_MS = 60_000;
    private static final double WEST = 50;
    private static final double EAST = 350;

    private final TestServers rig = new TestServers();
    private final String db = Postgres.SHARED.newDatabase();
    private Pem pem;

    @BeforeEach
    void makeCertificate(@TempDir Path folder) throws Exception {
        pem = Pem.in(folder);
    }

    @AfterEach
    void closeAll() {
        rig.close();
    }

    private Server start() {
        return rig.start(pem.secure(Seamline.server(Hoard.game()))
                .db(db)
                .port(0)
                .nodes(1)
                .authenticator(Optional::of)
                .limit(Limit.LEASE_MS, LEASE_MS));
    }

    private RecordingClient connect(String scheme, Server server, String name) {
        return rig.own(new RecordingClient(pem.client(scheme, server.port(), name)));
    }

    private String ownerOf(String player) {
        return TestServers.sql(db, "SELECT owner FROM entity_row WHERE id = 'player/" + player + "'");
    }

    private void awaitNoMessages() {
        soon().pollInterval(Duration.ofMillis(100))
                .until(() -> TestServers.sql(db, "SELECT receiver FROM message") == null);
    }

    private static void assertWhole(RecordingClient ada, int level) {
        Hoard.Hero hero = ada.status().state(Hoard.Hero.class);
        assertThat(hero.level()).isEqualTo(level);
        assertThat(hero.quests().size()).isEqualTo(QUESTS);
        assertThat(ada.status().itemData().size()).isEqualTo(RELICS);
    }

    @Test
    void aPlayerAtEveryLimitLogsInAndIsHandedOffDrainedAndFailedOverWhileAnotherPlays() {
        Server west = start();
        Server east = start();
        RecordingClient bob = connect("wss", east, "bob").apply(new Hoard.Jump(EAST));
        RecordingClient first = connect("wss", east, "ada").apply(new Hoard.Jump(WEST));
        soon().until(() -> !ownerOf("ada").equals(ownerOf("bob")));
        for (int i = 0; i < STEPS; i++) {
            first.apply(new Hoard.Grow(QUESTS / STEPS, RELICS / STEPS, TIMERS / STEPS));
        }
        assertWhole(first, 0);
        first.close();
        bob.apply(new Hoard.Tell(EntityId.player("ada"), 0, LINES));
        awaitNoMessages();

        RecordingClient ada = connect("quic", east, "ada").apply(new Hoard.Jump(EAST));
        soon().until(() -> ownerOf("bob").equals(ownerOf("ada")));
        assertWhole(ada.apply(new Hoard.LevelUp()), 1);
        soon().until(() -> ada.eventCount() >= LINES);
        assertThat(ada.events(Hoard.Line.class).stream().map(Hoard.Line::number).toList())
                .isEqualTo(IntStream.range(0, LINES).boxed().toList());

        ada.apply(new Hoard.Jump(WEST));
        soon().until(() -> !ownerOf("bob").equals(ownerOf("ada")));
        west.close();
        assertWhole(ada.apply(new Hoard.LevelUp()), 2);
        assertThat(east.counts().evictions()).isZero();

        TestServers.sql(db, "UPDATE node SET alive = false WHERE id = " + ownerOf("ada"));
        bob.apply(new Hoard.LevelUp());
        assertWhole(ada.apply(new Hoard.LevelUp()), 3);
        assertWhole(connect("wss", east, "ada"), 3);
        assertThat(bob.client.counters().reconnects()).isZero();
        TestServers.assertAuditIsClean(db);
    }

    @Test
    void oneHandlerAwardsTenThousandPlayers() {
        Server server = start();
        start();
        RecordingClient online = connect("quic", server, "p7");

        connect("wss", server, "ada").apply(new Hoard.Slay(10_000));

        soon().until(() -> online.status().balance("gold") == 1);
        awaitNoMessages();
        assertThat(TestServers.sql(db, "SELECT count(*) FROM entity_row WHERE wallet = '{\"gold\":1}'"))
                .isEqualTo("10000");
    }
}
