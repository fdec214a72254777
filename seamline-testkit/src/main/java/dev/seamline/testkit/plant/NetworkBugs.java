package dev.seamline.testkit.plant;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.node.Node;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimNode;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Bugs that strike as a packet is sent, most of them in the copy that a handoff's target activates. */
final class NetworkBugs {
    private static final String SEAT = "\"seat\":";

    private NetworkBugs() {}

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
        // The column may go on in chunks, so only the sessions are sure to be whole here.
        String runtime = was.runtime();
        int start = runtime.indexOf(SEAT) + SEAT.length();
        if (start < SEAT.length()) {
            return row;
        }
        int end = start + lengthOfObject(runtime.substring(start));
        JsonNode seat = Json.LENIENT.readTree(runtime.substring(start, end));
        seat.path("sessions").forEach(session -> change.accept((ObjectNode) session));
        return row.with(new EntityRow.Content(
                was.version(),
                was.state(),
                was.stateVersion(),
                was.wallet(),
                was.pending(),
                runtime.substring(0, start) + seat + runtime.substring(end),
                was.timerFailedOn()));
    }

    private static int lengthOfObject(String startingWithIt) {
        try (JsonParser parser = Json.LENIENT.createParser(startingWithIt)) {
            parser.nextToken();
            return (int) parser.skipChildren().currentLocation().getCharOffset();
        }
    }

    /** A session's floor gives way to any action that is below it, in a node's memory, which only reflection can reach. */
    static void expiredIdRunsAgain(Cluster cluster) {
        cluster.network().tamper(packet -> {
            if (packet.message() instanceof PeerMessage.FromClient client
                    && client.frame() instanceof ClientFrame.Act act) {
                cluster.node(packet.to())
                        .map(SimNode::node)
                        .map(node -> residentsOf(node).running(client.ticket().player()))
                        .filter(player -> client.ticket().connection().equals(player.connection()))
                        .map(player -> player.sessions().session())
                        .filter(session -> act.sequence() < session.floor())
                        .ifPresent(session -> Json.LENIENT.updateValue(session, Map.of("floor", act.sequence())));
            }
            return packet.message();
        });
    }

    private static Residents residentsOf(Node node) {
        try {
            Field field = Node.class.getDeclaredField("residents");
            field.setAccessible(true);
            return (Residents) field.get(node);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("Node has changed, and this plant must follow.", e);
        }
    }
}
