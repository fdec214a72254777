package dev.seamline.core.node;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.api.EntityId;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.handler.TimeSlices;
import dev.seamline.core.model.ClientRoute;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.GatewayId;
import dev.seamline.protocol.Aim;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class AdmissionQueueTest {
    private static final Payload SMALL = new Payload("Dig", "{}");
    private static final ConnectionRef CONNECTION = new ConnectionRef(new GatewayId(1, 0), 1);

    private final AdmissionQueue queue = new AdmissionQueue();
    private long nowMs;
    private int refused;

    private void add(String player, Payload payload, long... sequences) {
        ClientRoute route = new ClientRoute(EntityId.player(player), 1, CONNECTION, 1);
        for (long sequence : sequences) {
            PeerMessage action =
                    new PeerMessage.FromClient(route, new ClientFrame.Act(sequence, 1, 0, 0, Aim.NONE, payload));
            refused += queue.add(route.player(), CONNECTION, sequence, action, nowMs) ? 0 : 1;
        }
    }

    private List<String> takeAll() {
        List<String> taken = new ArrayList<>();
        while (queue.size() > 0) {
            taken.add(
                    queue.take(nowMs) instanceof PeerMessage.FromClient client
                            ? client.ticket().player().name() + ((ClientFrame.Act) client.frame()).sequence()
                            : "dropped");
        }
        return taken;
    }

    @Test
    void playersTakeTurnsEachInItsOwnOrderAndARepeatWaitsOnce() {
        add("ada", SMALL, 4, 2, 3, 2);
        add("bob", SMALL, 1, 2);
        add("eve", SMALL, 1);

        assertThat(queue.size()).isEqualTo(6);
        assertThat(takeAll()).containsExactly("ada2", "bob1", "eve1", "ada3", "bob2", "ada4");
        assertThat(refused).isZero();
    }

    @Test
    void whatHasWaitedTooLongIsDroppedUnlessItWasRepeated() {
        add("ada", SMALL, 1, 2);
        nowMs++;
        add("ada", SMALL, 2);
        nowMs += TimeSlices.MAX_WAIT_MS;

        assertThat(takeAll()).containsExactly("dropped", "ada2");
    }

    @Test
    void halfOfTheRoomIsKeptForThoseWhoHaveNothingWaiting() {
        Payload large = new Payload("Dig", "x".repeat(AdmissionQueue.MAX_BYTES / 8 - 1_000));
        add("ada", large, 1, 2, 3, 4, 5);
        assertThat(refused).isEqualTo(1);
        List.of("b", "c", "d", "e", "f").forEach(player -> add(player, large, 1));
        assertThat(refused).isEqualTo(2);

        assertThat(takeAll()).containsExactly("ada1", "b1", "c1", "d1", "e1", "ada2", "ada3", "ada4");

        add("ada", large, 5, 6, 7, 8);
        assertThat(queue.size()).isEqualTo(4);
    }
}
