package dev.seamline.testkit;

import static dev.seamline.testkit.Grove.at;
import static dev.seamline.testkit.Grove.field;
import static dev.seamline.testkit.Grove.nearby;
import static dev.seamline.testkit.Grove.plant;
import static dev.seamline.testkit.Grove.seen;
import static dev.seamline.testkit.Grove.workOfASecond;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.seamline.api.DefinitionException;
import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.client.ClientListener;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.Grove.Bear;
import dev.seamline.testkit.Grove.Deed;
import dev.seamline.testkit.Grove.Species;
import dev.seamline.testkit.Grove.Tell;
import dev.seamline.testkit.Range.Blast;
import dev.seamline.testkit.Range.Leap;
import dev.seamline.testkit.Range.Walk;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Kinds that sleep while no player is near. */
class SleepTest {
    /** Just east of the first border. */
    private static final Position DEN = Position.of(104, 50);

    private static Simulation planted(int servers, Position den) {
        Simulation sim = new Simulation(1).start(Grove.game(), servers, 1);
        plant(sim, den, 1, Species.BEAR, Species.WOLF);
        sim.skip(Duration.ofSeconds(10));
        return sim;
    }

    /** Fails the run if a snapshot ever shows a body whose tick handler has not just run. */
    private static TestClient watchful(Simulation sim, String name) {
        return sim.client(name, new ClientListener() {
                    @Override
                    public void onSnapshot(WorldSnapshot snapshot) {
                        assertThat(snapshot.others())
                                .allSatisfy(body ->
                                        assertThat(field(body, "tickedMs")).isGreaterThan((snapshot.tick() - 4) * 50));
                    }
                })
                .start();
    }

    private static long bearTickedMs(Simulation sim) {
        String state =
                sim.stored().row(sim.stored().entities("Bear").get(0)).content().state();
        return Json.LENIENT.readValue(state, Bear.class).tickedMs();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aPlayerWhoWalksUpFindsThemAwakeAtTheEdgeOfItsViewAndTheySleepAgainAfterIt(int servers) {
        Simulation sim = planted(servers, DEN);
        long asleepSinceMs = bearTickedMs(sim);
        TestClient ada = watchful(sim, "ada");
        ada.act(new Leap(Position.of(70, 50)));
        sim.skip(Duration.ofSeconds(6));
        assertThat(bearTickedMs(sim)).isEqualTo(asleepSinceMs);

        while (Sandbox.x(ada) < DEN.x() - Grove.VIEW_RADIUS) {
            assertThat(seen(ada)).isEmpty();
            ada.keepSending(new Walk(1, 0), Duration.ofMillis(50));
        }
        for (int second = 0; second < 10; second++) {
            assertThat(seen(ada)).hasSize(2);
            sim.skip(Duration.ofSeconds(1));
        }

        ada.keepSending(new Walk(-1, 0), Duration.ofSeconds(1));
        sim.skip(Duration.ofSeconds(8));
        assertThat(workOfASecond(sim).visits()).isLessThanOrEqualTo(21);
        assertThat(bearTickedMs(sim)).isGreaterThan(asleepSinceMs);
    }

    @ParameterizedTest
    @CsvSource({"1, 92", "3, 92", "3, 110"})
    void aPlayerWhoJumpsInNeverSeesThemAsleep(int servers, int x) {
        Simulation sim = planted(servers, DEN);
        TestClient ada = watchful(sim, "ada");
        sim.skip(Duration.ofSeconds(1));

        ada.act(new Leap(Position.of(x, 50)));
        sim.skip(Duration.ofMillis(300));

        assertThat(seen(ada)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 3})
    void aPlayerWhoLogsInAmongThemNeverSeesThemAsleep(int servers) {
        Simulation sim = planted(servers, Position.of(155, 50));

        TestClient local = watchful(sim, "native");
        local.snapshot();
        sim.skip(Duration.ofMillis(300));

        assertThat(seen(local)).hasSize(2);
    }

    @Test
    void theyStayUnseenUntilTheirNodeHearsOfThePlayer() {
        Simulation sim = planted(3, DEN);
        TestClient ada = watchful(sim, "ada");
        Address owner = sim.stored().row(sim.stored().entities("Bear").get(0)).owner();
        Hold<Packet> lost = sim.network()
                .hold(HandoffGame.carrying(PeerMessage.Ghosts.class)
                        .and(packet -> packet.to().equals(owner)));
        ada.act(new Leap(Position.of(92, 50)));
        sim.skip(Duration.ofSeconds(2));
        assertThat(seen(ada)).isEmpty();

        lost.stop();
        sim.skip(Duration.ofMillis(300));
        assertThat(seen(ada)).hasSize(2);
    }

    @Test
    void messagesTimersAndHitsReachThemAndDoNotWakeThem() {
        Simulation sim = planted(3, DEN);
        long asleepSinceMs = bearTickedMs(sim);
        TestClient ada = at(sim, "ada", 92, 250);
        EntityId bear = sim.stored().entities("Bear").get(0);

        ada.act(new Tell(bear, Deed.SCAR, 2_000));
        sim.skip(Duration.ofSeconds(3));
        sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.Ghosts
                        && packet.to().equals(sim.stored().row(bear).owner()));
        ada.act(new Leap(Position.of(92, 50)));
        assertThat(nearby(ada)).hasSize(2);
        ada.act(new Blast(DEN, 1));
        sim.skip(Duration.ofSeconds(1));

        assertThat(Json.LENIENT.readValue(sim.stored().row(bear).content().state(), Bear.class))
                .isEqualTo(new Bear(asleepSinceMs, 2));
    }

    @Test
    void theyStayAwakeAndInViewWhileTheirCellMoves() {
        Simulation sim = planted(1, DEN);
        TestClient ada = at(sim, "ada", 92, 50);
        sim.invariant("both are in view", () -> seenNow(ada).size() == 2);

        sim.cluster().addServer(Grove.game(), 2).start();
        sim.skip(Duration.ofSeconds(8));

        assertThat(sim.ownerOf(sim.stored().entities("Bear").get(0))).isSameAs(sim.server(2));
        assertThat(seen(ada)).hasSize(2);
    }

    private static List<Body> seenNow(TestClient client) {
        return client.process().machine().snapshot().orElseThrow().others();
    }

    @Test
    void aPlayerCannotSleep() {
        assertThatThrownBy(() -> Sandbox.game((rules, heroes) -> heroes.sleepsWithoutPlayers()))
                .isInstanceOf(DefinitionException.class)
                .hasMessageContaining("Hero cannot sleep");
    }
}
