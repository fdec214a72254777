package dev.seamline.testkit.sim;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Operation;
import dev.seamline.core.node.Node;
import dev.seamline.core.node.NodeLoop;
import dev.seamline.core.port.Network;
import dev.seamline.core.port.Ports;
import dev.seamline.core.port.Probe;
import dev.seamline.core.port.StoreCalls;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreException;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * The thread of one node, from its join to its end. A turn runs in one instant of virtual time. If its handlers have a
 * cost, the node's clock runs ahead by that much, what it sends leaves that much later, and the next turn waits.
 */
@ApiStatus.Internal
public final class SimNode extends Actor {
    private static final int JOIN_RETRY_MS = 100;

    private final SimServer server;
    private final Queue<Consumer<Node>> tasks = new ArrayDeque<>();
    private final Queue<PeerMessage> arrivals = new ArrayDeque<>();
    private @Nullable NodeLoop loop;
    private @Nullable Node node;
    private long busyUntilMs = Long.MIN_VALUE;

    SimNode(Cluster cluster, SimServer server) {
        super(cluster, server.clock());
        this.server = server;
    }

    /** The state machine, once it has joined. */
    public @Nullable Node node() {
        return node;
    }

    public SimServer server() {
        return server;
    }

    void join(JoinRequest joinRequest, Rulebook rules) {
        cluster.store()
                .call(
                        this,
                        rows -> rows.join(joinRequest),
                        joined -> start(joined, rules),
                        cause -> post(JOIN_RETRY_MS, () -> join(joinRequest, rules)));
    }

    private void start(Joined joined, Rulebook rules) {
        cluster.trace().note(joined.node() + " joins on " + server);
        Network network = cluster.network().from(joined.node(), server);
        Ports ports = new Ports(
                this::nowMs,
                (to, message) -> whenDue(() -> network.send(to, message)),
                new QueuedCalls(),
                cluster.observer(),
                new HandlerCosts());
        loop = new NodeLoop(joined, rules, cluster.limits(), cluster.nextSeed(), ports);
        node = loop.node();
        cluster.network().listen(joined.node(), new SimNetwork.Port(this, server, message -> {
            arrivals.add(message);
            pollSoon();
        }));
        server.joined(node);
    }

    private long nowMs() {
        return Math.max(busyUntilMs, clock.getAsLong());
    }

    /** Runs an effect of this turn once virtual time has caught up with the node's clock. */
    private void whenDue(Runnable effect) {
        if (busyUntilMs > clock.getAsLong()) {
            cluster.scheduler().after(clock.delayMs(busyUntilMs), effect);
        } else {
            effect.run();
        }
    }

    /** Calls the node on its own thread, if it has joined. */
    void tell(Consumer<Node> call) {
        cluster.network().signal(this, () -> {
            if (node != null) {
                tasks.add(call);
                pollSoon();
            }
        });
    }

    @Override
    long poll() {
        if (loop == null || node == null) {
            return Long.MAX_VALUE;
        }
        if (busyUntilMs > clock.getAsLong()) {
            return busyUntilMs;
        }
        long dueMs = loop.turn(tasks, (enough, reader) -> {
            for (int i = 0; i < enough && !arrivals.isEmpty(); i++) {
                reader.accept(arrivals.remove());
            }
        });
        if (node.stopReason() != null) {
            cluster.trace().note(node.id() + " stops. " + node.stopReason());
            end();
        }
        return arrivals.isEmpty() ? dueMs : nowMs();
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

    /** Results wait for the next turn, as on a server. */
    private final class QueuedCalls implements StoreCalls {
        @Override
        public <R> void call(Function<Store, R> call, Consumer<R> onResult, Consumer<StoreException> onFailure) {
            whenDue(() -> cluster.store()
                    .call(
                            SimNode.this,
                            call,
                            result -> tasks.add(same -> onResult.accept(result)),
                            failure -> tasks.add(same -> onFailure.accept(failure))));
        }
    }

    private final class HandlerCosts implements Probe {
        @Override
        public long clockNs() {
            return nowMs() * 1_000_000;
        }

        @Override
        public void entered(EntityId entity, Operation operation) {
            if (operation.trigger() == Trigger.ACTION) {
                busyUntilMs = nowMs() + server.actionCostMs();
            }
        }
    }
}
