package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.MIDDLE;
import static dev.seamline.testkit.HandoffGame.WEST;
import static dev.seamline.testkit.HandoffGame.carrying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Batch;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.List;

/** The copy that a handoff sends ahead is used once, or let go of. */
class PreparedCopiesTest {
    @SimulatedTest
    void anUndisturbedHandoffDoesNotWaitForTheRowToBeRead(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        long before = sim.count(Branch.HANDOFF_COMPLETED_FROM_COPY);

        HandoffGame.goTo(sim, ada, MIDDLE);

        assertThat(sim.count(Branch.HANDOFF_COMPLETED_FROM_COPY)).isEqualTo(before + 1);
    }

    @SimulatedTest
    void onlyTheStepThatWasLostIsSentAgain(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        long before = sim.count(Branch.HANDOFF_RESENT);
        Hold<Packet> lost = sim.network().hold(carrying(PeerMessage.Prepare.class));
        ada.send(new HandoffGame.Leap(MIDDLE));
        sim.await("the copy is on its way", lost::hasCaught);
        lost.stop();
        sim.skip(Duration.ofMillis(60));
        assertThat(sim.count(Branch.HANDOFF_RESENT)).isEqualTo(before);

        sim.skip(Duration.ofSeconds(1));

        assertThat(sim.count(Branch.HANDOFF_RESENT)).isEqualTo(before + 1);
        assertThat(sim.count(Branch.HANDOFF_ABORTED)).isZero();
    }

    @SimulatedTest
    void aCopyWhoseSourceIsNeverHeardFromAgainIsLetGoOfOnce(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        Hold<Packet> answers = sim.network().hold(carrying(PeerMessage.Prepared.class));
        ada.send(new HandoffGame.Leap(MIDDLE));
        sim.await("the copy is there", answers::hasCaught);

        sim.ownerOf(ada.id()).vanish();
        sim.skip(Duration.ofSeconds(2));

        assertThat(sim.count(Branch.PREPARED_COPY_EXPIRED)).isEqualTo(1);
    }

    @SimulatedTest
    void aLateNoticeActivatesNothingOnceThePlayerHasComeAndGone(Simulation sim) {
        TestClient ada =
                HandoffGame.settler(sim.limit(Limit.HANDOFF_STEP_MS, 30_000).start(HandoffGame.GAME), "ada");
        Hold<Packet> notice = sim.network().hold(carrying(PeerMessage.CutOver.class));
        HandoffGame.goTo(sim, ada, MIDDLE);
        notice.stop();
        HandoffGame.goTo(sim, ada, WEST);
        long before = sim.count(Branch.HANDOFF_COMPLETED_FROM_COPY);

        notice.release();
        sim.skip(Duration.ofSeconds(1));

        assertThat(notice.hasCaught()).isTrue();
        assertThat(sim.count(Branch.HANDOFF_COMPLETED_FROM_COPY)).isEqualTo(before);
    }

    @SimulatedTest
    void aSourceThatGivesUpFreesTheTargetsCopy(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        Hold<Packet> answers = sim.network().hold(carrying(PeerMessage.Prepared.class));
        ada.act(new HandoffGame.Leap(MIDDLE));
        sim.await("the source gives up", () -> sim.count(Branch.HANDOFF_ABORTED) > 0);
        answers.stop();

        sim.skip(Duration.ofSeconds(3));

        assertThat(sim.count(Branch.PREPARED_COPY_EXPIRED)).isZero();
    }

    @SimulatedTest
    void aSourceThatGivesUpAfterTheHaltAtOnceAsksForAllThatWaited(Simulation sim) {
        TestClient ada = HandoffGame.settler(sim.start(HandoffGame.GAME), "ada");
        Hold<Packet> answers = sim.network().hold(carrying(PeerMessage.Confirmed.class));
        ada.act(new HandoffGame.Leap(MIDDLE));
        sim.await("she is halted", answers::hasCaught);
        Hold<Packet> routes = sim.network().hold(carrying(PeerMessage.Route.class));
        sim.skip(Duration.ofMillis(Limit.HANDOFF_STEP_MS.byDefault() - 50));
        int routesBefore = routes.caught().size();
        List<Batch> batches = ClusterStories.watchBatches(sim);

        sim.await("the source gives up", () -> sim.count(Branch.HANDOFF_ABORTED) > 0);
        sim.skip(Duration.ofMillis(30));

        assertThat(routes.caught()).as("has the gateway send what it held").hasSize(routesBefore + 1);
        assertThat(batches).anyMatch(batch -> batch.reads().inboxes().contains(ada.id()));
    }
}
