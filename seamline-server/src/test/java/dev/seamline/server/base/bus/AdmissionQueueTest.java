package dev.seamline.server.base.bus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Order;
import dev.seamline.core.model.ClientRoute;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.node.Worker;
import dev.seamline.core.peer.PeerMessage;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The clock is virtual, and each action takes a whole slice. */
class AdmissionQueueTest implements Worker {
    private static final Payload SMALL = new Payload("Dig", "{}");

    private final List<String> ran = new ArrayList<>();
    private long nowMs;
    private int shed;
    private int backlog;
    private int reads;
    private int released;
    private final AdmissionQueue admission = new AdmissionQueue(this, () -> nowMs, () -> shed++);

    @Override
    public void receive(PeerMessage message) {
        if (message instanceof PeerMessage.FromClient client && client.frame() instanceof ClientFrame.Act act) {
            ran.add(client.ticket().player().name() + act.sequence());
            nowMs += AdmissionQueue.SLICE_MS;
        } else {
            ran.add("other");
        }
    }

    @Override
    public int backlog() {
        return backlog;
    }

    @Override
    public int awaitedReads() {
        return reads;
    }

    @Override
    public boolean hasReleased() {
        return released > 0;
    }

    @Override
    public void runReleased() {
        released--;
        ran.add("released");
        nowMs += AdmissionQueue.SLICE_MS;
    }

    private void offer(String player, Payload payload, long... sequences) {
        ClientRoute ticket = new ClientRoute(EntityId.player(player), 1, new ConnectionRef(new GatewayId(1, 0), 1), 1);
        for (long sequence : sequences) {
            admission.offer(
                    new PeerMessage.FromClient(ticket, new ClientFrame.Act(sequence, 1, 0, 0, Aim.NONE, payload)));
        }
    }

    private void serveAll() {
        while (admission.isReady()) {
            int before = ran.size();
            admission.serve();
            assertThat(ran.size() - before).as("what runs in one slice").isLessThanOrEqualTo(1);
        }
    }

    @Test
    void afterTheSlicePlayersTakeTurnsEachInItsOwnOrderAndARepeatWaitsOnce() {
        admission.begin(() -> {});
        offer("ada", SMALL, 1, 4, 2, 3, 2);
        offer("bob", SMALL, 1, 2);
        offer("eve", SMALL, 1);
        admission.offer(new PeerMessage.Nudge(EntityId.player("ada")));
        assertThat(admission.size()).isEqualTo(6);

        serveAll();

        assertThat(ran).containsExactly("ada1", "other", "ada2", "bob1", "eve1", "ada3", "bob2", "ada4");
        assertThat(shed).isZero();
    }

    @Test
    void whatHasWaitedTooLongIsDroppedUnlessItWasRepeated() {
        offer("ada", SMALL, 1, 2);
        nowMs++;
        offer("ada", SMALL, 2);
        nowMs += AdmissionQueue.MAX_WAIT_MS;

        serveAll();

        assertThat(ran).containsExactly("ada2");
        assertThat(shed).isEqualTo(1);
    }

    @Test
    void anHttpCallWaitsAndIsDroppedAsAnActionIs() {
        Order order = Order.reverse(EntityId.player("ada"), "k");
        admission.offer(new PeerMessage.PlaceOrder(new GatewayId(1, 0), 1, order, false));
        nowMs++;
        admission.offer(new PeerMessage.PlaceOrder(new GatewayId(1, 0), 2, order, false));
        nowMs += 2_000;
        serveAll();

        assertThat(ran).containsExactly("other");
        assertThat(shed).isEqualTo(1);
    }

    @Test
    void halfOfTheRoomIsKeptForThoseWhoHaveNothingWaiting() {
        Payload large = new Payload("Dig", "x".repeat(AdmissionQueue.MAX_BYTES / 8 - 1_000));
        offer("ada", large, 1, 2, 3, 4, 5);
        assertThat(shed).isEqualTo(1);
        List.of("b", "c", "d", "e", "f").forEach(player -> offer(player, large, 1));
        assertThat(shed).isEqualTo(2);

        serveAll();
        assertThat(ran).containsExactly("ada1", "b1", "c1", "d1", "e1", "ada2", "ada3", "ada4");

        offer("ada", large, 5, 6, 7, 8);
        assertThat(admission.size()).isEqualTo(4);
    }

    @Test
    void nothingRunsWhileTheBatchIsFullOrManyActionsAwaitReads() {
        admission.begin(() -> {});
        backlog = 1;
        offer("ada", SMALL, 1);
        serveAll();
        backlog = 0;
        reads = 16;
        serveAll();
        assertThat(ran).isEmpty();

        reads = 15;
        serveAll();
        assertThat(ran).containsExactly("ada1");
    }

    @Test
    void releasedActionsAreSlicedAndGetEveryOtherTurn() {
        released = 4;
        admission.begin(() -> {});
        offer("ada", SMALL, 1, 2);

        serveAll();

        assertThat(ran).containsExactly("released", "ada1", "released", "ada2", "released", "released");
    }
}
