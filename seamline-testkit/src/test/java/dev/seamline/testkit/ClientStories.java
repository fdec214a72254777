package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.earn;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.client.ClientListener;
import dev.seamline.client.ClientOptions;
import dev.seamline.client.PendingAction;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Stories for {@link LimitsTest} about what a client sends and is shown. Each returns whether it met its limit. */
final class ClientStories {
    private static final Duration SECOND = Duration.ofSeconds(1);

    private ClientStories() {}

    private static TestClient ada(Simulation sim) {
        return sim.start(HandoffGame.GAME, 1, 1).connect("ada");
    }

    /** Many actions meet a slow store, and each is applied all the same. */
    static boolean burstReaches(Simulation sim, Branch branch) {
        TestClient ada = sim.start(HandoffGame.GAME, 1, 1)
                .client("ada", new ClientListener() {})
                .options(options -> options.withChecking(ClientOptions.Checking.RESEND))
                .start();
        ada.act(earn(1));
        sim.store().slow(400, 500);
        List<PendingAction> burst =
                Stream.generate(() -> ada.send(earn(1))).limit(20).toList();
        sim.skip(Duration.ofMillis(10));
        // Unlike actions, these go on into the backlog while it has any.
        Collections.nCopies(3, new ClientFrame.Lookup(1)).forEach(ada.process()::send);
        burst.forEach(action -> assertThat(ada.await(action).applied()).isTrue());
        assertThat(sim.stored().supply(HandoffGame.COIN)).isEqualTo(21);
        return sim.count(branch) > 0;
    }

    static boolean actionsWaitInTheClient(Simulation sim) {
        TestClient ada = ada(sim);
        Hold<Packet> sent = sim.network().hold(packet -> actIn(packet) != null);
        IntStream.range(0, 5).forEach(i -> ada.send(earn(1)));
        sim.skip(Duration.ofMillis(100));
        sent.release();
        return sent.caught().size() < 5;
    }

    private static ClientFrame.Act actIn(Packet packet) {
        return packet.message() instanceof PeerMessage.FromClient client
                        && client.frame() instanceof ClientFrame.Act act
                ? act
                : null;
    }

    static boolean aGapIsGivenUpOn(Simulation sim) {
        TestClient ada = ada(sim);
        Hold<Packet> first = sim.network()
                .hold(packet -> actIn(packet) != null && actIn(packet).sequence() == 1);
        ada.send(new HandoffGame.Note(1));
        PendingAction second = ada.send(new HandoffGame.Note(2));
        sim.skip(SECOND);
        first.release();
        return ada.await(second).outcome() == Outcome.OUT_OF_SEQUENCE;
    }

    static boolean anOlderSessionIsForgotten(Simulation sim) {
        ada(sim).crash().forget().start().act(earn(1));
        sim.skip(SECOND);
        return sim.count(Branch.SESSION_FORGOTTEN) > 0;
    }

    static boolean anInputIsStoredWithinASecond(Simulation sim) {
        TestClient ada = ada(sim);
        ada.input(new HandoffGame.Walk(1));
        sim.skip(SECOND);
        return HandoffGame.hero(sim, ada).steps() == 1;
    }

    static boolean anInputIsDropped(Simulation sim) {
        TestClient ada = ada(sim);
        return IntStream.range(0, 10).anyMatch(i -> ada.input(new HandoffGame.Walk(1)) == 0);
    }

    static boolean aBurstOfStepsFallsShort(Simulation sim) {
        TestClient ada = ada(sim);
        sim.skip(SECOND);
        IntStream.range(0, 10).forEach(i -> ada.input(new HandoffGame.Walk(1)));
        sim.skip(SECOND);
        return Sandbox.x(ada) < HandoffGame.WEST.x() + 4.9;
    }

    static boolean aSilentPlayerLeavesSoon(Simulation sim) {
        TestClient ada = ada(sim);
        sim.connect("bob").crash();
        sim.skip(SECOND.multipliedBy(3));
        return ada.snapshot().others().isEmpty();
    }

    private static TestClient inAWalkingCrowd(Simulation sim) {
        List<TestClient> crowd = List.of(ada(sim), sim.connect("bob"), sim.connect("cy"), sim.connect("di"));
        for (int step = 0; step < 20; step++) {
            crowd.forEach(each -> each.input(new HandoffGame.Walk(1)));
            sim.skip(Duration.ofMillis(50));
        }
        return crowd.get(0);
    }

    static boolean aViewLacksSomebody(Simulation sim) {
        return inAWalkingCrowd(sim).snapshot().others().size() < 3;
    }

    static boolean aSnapshotIsRationed(Simulation sim) {
        inAWalkingCrowd(sim);
        return sim.count(Branch.SNAPSHOT_RATIONED) > 0;
    }
}
