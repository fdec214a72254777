package dev.seamline.testkit.plant;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.sim.Cluster;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Bugs in the copy that a handoff's target activates. */
final class HandoffBugs {
    private HandoffBugs() {}

    static void receiptsLeftBehind(Cluster cluster) {
        editSessions(cluster, session -> session.remove("receipts"));
    }

    static void shiftInputCursor(Cluster cluster, int by) {
        editSessions(cluster, session -> {
            long applied = session.path("appliedInput").asLong(0);
            session.put("appliedInput", Math.max(0, applied + by));
        });
    }

    /** The target confirms the final state, but keeps what it had prepared. */
    static void staleCopyActivated(Cluster cluster) {
        Map<String, List<EntityRow>> prepared = new HashMap<>();
        cluster.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.Prepare prepare) {
                prepared.put(prepare.handoff(), prepare.rows());
            }
            return packet.message() instanceof PeerMessage.FinalState state
                    ? new PeerMessage.FinalState(
                            state.handoff(), state.source(), requireNonNull(prepared.get(state.handoff())))
                    : packet.message();
        });
    }

    private static void editSessions(Cluster cluster, Consumer<ObjectNode> change) {
        cluster.network()
                .tamper(packet -> packet.message() instanceof PeerMessage.FinalState state
                        ? new PeerMessage.FinalState(
                                state.handoff(),
                                state.source(),
                                state.rows().stream()
                                        .map(row -> edited(row, change))
                                        .toList())
                        : packet.message());
    }

    private static EntityRow edited(EntityRow row, Consumer<ObjectNode> change) {
        EntityRow.Content was = row.content();
        JsonNode runtime = Json.LENIENT.readTree(was.runtime());
        runtime.path("seat").path("sessions").forEach(session -> change.accept((ObjectNode) session));
        return row.with(new EntityRow.Content(
                was.version(),
                was.state(),
                was.stateVersion(),
                was.wallet(),
                was.pending(),
                runtime.toString(),
                was.timerFailedOn()));
    }
}
