package dev.seamline.testkit.sim;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.gateway.Gateway;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.model.NodeId;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The thread of one gateway, and the server's ends of its connections. A client's token is its player's name. */
final class SimGateway extends Actor {
    private final GatewayId id;
    private final Gateway gateway;
    private final Map<Long, Line> lines = new LinkedHashMap<>();
    private long lastLine;

    /** One connection. */
    static final class Line {
        final SimGateway gateway;
        final long number;
        final ClientProcess client;
        private boolean ended;
        private @Nullable Consumer<ClientFrame> receiver;
        private long session;

        /** The answers of the latest instant. A close that is written with them must not arrive without them. */
        private final List<ServerFrame> lastAnswers = new ArrayList<>();

        private long answeredMs;

        private Line(SimGateway gateway, long number, ClientProcess client) {
            this.gateway = gateway;
            this.number = number;
            this.client = client;
        }
    }

    SimGateway(Cluster cluster, SimServer server, GatewayId id) {
        super(cluster, server.clock());
        this.id = id;
        gateway = new Gateway(id, cluster.limits(), clock, cluster.network().from(id, server));
        cluster.network().listen(id, new SimNetwork.Port(this, server, gateway::receive));
        pollSoon();
    }

    @Override
    long poll() {
        return gateway.poll();
    }

    void nodes(List<NodeId> running) {
        post(0, () -> gateway.nodes(running));
    }

    void order(Order order, Consumer<Reply> caller) {
        post(1, () -> gateway.order(order, caller));
    }

    /** The operating system accepts a connection even while the process is frozen. */
    Line accept(ClientProcess client) {
        Line line = new Line(this, ++lastLine, client);
        lines.put(line.number, line);
        return line;
    }

    void fromClient(Line line, ClientFrame frame) {
        if (line.ended) {
            return;
        }
        if (line.receiver != null) {
            line.receiver.accept(frame);
        } else if (frame instanceof ClientFrame.Hello hello) {
            line.session = hello.session();
            line.receiver =
                    gateway.open(line.number, EntityId.player(hello.token()), hello, sent -> toClient(line, sent));
        }
    }

    void hangUp(Line line) {
        line.ended = true;
        lines.remove(line.number);
        gateway.closed(line.number);
    }

    private void toClient(Line line, ServerFrame frame) {
        if (line.ended) {
            return;
        }
        if (frame instanceof ServerFrame.Snapshot snapshot) {
            cluster.trace().addToHash(snapshot.delta().hashCode());
        } else if (frame instanceof ServerFrame.Welcome welcome) {
            line.session = welcome.session();
        }
        long session = line.session;
        cluster.liveCheck().player(line.client.player()).told(session, frame);
        if (frame instanceof ServerFrame.Answer
                || frame instanceof ServerFrame.Welcome
                || frame instanceof ServerFrame.Close) {
            cluster.trace().note(line.client.player(), () -> "session " + session + " is sent " + frame);
        }
        if (line.answeredMs != cluster.scheduler().nowMs()) {
            line.answeredMs = cluster.scheduler().nowMs();
            line.lastAnswers.clear();
        }
        if (frame instanceof ServerFrame.Answer) {
            line.lastAnswers.add(frame);
        }
        if (frame instanceof ServerFrame.Close) {
            hangUp(line);
            cluster.network().signal(line.client, () -> {
                line.lastAnswers.forEach(answer -> line.client.receive(line, answer));
                line.client.receive(line, frame);
                line.client.lost(line);
            });
        } else {
            line.client.carry(line.client, () -> line.client.receive(line, frame));
        }
    }

    /** {@code noticed} is whether its clients see their connections end, or only silence. */
    void close(boolean noticed) {
        kill();
        cluster.network().close(id);
        if (noticed) {
            lines.values().forEach(line -> cluster.network().signal(line.client, () -> line.client.lost(line)));
        }
    }
}
