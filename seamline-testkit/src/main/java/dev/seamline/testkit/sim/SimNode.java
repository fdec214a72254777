package dev.seamline.testkit.sim;

import dev.seamline.core.node.Node;
import dev.seamline.core.port.Ports;
import dev.seamline.core.port.StoreCalls;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import java.util.function.Consumer;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** The thread of one node, from its join to its end. */
@ApiStatus.Internal
public final class SimNode extends Actor {
    private static final int JOIN_RETRY_MS = 100;

    private final SimServer server;
    private final StoreCalls store;
    private @Nullable Node node;

    SimNode(Cluster cluster, SimServer server) {
        super(cluster, server.clock());
        this.server = server;
        store = cluster.store().callsOf(this, server);
    }

    /** The state machine, once it has joined. */
    public @Nullable Node node() {
        return node;
    }

    public SimServer server() {
        return server;
    }

    void join(JoinRequest joinRequest, Rulebook rules) {
        store.call(
                rows -> rows.join(joinRequest),
                joined -> start(joined, rules),
                cause -> post(JOIN_RETRY_MS, () -> join(joinRequest, rules)));
    }

    private void start(Joined joined, Rulebook rules) {
        cluster.trace().note(joined.node() + " joins on " + server);
        Ports ports = new Ports(clock, cluster.network().from(joined.node(), server), store, cluster.observer());
        Node started = new Node(joined, rules, cluster.limits(), cluster.nextSeed(), ports);
        node = started;
        cluster.network().listen(joined.node(), new SimNetwork.Port(this, server, message -> {
            started.receive(message);
            pollSoon();
        }));
        server.joined(started);
    }

    /** Calls the node on its own thread, if it has joined. */
    void tell(Consumer<Node> call) {
        cluster.network().signal(this, () -> {
            if (node != null) {
                call.accept(node);
                pollSoon();
            }
        });
    }

    @Override
    long poll() {
        if (node == null) {
            return Long.MAX_VALUE;
        }
        long dueMs = node.poll();
        if (node.stopReason() != null) {
            cluster.trace().note(node.id() + " stops. " + node.stopReason());
            end();
        }
        return dueMs;
    }

    /** Ends this node alone. Its server joins a new one. */
    public void crash() {
        cluster.trace().note(this + " crashes");
        end();
    }

    /** Stops this node alone for a time, as a long handler would. */
    public void stall(long forMs) {
        cluster.trace().note(this + " stalls for " + forMs + " ms");
        freeze(forMs);
    }

    private void end() {
        close();
        server.ended(this);
    }

    void close() {
        kill();
        if (node != null) {
            cluster.network().close(node.id());
        }
    }

    @Override
    public String toString() {
        return node == null ? "a joining node" : node.id().toString();
    }
}
