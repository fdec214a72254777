package dev.seamline.testkit;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.node.Node;
import dev.seamline.core.store.CommitResult;
import dev.seamline.testkit.sim.Hold;
import dev.seamline.testkit.sim.Packet;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;

/** What a server does in the last moments before it leaves. */
class DrainTest {
    @SimulatedTest
    void theLastServerStoresTheStepsThatOnlyAwaitedACheckpoint(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME, 1, 1).connect("ada");
        ada.input(new HandoffGame.Walk(1));
        sim.skip(Duration.ofMillis(200));
        assertThat(HandoffGame.hero(sim, ada).steps()).isZero();

        sim.server(1).drain();
        sim.await("it has left", () -> !sim.server(1).isUp());

        assertThat(HandoffGame.hero(sim, ada).steps()).isEqualTo(1);
    }

    @SimulatedTest
    void aDrainThatRunsOutOfTimeStoresTheStepsOfAPlayerInMidHandoff(Simulation sim) {
        sim.limit(Limit.HANDOFF_STEP_MS, 30_000).limit(Limit.DRAIN_MS, 300).start(HandoffGame.GAME);
        TestClient ada = HandoffGame.settler(sim, "ada");
        SimServer source = sim.ownerOf(ada.id());
        Hold<Packet> prepared = sim.network().hold(HandoffGame.carrying(PeerMessage.Prepared.class));
        Hold<Packet> confirmed = sim.network().hold(HandoffGame.carrying(PeerMessage.Confirmed.class));
        ada.act(new HandoffGame.Leap(HandoffGame.MIDDLE));
        ada.input(new HandoffGame.Walk(1));
        sim.skip(Duration.ofMillis(100));
        prepared.release();
        sim.await("she is halted", confirmed::hasCaught);
        assertThat(HandoffGame.hero(sim, ada).steps()).isZero();

        source.drain();
        sim.await("it has left", () -> !source.isUp());

        assertThat(HandoffGame.hero(sim, ada).steps()).isEqualTo(1);
    }

    @SimulatedTest
    void theLastServerWritesOutTheLogOfARecordedMatch(Simulation sim) {
        Game game = Sandbox.game((rules, heroes) -> {
            rules.match(Sandbox.Count.class)
                    .recorded()
                    .onTick(match -> match.set(new Sandbox.Count(match.state().n() + 1)));
            heroes.onAction(Sandbox.Go.class, (hero, go) -> hero.spawn(new Sandbox.Count(0)));
        });
        sim.start(game, 1, 1).connect("ada").act(new Sandbox.Go());
        sim.skip(Duration.ofMillis(200));
        EntityId match = sim.stored().entities("Count").get(0);
        assertThat(sim.store().rows().pages(match)).isEmpty();

        sim.server(1).drain();
        sim.await("it has left", () -> !sim.server(1).isUp());

        assertThat(sim.store().rows().pages(match)).isNotEmpty();
    }

    @SimulatedTest
    void aNodeThatHasLeftGivesTheDrainAsItsReasonAndNotItsLostLease(Simulation sim) {
        sim.start(HandoffGame.GAME, 1, 1).connect("ada");
        Node node = requireNonNull(sim.server(1).nodes().get(0).node());

        sim.server(1).drain();
        sim.await("it has left", () -> !sim.server(1).isUp());

        assertThat(node.stopReason()).contains("drained");
    }

    @SimulatedTest
    void aServerThatHasStoredEverythingExitsThoughTheStoreThenGoesAway(Simulation sim) {
        TestClient ada = sim.start(HandoffGame.GAME, 1, 1).connect("ada");
        ada.input(new HandoffGame.Walk(1));
        sim.skip(Duration.ofMillis(200));
        sim.store().tamper(batch -> {
            CommitResult result = sim.store().rows().commit(batch);
            if (HandoffGame.hero(sim, ada).steps() == 1) {
                sim.store().awayFrom(sim.server(1), 5_000);
            }
            return result;
        });

        sim.server(1).drain();
        sim.skip(Duration.ofSeconds(1));

        assertThat(HandoffGame.hero(sim, ada).steps()).isEqualTo(1);
        assertThat(sim.server(1).isUp()).isFalse();
        sim.store().tamper(sim.store().rows()::commit);
    }
}
