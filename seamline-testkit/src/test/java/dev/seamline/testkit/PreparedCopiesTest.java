package dev.seamline.testkit;

import static dev.seamline.testkit.HandoffGame.MIDDLE;
import static dev.seamline.testkit.HandoffGame.WEST;
import static dev.seamline.testkit.HandoffGame.carrying;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.config.Limit;
import dev.seamline.core.peer.PeerMessage;
import dev.seamline.core.port.Branch;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;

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
}
