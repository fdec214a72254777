package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.COIN;
import static dev.seamline.testkit.HandoffGame.WEST;
import static dev.seamline.testkit.HandoffGame.earn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.Position;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Every time here is virtual, and so exact. */
class FailoverTest {
    private static final long HOUR_MS = Duration.ofHours(1).toMillis();

    @SimulatedTest(seeds = 5)
    void aKilledServersPlayersAnswerWithinASecond(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        sim.ownerOf(ada.id()).crash();

        assertThat(msUntilAnswered(sim, ada)).isLessThan(1_000);
    }

    @SimulatedTest(seeds = 5)
    void aSilentServersPlayersAnswerWithinTheLeaseAndASecond(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        sim.skip(Duration.ofMillis(3_000 + sim.random().nextInt(500)));
        sim.ownerOf(ada.id()).vanish();

        assertThat(msUntilAnswered(sim, ada)).isBetween(2_000L, 4_000L);
    }

    @SimulatedTest(seeds = 5)
    void anOutageOfTheStorePausesTheWorldAndEvictsNobody(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        ada.act(new HandoffGame.Duel(List.of(ada.id()), Goods.of(COIN, 1), 100));
        sim.skip(Duration.ofSeconds(1));
        for (SimServer server : sim.cluster().servers()) {
            sim.store().awayFrom(server, 30_000 + sim.random().nextInt(2_000));
        }
        sim.skip(Duration.ofSeconds(29));
        assertThat(sim.count(Branch.WORLD_PAUSED)).isPositive();
        assertThat(sim.count(Branch.MATCH_SETTLED)).isZero();

        sim.skip(Duration.ofSeconds(20));

        assertThat(sim.count(Branch.NODE_EVICTED)).isZero();
        assertThat(ada.balance(COIN)).isEqualTo(1);
    }

    @SimulatedTest
    void theStoresClockGoingAnHourBackAndForthDisturbsNoTickLeaseTimerOrReceipt(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        ada.act(new HandoffGame.Bless(20_000));
        long tick = ada.snapshot().tick();

        sim.store().stepClock(-HOUR_MS);
        sim.skip(Duration.ofSeconds(5));
        sim.store().stepClock(HOUR_MS);
        sim.skip(Duration.ofSeconds(5));

        assertThat(ada.snapshot().tick() - tick).isBetween(199L, 201L);
        assertThat(ada.balance("blessing")).isZero();
        assertThat(sim.count(Branch.NODE_EVICTED) + sim.count(Branch.SESSION_FORGOTTEN))
                .isZero();
    }

    @SimulatedTest
    void aDeadNodeIsEvictedThoughTheStoresClockWasSetBack(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        sim.ownerOf(ada.id()).vanish();
        sim.store().stepClock(-HOUR_MS);

        assertThat(msUntilAnswered(sim, ada)).isLessThan(4_000);
        sim.store().stepClock(HOUR_MS);
    }

    @SimulatedTest(seeds = 3)
    void aDrainUnderAStreamOfActionsLosesNone(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        ada.act(new HandoffGame.Duel(List.of(ada.id()), Goods.of("cup", 1), 60));
        SimServer leaving = sim.ownerOf(ada.id());
        leaving.drain();

        int sent = 0;
        while (leaving.isUp()) {
            assertThat(msUntilAnswered(sim, ada)).isLessThan(50);
            sent++;
        }

        sim.skip(Duration.ofSeconds(4));
        assertThat(ada.status().balances()).isEqualTo(Map.of(COIN, (long) sent, "cup", 1L));
        assertThat(sim.count(Branch.NODE_EVICTED)).isZero();
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aRebalanceEndsThoughOneSideDiesAfterThePrepare(boolean sourceDies) {
        Simulation sim = new Simulation(1).start(HandoffGame.GAME, 2, 1);
        Hold<Packet> acks = sim.network().hold(HandoffGame.carrying(PeerMessage.Prepared.class));
        sim.cluster().addServer(HandoffGame.GAME, 1).start();
        sim.await("a cell is prepared", acks::hasCaught);
        Packet ack = acks.caught().get(0);
        acks.stop();
        sim.cluster()
                .node(sourceDies ? ack.to() : ack.from())
                .orElseThrow()
                .server()
                .vanish();

        sim.skip(Duration.ofSeconds(5));

        assertThat(sim.stored().entities(EntityId.CELL).stream()
                        .map(sim::ownerOf)
                        .distinct())
                .hasSize(2);
        sim.verify();
    }

    @SimulatedTest
    void aCrowdIsSpreadOverTheNodesAndThenStaysPut(Simulation sim) {
        sim.limit(Limit.QUIET_LOAD, 50).start(HandoffGame.GAME);
        List<TestClient> crowd =
                IntStream.range(0, 18).mapToObj(i -> sim.connect("p" + i)).toList();
        for (int i = 0; i < crowd.size(); i++) {
            crowd.get(i).act(new HandoffGame.Leap(Position.of(WEST.x(), 10 + 20 * (i % 3))));
        }
        sim.skip(Duration.ofSeconds(10));
        long handoffs = sim.count(Branch.HANDOFF_STARTED);

        sim.skip(Duration.ofSeconds(30));

        assertThat(crowd.stream()
                        .collect(Collectors.groupingBy(each -> sim.ownerOf(each.id()), Collectors.counting()))
                        .values())
                .containsExactly(6L, 6L, 6L);
        assertThat(sim.count(Branch.HANDOFF_STARTED)).isEqualTo(handoffs);
    }

    private static long msUntilAnswered(Simulation sim, TestClient client) {
        long startMs = sim.cluster().scheduler().nowMs();
        assertThat(client.act(earn(1)).applied()).isTrue();
        return sim.cluster().scheduler().nowMs() - startMs;
    }
}
