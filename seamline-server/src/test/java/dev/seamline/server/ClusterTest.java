package dev.seamline.server;

import static dev.seamline.server.TestServers.balance;
import static dev.seamline.server.TestServers.earn;
import static dev.seamline.server.TestServers.get;
import static dev.seamline.server.TestServers.node;
import static dev.seamline.server.TestServers.soon;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.Game;
import dev.seamline.api.RecordName;
import dev.seamline.client.ActionResult;
import dev.seamline.client.SeamlineClient;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.config.Limit;
import dev.seamline.core.store.Fenced;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Several servers that share only a PostgreSQL URL, on real links. */
@EnabledIf(Postgres.AVAILABLE)
class ClusterTest {
    private final TestServers rig = new TestServers();
    private final String db = Postgres.SHARED.newDatabase();

    @AfterEach
    void closeAll() {
        rig.close();
    }

    /** With a lease that no busy machine runs out. */
    private Server start(Game game, String... flags) {
        return rig.start(Seamline.server(game)
                .db(db)
                .port(0)
                .nodes(1)
                .limit(Limit.LEASE_MS, 30_000)
                .flags(flags));
    }

    private Server start(String... flags) {
        return start(Meadow.game(), flags);
    }

    private static long nodeOf(Server server) {
        return server.nodes().get(0).id();
    }

    @Test
    void aNewServerTakesItsShareAndPlayersSeeEachOtherAcrossTheBorder() {
        Server west = start();
        Server east = start();
        SeamlineClient ada = rig.connect(east.uri(), "ada");
        SeamlineClient bob = rig.connect(west.uri(), "bob");

        get(ada.act(new Meadow.Jump(195, 100)));
        get(bob.act(new Meadow.Jump(205, 100)));

        soon().until(() -> node(ada) == nodeOf(west) && node(bob) == nodeOf(east));
        soon().untilAsserted(() -> assertThat(ada.snapshot().orElseThrow().others())
                .extracting(Body::x)
                .containsExactly(205.0));
        earn(ada);
        assertThat(west.counts().peers()).isEqualTo(1);
    }

    @Test
    void aRollingRestartMovesClientsEntitiesAndRunningMatchesWithoutFailover() {
        List<Server> old = List.of(start(), start());
        Earners earners = new Earners(rig, 6, old.get(0).uri());
        SeamlineClient duellist = earners.clients.get(0);
        get(duellist.act(new Meadow.Duel(100)));

        List<Server> fresh = new ArrayList<>();
        for (Server leaving : old) {
            Server next = start();
            fresh.add(next);
            soon().until(() -> leaving.counts().peers() >= 2 && next.counts().entities() > 0);
            leaving.close();
            earners.awaitProgress();
        }

        soon().until(() -> balance(duellist, "cup") == 1);
        earners.assertEachActionAppliedOnce(db);
        assertThat(fresh).allMatch(server -> server.counts().evictions() == 0);
        assertThat(
                        TestServers.sql(
                                db,
                                "SELECT count(*) FROM entity WHERE owner IS NOT NULL AND handoff IS NULL AND id LIKE 'player/%'"))
                .as("players that were recovered, not handed off")
                .isEqualTo("0");
    }

    @ParameterizedTest
    @ValueSource(strings = {"wss://two.example", ""})
    void aDrainingServerSendsARemoteClientToAPublicUrlOrNoneAndGoesOnShowingItTheWorld(String url) throws IOException {
        Server leaving = start("--guests");
        start("--public-url=" + url);
        soon().until(() -> leaving.counts().peers() == 1 && leaving.counts().handoffs() > 0);
        RawSocket client =
                rig.own(new RawSocket(leaving.port(), "Host: one.example")).hello("ada");
        client.next(ServerFrame.Welcome.class);

        CompletableFuture<Void> closing = CompletableFuture.runAsync(leaving::close);

        assertThat(client.next(ServerFrame.Close.class)).isEqualTo(new ServerFrame.Close(CloseCode.MOVED, url));
        assertThat(client.next(ServerFrame.Snapshot.class).node()).isPositive();
        client.close();
        get(closing);
    }

    @RecordName("Hero")
    record Old(int earned) {}

    @RecordName("Hero")
    record New(int earned, int praised) {}

    @Test
    void aFieldThatOnlyTheNewBuildKnowsSurvivesTheWayBackAndForth() {
        Game oldBuild = Game.define("saga", rules -> {
            rules.player(Old.class, id -> new Old(0))
                    .onAction(
                            Meadow.Earn.class,
                            (hero, earn) -> hero.set(new Old(hero.state().earned() + 1)));
        });
        Game newBuild = Game.define("saga", rules -> {
            rules.player(New.class, id -> new New(0, 0))
                    .onAction(
                            Meadow.Earn.class,
                            (hero, earn) -> hero.set(new New(
                                    hero.state().earned() + 1, hero.state().praised() + 1)));
        });
        Server running = start(oldBuild);
        SeamlineClient ada = rig.connect(running.uri(), "ada");
        earn(ada);

        for (Game build : List.of(newBuild, oldBuild, newBuild)) {
            Server leaving = running;
            running = start(build);
            Server next = running;
            // A link does not mean that the peer takes clients. Its next heartbeat says so.
            soon().during(Duration.ofMillis(600)).until(() -> leaving.counts().peers() == 1 && next.isReady());
            leaving.close();
            // The client knows only the server that it was sent to, so it must be there before that one leaves too.
            soon().until(() -> next.counts().connections() == 1 && ada.isConnected());
            earn(ada);
        }

        assertThat(ada.status().orElseThrow().state(New.class)).isEqualTo(new New(4, 2));
    }

    @Test
    void anotherGameWorldLeaseOrVersionIsRefusedAtStartWithTheReason() {
        start();
        Game otherGame = Game.define("tundra", rules -> rules.player(Old.class, id -> new Old(0)));
        Game otherWorld = Game.define("meadow", rules -> rules.retire("Bout").player(Old.class, id -> new Old(0)));

        assertThatThrownBy(() -> start(otherGame))
                .isInstanceOf(StartException.class)
                .hasMessageContainingAll("meadow", "tundra");
        assertThatThrownBy(() -> start(otherWorld))
                .isInstanceOf(StartException.class)
                .hasMessageContainingAll("400.0 by 400.0", "no world");
        assertThatThrownBy(() -> start("--limit.lease-ms=61000")).hasMessageContaining("--limit.lease-ms");
        TestServers.sql(db, "UPDATE node SET address = jsonb_set(address::jsonb, '{terms,version}', '99')::text");
        assertThatThrownBy(this::start).hasMessageContaining("link version 99");
        assertThat(TestServers.sql(db, "SELECT count(*) FROM node WHERE alive")).isEqualTo("1");
    }

    @Test
    void aCrowdOnOneServerIsSpreadOverAll() {
        List<Server> servers =
                Stream.generate(() -> start("--limit.quiet-load=20")).limit(3).toList();
        List<SeamlineClient> crowd = IntStream.range(0, 24)
                .mapToObj(i -> rig.connect(servers.get(0).uri(), "fan" + i))
                .toList();

        for (int i = 0; i < crowd.size(); i++) {
            get(crowd.get(i).act(new Meadow.Jump(12 + i % 4 * 25, 12 + i / 4 * 25)));
        }

        soon().untilAsserted(() -> {
            assertThat(crowd)
                    .allMatch(fan -> fan.snapshot()
                            .flatMap(WorldSnapshot::self)
                            .filter(body -> body.x() < 100)
                            .isPresent());
            assertThat(crowd.stream()
                            .collect(Collectors.groupingBy(TestServers::node, Collectors.counting()))
                            .values())
                    .hasSize(3)
                    .allMatch(fans -> fans <= 12);
        });
    }

    @Test
    void aStoreThatLostCommitsStopsTheServerWithTheReason() {
        Server server = start();
        SeamlineClient ada = rig.connect(server.uri(), "ada");

        TestServers.sql(db, "UPDATE node SET last_batch = 0");
        CompletableFuture<ActionResult> answer = ada.act(new Meadow.Earn());

        assertThatThrownBy(() -> get(server.stopped())).hasMessageContaining(Fenced.STORE_WENT_BACK);
        assertThat(answer).isNotDone();
        assertThat(TestServers.sql(db, "SELECT count(*) FROM node")).isEqualTo("1");
    }
}
