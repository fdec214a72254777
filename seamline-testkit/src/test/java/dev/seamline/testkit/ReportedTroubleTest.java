package dev.seamline.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.client.ClientListener;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Writes;
import dev.seamline.testkit.sim.Packet;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What a node works around is still reported, since only an operator can mend it. */
class ReportedTroubleTest {
    record Hero() {}

    private static final Game GAME = Game.define("trouble", rules -> rules.player(Hero.class, id -> new Hero()));

    private final List<String> reported = new ArrayList<>();

    @SimulatedTest
    void aLoginThatWaitsBecauseTheNodeIsFull(Simulation sim) {
        listen(sim).limit(Limit.NODE_ENTITIES, 1).start(GAME, 1, 1);
        TestClient ada = sim.connect("ada");
        assertThat(reported).isEmpty();

        sim.client("bob", new ClientListener() {}).start();
        sim.skip(Duration.ofSeconds(1));

        assertThat(reported).contains("player/bob: waking an entity");
        ada.crash();
    }

    @SimulatedTest
    void aCopyThatAHandoffsTargetCannotRead(Simulation sim) {
        TestClient ada = HandoffGame.settler(listen(sim).start(HandoffGame.GAME), "ada");
        sim.network()
                .tamper(packet -> packet.message() instanceof PeerMessage.Prepare prepare
                        ? new PeerMessage.Prepare(
                                prepare.handoff(),
                                prepare.source(),
                                List.of(garbled(prepare.rows().get(0))))
                        : packet.message());

        ada.act(new HandoffGame.Leap(HandoffGame.MIDDLE));
        sim.await("the source gives up", () -> sim.count(Branch.HANDOFF_ABORTED) > 0);

        assertThat(reported).contains("player/ada: reading a copy for a handoff");
        sim.network().tamper(Packet::message);
    }

    @Test
    void aRowThatCannotBeRead() {
        Simulation sim = listen(new Simulation(1)).start(GAME, 1, 1);
        garbleRowOf(sim, "ada");

        sim.client("ada", new ClientListener() {}).start();
        sim.skip(Duration.ofMillis(Limit.IDLE_MS.byDefault() - 100));
        assertThat(reported).containsExactly("player/ada: reading the stored row");

        sim.await("it is tried again", () -> sim.count(Branch.ROW_SET_ASIDE) == 2);
    }

    /** Leaves a dormant player whose row no build can read. */
    static void garbleRowOf(Simulation sim, String player) {
        EntityId id = sim.connect(player).crash().id();
        sim.await("it is dormant", () -> sim.stored().row(id).owner() == null);
        EntityRow row = sim.stored().row(id);
        Writes byHand = Writes.open();
        byHand.updated().add(new Writes.Update(row.epoch(), garbled(row)));
        sim.cluster().liveCheck().disable();
        sim.store().rows().write(new NodeId(99), byHand);
    }

    private Simulation listen(Simulation sim) {
        sim.expectFailures(failure -> reported.add(failure.entity() + ": " + failure.what()));
        return sim;
    }

    static EntityRow garbled(EntityRow row) {
        EntityRow.Content was = row.content();
        return row.with(new EntityRow.Content(
                was.version(), "[", was.stateVersion(), was.wallet(), was.pending(), was.runtime()));
    }
}
