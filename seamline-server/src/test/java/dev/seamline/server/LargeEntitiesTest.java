package dev.seamline.server;

import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.MatchSettled;
import dev.seamline.client.SeamlineClient;
import dev.seamline.core.config.Limit;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.Status;
import dev.seamline.server.job.replay.ReplayCheck;
import dev.seamline.store.JdbcStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Operators' tools and slow readers, with entities of many chunks and statuses of many parts. */
class LargeEntitiesTest {
    private static final int RELICS = 1_000;
    private static final EntityId LEAVER = EntityId.player("somebody-with-a-long-name");

    private final TestServers rig = new TestServers();

    @TempDir
    Path folder;

    @AfterEach
    void close() {
        rig.close();
    }

    private Server start(String db) {
        return rig.start(Seamline.server(Hoard.game())
                .db(db)
                .port(0)
                .nodes(1)
                .authenticator(Optional::of)
                .apiToken(Api.TOKEN)
                .limit(Limit.LEASE_MS, 60_000)
                .limit(Limit.LOGOUT_MS, 600_000));
    }

    private RecordingClient connect(Server server, String name) {
        return rig.own(new RecordingClient(SeamlineClient.builder(server.uri(), name)));
    }

    @ParameterizedTest
    @EnumSource
    void aPlayerIsReadShownAndAuditedWholeAndAFriendsIdIsErasedFromEveryChunk(Databases database) {
        String db = database.create(folder);
        Server server = start(db);
        connect(server, LEAVER.name()).close();
        RecordingClient ada =
                connect(server, "ada").apply(new Hoard.Grow(1_000, RELICS, 1_000), new Hoard.Befriend(LEAVER, 500));
        Api api = new Api(server);

        assertThat(api.balances("ada")).hasSize(RELICS);
        assertThat(new Operator(server, Api.TOKEN).read("entities/player%2Fada").toString())
                .contains(ada.status().state(Hoard.Hero.class).quests().get(999));
        assertThat(TestServers.sql(
                        db, "SELECT text FROM entity_chunk WHERE text LIKE '%somebody%' AND text NOT LIKE '%\",'"))
                .as("a chunk that ends within an ID")
                .isNotNull();

        api.call("DELETE", "/players/" + LEAVER.name(), "").is(200);

        assertThat(TestServers.sql(db, "SELECT id FROM entity WHERE state || runtime LIKE '%somebody%'"))
                .isNull();
        soon().until(() -> !ada.status().stateJson().contains("somebody"));
        assertThat(ada.apply(new Hoard.LevelUp())
                        .status()
                        .state(Hoard.Hero.class)
                        .friends())
                .hasSize(500);
        assertThat(ada.status().balances()).hasSize(RELICS);
        TestServers.assertAuditIsClean(db);
    }

    @Test
    void aRecordedMatchWithALargeStateReplays() {
        String db = TestServers.sqlite(folder);
        connect(start(db), "ada").apply(new Hoard.Besiege(1_500)).awaitEvent(MatchSettled.class);

        try (JdbcStore store = JdbcStore.openReadOnly(db)) {
            ReplayCheck check = ReplayCheck.of(
                    Hoard.game(), store, TestServers.sql(db, "SELECT match_id FROM match_result"), false);
            assertThat(check.mismatch()).isNull();
            assertThat(check.steps()).isPositive();
        }
    }

    @Test
    void aClientThatStopsReadingIsSentLittleAndCatchesUpOnItsConnection() throws IOException {
        int rewrites = 60;
        String db = TestServers.sqlite(folder);
        RawSocket slow = rig.own(new RawSocket(start(db).port())).hello("ada");
        slow.next(ServerFrame.Welcome.class);
        for (int sequence = 1; sequence <= rewrites; sequence++) {
            slow.send(new ClientFrame.Act(sequence, 1, 0, 0, Aim.NONE, Payload.of(new Hoard.Rewrite(100))));
            String stored = "SELECT id FROM entity_row WHERE state LIKE '{\"level\":" + sequence
                    + ",%' OR state = '{\"level\":" + sequence + "'";
            soon().until(() -> TestServers.sql(db, stored) != null);
        }

        Status status = Status.NOTHING;
        int statuses = 0;
        for (List<ServerFrame.Status> parts = new ArrayList<>();
                !status.state().toString().startsWith("{\"level\":" + rewrites); ) {
            ServerFrame.Status part = slow.next(ServerFrame.Status.class);
            parts.add(part);
            if (parts.size() == part.part().count()) {
                status = (part.baseVersion() == 0 ? Status.NOTHING : status).after(parts);
                parts.clear();
                statuses++;
                slow.send(new ClientFrame.Ack(1, 0, status.version()));
            }
        }
        assertThat(statuses).isLessThan(10);
    }
}
