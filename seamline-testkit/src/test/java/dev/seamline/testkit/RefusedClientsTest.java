package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.client.ClientListener;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A client that is turned away is told why. */
class RefusedClientsTest {
    record Hero() {}

    private static final Duration MOMENT = Duration.ofMillis(150);

    private final List<ServerFrame> sent = new ArrayList<>();

    @SimulatedTest
    void theNameOfAnErasedPlayer(Simulation sim) {
        watch(sim.start(HandoffGame.GAME, 1, 1));

        logInOnce(sim, "erased-0b9c1a52-6a0e-4c1f-9d57-3f2f6f0c8e11");

        assertThat(closeCodes()).containsOnly(CloseCode.UNAUTHORIZED);
    }

    @SimulatedTest
    void aPlayerThatTheGameCannotMake(Simulation sim) {
        sim.expectFailures(failure -> failure.cause() instanceof UnsupportedOperationException);
        Game game = Game.define(
                "closed",
                rules -> rules.player(Hero.class, id -> {
                    throw new UnsupportedOperationException();
                }));
        watch(sim.start(game, 1, 1));

        logInOnce(sim, "ada");

        assertThat(closeCodes()).containsOnly(CloseCode.UNAVAILABLE);
    }

    @SimulatedTest
    void aConnectionWhosePlayerWasLoggedOutBehindItsGatewaysBack(Simulation sim) {
        TestClient ada =
                sim.limit(Limit.LOGOUT_MS, 1_500).start(HandoffGame.GAME, 1, 1).connect("ada");
        Hold<Packet> frames = sim.network().hold(HandoffGame.carrying(PeerMessage.FromClient.class));
        sim.skip(Duration.ofMillis(1_700));
        watch(sim);

        frames.release();
        sim.skip(MOMENT);

        assertThat(closeCodes()).containsOnly(CloseCode.RETRY);
        assertThat(ada.act(HandoffGame.earn(1)).applied()).isTrue();
    }

    @SimulatedTest
    void theFirstInvalidInputOfEachSecond(Simulation sim) {
        sim.expectFailures(failure -> failure.what().equals("reading an input"));
        TestClient ada = sim.start(HandoffGame.GAME, 1, 1).connect("ada");
        watch(sim);

        ada.keepSending(new Hero(), Duration.ofMillis(1_500));

        assertThat(sent).filteredOn(ServerFrame.InvalidInput.class::isInstance).hasSize(2);
    }

    @SimulatedTest
    void aLoginThatANewerOneOvertook(Simulation sim) {
        sim.start(HandoffGame.GAME, 1, 1);
        Hold<Packet> slow = sim.network().hold(HandoffGame.carrying(PeerMessage.Attach.class));
        TestClient first = sim.client("ada", new ClientListener() {}).start();
        sim.await("it is on its way", slow::hasCaught);
        slow.stop();
        TestClient second = sim.connect("ada");
        watch(sim);

        slow.release();
        sim.await("it is refused", () -> sim.count(Branch.STALE_ATTACH_REFUSED) > 0);
        first.crash();
        sim.skip(MOMENT);

        assertThat(closeCodes()).containsOnly(CloseCode.RETRY);
        assertThat(second.act(HandoffGame.earn(1)).applied()).isTrue();
    }

    @Test
    void aPlayerWhoseRowCannotBeRead() {
        Simulation sim = new Simulation(1).start(Builds.withState(new Hero()), 1, 1);
        sim.expectFailures(failure -> failure.what().equals("reading the stored row"));
        ReportedTroubleTest.garbleRowOf(sim, "ada");
        watch(sim);

        logInOnce(sim, "ada");

        assertThat(closeCodes()).containsOnly(CloseCode.UNAVAILABLE);
    }

    @SimulatedTest
    void anAttemptToConnectThatIsNoNewerThanTheSessionsLast(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME, 1, 1).connect("ada");
        sim.network()
                .tamper(packet -> packet.message() instanceof PeerMessage.Attach attach
                        ? new PeerMessage.Attach(attach.ticket(), attach.session(), attach.secretDigest(), 1)
                        : packet.message());

        ada.goOffline(MOMENT);
        sim.await("it is refused", () -> sim.count(Branch.STALE_ATTACH_REFUSED) > 0);

        sim.network().tamper(Packet::message);
        assertThat(ada.act(HandoffGame.earn(1)).applied()).isTrue();
    }

    private void watch(Simulation sim) {
        sim.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.ToClient toClient) {
                sent.add(toClient.frame());
            }
            return packet.message();
        });
    }

    private static void logInOnce(Simulation sim, String player) {
        TestClient client = sim.client(player, new ClientListener() {}).start();
        sim.skip(MOMENT);
        client.crash();
    }

    private Stream<CloseCode> closeCodes() {
        return sent.stream()
                .filter(ServerFrame.Close.class::isInstance)
                .map(frame -> ((ServerFrame.Close) frame).code());
    }
}
