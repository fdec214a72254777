package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.Game;
import dev.seamline.api.Position;
import dev.seamline.client.ActionResult;
import dev.seamline.client.PendingAction;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Outcome;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;

/** An action that cannot run yet runs as soon as it can, and is answered in the end if it never can. */
class DeferredActionsTest {
    private static final Duration MOMENT = Duration.ofMillis(150);
    private static final Position ROADS_START = Position.of(2, 2);
    private static final Position ROADS_END = Position.of(118, 2);
    private static final Game ROAD = Sandbox.longRoad((rules, heroes) ->
            heroes.startAt(id -> ROADS_START).onAction(Sandbox.Go.class, (hero, go) -> hero.nearby(5)));

    @SimulatedTest
    void anAttackThatOvertookAnInputRunsAsSoonAsThatInputIsApplied(Simulation sim) {
        TestClient ada = sim.start(Range.game(0), 1, 1).connect("ada");
        Hold<Packet> inputs = sim.network()
                .hold(packet -> packet.message() instanceof PeerMessage.FromClient client
                        && client.frame() instanceof ClientFrame.Inputs);
        ada.input(new Range.Walk(1, 0));
        sim.await("the input is on its way", inputs::hasCaught);
        PendingAction shot = ada.send(new Range.Shoot(1, 0, 1));
        sim.await("the shot waits", () -> sim.count(Branch.ATTACK_AWAITED_INPUT) > 0);

        inputs.release();
        sim.skip(MOMENT);

        assertThat(shot.future()).isCompletedWithValueMatching(ActionResult::applied);
    }

    @SimulatedTest
    void aLookAroundAfterALongJumpRunsOnTheNodeOfThatPlace(Simulation sim) {
        TestClient ada = atTheStartOfTheRoad(sim);
        Hold<Packet> handoff = jumpWithoutAHandoff(sim, ada);
        PendingAction look = ada.send(new Sandbox.Go());
        sim.skip(MOMENT.multipliedBy(2));
        assertThat(look.future()).isNotDone();

        handoff.release();

        assertThat(ada.await(look).outcome()).isEqualTo(Outcome.APPLIED);
    }

    @SimulatedTest
    void aLookAroundIsRejectedInTimeIfTheHandoffNeverComes(Simulation sim) {
        TestClient ada = atTheStartOfTheRoad(sim);
        jumpWithoutAHandoff(sim, ada);
        PendingAction look = ada.send(new Sandbox.Go());

        sim.skip(MOMENT.plusMillis(Limit.GAP_MS.byDefault()));

        assertThat(look.future()).isCompletedWithValueMatching(result -> result.outcome() == Outcome.REJECTED);
    }

    @SimulatedTest(seeds = 1)
    void soIsOneThatIsSlowEnoughToMakeItsPlayerBusy(Simulation sim) {
        TestClient ada = atTheStartOfTheRoad(sim);
        jumpWithoutAHandoff(sim, ada);
        sim.handlers().handling(Sandbox.Go.class).take(Duration.ofMillis(30));
        PendingAction look = ada.send(new Sandbox.Go());

        sim.skip(MOMENT.multipliedBy(2).plusMillis(Limit.GAP_MS.byDefault()));

        assertThat(look.future()).isCompletedWithValueMatching(result -> result.outcome() == Outcome.REJECTED);
    }

    private static TestClient atTheStartOfTheRoad(Simulation sim) {
        TestClient ada = sim.start(ROAD).connect("ada");
        sim.skip(Duration.ofSeconds(2));
        return ada;
    }

    private static Hold<Packet> jumpWithoutAHandoff(Simulation sim, TestClient client) {
        Hold<Packet> handoff = sim.network().hold(HandoffGame.carrying(PeerMessage.Prepare.class));
        client.act(new Range.Leap(ROADS_END));
        return handoff;
    }
}
