package dev.seamline.core.cluster;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.model.ClientRoute;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Body;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import java.util.List;

/**
 * What nodes and gateways say to each other. None is needed for safety, and each that matters is sent again. A new field
 * must be primitive or nullable, since a peer of the previous release leaves it out.
 */
public sealed interface PeerMessage {
    /** What a gateway hears. */
    sealed interface ToGateway extends PeerMessage {
        long connection();
    }

    /** What a gateway says. */
    sealed interface FromGateway extends PeerMessage {}

    /** The steps of a handoff. Every retry carries the same ID. */
    sealed interface HandoffStep extends PeerMessage {
        String handoff();
    }

    /** Asks for a route. A node that is not the owner claims the player or, once, passes the question on. */
    record Locate(EntityId player, @JsonProperty("link") ConnectionRef connection, boolean forwarded)
            implements FromGateway {}

    /** Makes a connection the player's, if the row still holds the ticket's generation. */
    record Attach(ClientRoute ticket, long session, long secretDigest, long attempt) implements FromGateway {}

    record FromClient(ClientRoute ticket, ClientFrame frame) implements FromGateway {}

    /** Gives up on inputs that never came. */
    record SkipInputs(ClientRoute ticket, long first, long last) implements FromGateway {}

    /** The owner asks what a gateway holds for a player, since it has heard nothing or has had an outage. */
    record AskInputs(long connection, EntityId player, NodeId owner, long askedMs) implements ToGateway {}

    /**
     * The answer. A gateway also sends it unasked when inputs that it has forwarded are not applied.
     *
     * @param askedMs that of the question, or 0
     * @param last the last input that it holds with no gap before it, or 0 if the connection has ended
     * @param complete the client has had the time to send all that it made while the server took no inputs
     */
    record InputsHeld(
            EntityId player, @JsonProperty("link") ConnectionRef connection, long askedMs, long last, boolean complete)
            implements FromGateway {}

    /**
     * Sent by the owner, when asked and whenever it starts or resumes running the player.
     *
     * @param appliedInput of the session of that generation
     */
    record Route(long connection, NodeId owner, long epoch, long generation, long appliedInput) implements ToGateway {}

    /** The attach is stored. */
    record Attached(long connection, long generation, ServerFrame.Welcome welcome) implements ToGateway {}

    record ToClient(long connection, ServerFrame frame) implements ToGateway {
        /** Has the gateway end a connection. */
        public static ToClient closing(ConnectionRef connection, CloseCode code, String reason) {
            return new ToClient(connection.number(), new ServerFrame.Close(code, reason));
        }
    }

    /** The game ends a connection. The answers that it is owed are in the same message, so the close cannot overtake them. */
    record Farewell(long connection, List<ServerFrame.Answer> answers, ServerFrame.Close close) implements ToGateway {}

    /** The node does not hold the player at this epoch. */
    record NotOwner(long connection, long epoch) implements ToGateway {}

    /** A copy of a group, as its rows would be at the planned epoch. It is not authority. A very large group has no rows here. */
    record Prepare(String handoff, NodeId source, List<EntityRow> rows) implements HandoffStep {}

    record Prepared(String handoff) implements HandoffStep {}

    /** The rows that the cutover will write, if it comes, with only the chunks that differ from the prepared copy's. */
    record FinalState(String handoff, NodeId source, List<EntityRow> rows) implements HandoffStep {}

    /** The target holds the final state, in the copy with this number. */
    record Confirmed(String handoff, long copy) implements HandoffStep {}

    /** The cutover has committed. */
    record CutOver(String handoff, long copy, EntityId entity) implements HandoffStep {}

    /** The source keeps the entity. */
    record Aborted(String handoff) implements HandoffStep {}

    /** A node that is not the owner claims the entity or, once, passes the order on. */
    record PlaceOrder(GatewayId gateway, long number, Order order, boolean forwarded) implements FromGateway {}

    record OrderAnswered(long number, Reply reply) implements PeerMessage {}

    /** One server's console asks another's. The core never reads one. */
    record Inquiry(GatewayId from, long number, String topic, String argument) implements PeerMessage {}

    /** The answer to an inquiry. */
    record Finding(long number, String json) implements PeerMessage {}

    /** The entity has a message in the store. */
    record Nudge(EntityId entity) implements PeerMessage {}

    /** These players have rewards in the store. Only a node that runs one of them does anything. */
    record Rewarded(List<EntityId> players) implements PeerMessage {}

    /** The sender's bodies that the receiver's players might see: all that move, and the news of those that rest. */
    record Ghosts(NodeId source, long tick, List<Ghost> moving, Resting resting, List<PlacedSignal> signals)
            implements PeerMessage {}

    /** How the resting bodies have changed since the message of a tick. If that is 0, {@code added} is all of them. */
    record Resting(long sinceTick, List<Ghost> added, List<String> removed) {
        /** Whether the sender waits for a {@link GhostsSeen}. */
        public boolean isNews() {
            return sinceTick == 0 || !added.isEmpty() || !removed.isEmpty();
        }
    }

    /** A node has had the ghosts of a tick. Unless it now knows all resting bodies, it needs them anew. */
    record GhostsSeen(NodeId by, long tick, boolean complete) implements PeerMessage {}

    /** A body, read-only, as its owner at that epoch showed it. No client is shown one that is asleep. */
    record Ghost(long epoch, String space, Body body, boolean asleep) {}

    /** A signal, and where it was given. */
    record PlacedSignal(Position at, ServerFrame.Signal signal) {}
}
