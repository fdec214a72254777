package dev.seamline.core.gateway;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Network;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * A set of client connections, on one thread. It holds nothing that its crash could lose: clients keep what is not
 * stored. The shell authenticates, decodes, and calls {@link #poll} at the time that the last call returned.
 */
public final class Gateway {
    private static final int POLLS_PER_RETRY = 4;

    private final GatewayId id;
    private final Limits limits;
    private final LongSupplier clockMs;
    private final Network network;

    private final Map<Long, Connection> connections = new LinkedHashMap<>();
    private final OpenOrders orders;
    private List<NodeId> nodes = List.of();
    private int lastNode;
    private long heldInputs;
    private long pollAtMs = Long.MIN_VALUE;
    private long awakeSinceMs = Long.MIN_VALUE;

    public Gateway(GatewayId id, Limits limits, LongSupplier clockMs, Network network) {
        this.id = id;
        this.limits = limits;
        this.clockMs = clockMs;
        this.network = network;

        orders = new OpenOrders(id, limits, this::toAnyNode);
    }

    /** Sets the nodes that it asks for routes: those of its own server. */
    public void nodes(List<NodeId> running) {
        nodes = List.copyOf(running);
    }

    /**
     * A connection's first hello, whose token the shell has found to be this player's.
     *
     * @param connection a number that this gateway has not had before
     * @param client sends a frame or drops it, and never blocks. After a close, the shell ends the connection
     * @return what takes the connection's later frames
     */
    public Consumer<ClientFrame> open(
            long connection, EntityId player, ClientFrame.Hello hello, Consumer<ServerFrame> client) {
        Connection opened = new Connection(this, new ConnectionRef(id, connection), player, hello, client);
        connections.put(connection, opened);
        opened.locate(nowMs());
        return opened;
    }

    /** The connection has ended. The owner is not told: the client may be back on another before it could be. */
    public void closed(long connection) {
        Connection known = connections.remove(connection);
        if (known != null) {
            known.end();
        }
    }

    /** Takes an order to its entity's owner. The caller gets exactly one reply, on this thread. */
    public void order(Order order, Consumer<Reply> caller) {
        orders.place(order, caller, clockMs.getAsLong());
    }

    public void receive(PeerMessage message) {
        if (message instanceof PeerMessage.OrderAnswered answer) {
            orders.answered(answer);
        } else if (message instanceof PeerMessage.ToGateway toGateway) {
            Connection known = connections.get(toGateway.connection());
            if (known != null) {
                known.fromNode(toGateway, clockMs.getAsLong());
            } else if (message instanceof PeerMessage.AskInputs ask) {
                ConnectionRef ended = new ConnectionRef(id, ask.connection());
                toNode(ask.owner(), new PeerMessage.InputsHeld(ask.player(), ended, ask.askedMs(), 0, false));
            }
        }
    }

    /** Does what is due. Returns the time to call it again. */
    public long poll() {
        long nowMs = clockMs.getAsLong();
        if (nowMs >= pollAtMs) {
            awakeSinceMs = awakeSinceMs(nowMs);
            pollAtMs = nowMs + Math.max(1, limits.get(Limit.RETRY_MS) / POLLS_PER_RETRY);
            connections.values().forEach(connection -> connection.poll(nowMs));
            orders.poll(nowMs);
        }
        return pollAtMs;
    }

    /** The inputs so far that an old owner left unapplied, and that it kept for the new one. */
    public long heldInputs() {
        return heldInputs;
    }

    /** Since when it has run without a pause, during which inputs would have waited in its sockets. */
    long awakeSinceMs(long nowMs) {
        return nowMs > pollAtMs + limits.get(Limit.RETRY_MS) ? nowMs : awakeSinceMs;
    }

    void held(long inputs) {
        heldInputs += inputs;
    }

    Limits limits() {
        return limits;
    }

    void toAnyNode(PeerMessage message) {
        if (!nodes.isEmpty()) {
            lastNode = (lastNode + 1) % nodes.size();
            network.send(nodes.get(lastNode), message);
        }
    }

    void toNode(NodeId node, PeerMessage message) {
        network.send(node, message);
    }

    long nowMs() {
        return clockMs.getAsLong();
    }
}
