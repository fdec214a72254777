package dev.seamline.testkit.sim;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Operation;
import dev.seamline.core.node.Node;
import dev.seamline.core.node.NodeLoop;
import dev.seamline.core.node.Watchdog;
import dev.seamline.core.port.Network;
import dev.seamline.core.port.Ports;
import dev.seamline.core.port.Probe;
import dev.seamline.core.port.StoreCalls;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.Joined;
import dev.seamline.core.store.SetAside;
import dev.seamline.core.store.Store;
import dev.seamline.core.store.StoreException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * The thread of one node, from its join to its end. A turn is computed in one instant, with the node's clock running
 * ahead by what its handlers cost, and then played out in virtual time, under the eyes of the server's watchdog.
 */
@ApiStatus.Internal
public final class SimNode extends Actor {
    private static final int STORE_RETRY_MS = 100;

    /** Unwinds a turn that will never go on, so that no more game code runs in it. */
    static final class Halt extends Error {
        private static final long serialVersionUID = 1;

        Halt() {
            super(null, null, false, false);
        }
    }

    private final SimServer server;
    private final Rulebook rules;
    private final Watchdog watchdog;
    private final TurnPlayback playback = new TurnPlayback(this, this::sample);
    private final Queue<Consumer<Node>> tasks = new ArrayDeque<>();
    private final Queue<PeerMessage> arrivals = new ArrayDeque<>();
    private @Nullable NodeLoop loop;
    private @Nullable Node node;
    private long busyUntilMs = Long.MIN_VALUE;
    private long sampledMs;

    SimNode(Cluster cluster, SimServer server, Rulebook rules) {
        super(cluster, server.clock());
        this.server = server;
        this.rules = rules;
        watchdog = new Watchdog(rules, cluster.limits());
    }

    /** The state machine, once it has joined. */
    public @Nullable Node node() {
        return node;
    }

    public SimServer server() {
        return server;
    }

    void join(JoinRequest joinRequest) {
        insist(rows -> rows.join(joinRequest), this::start);
    }

    private <R> void insist(Function<Store, R> call, Consumer<R> then) {
        cluster.store().call(this, call, then, cause -> post(STORE_RETRY_MS, () -> insist(call, then)));
    }

    private void start(Joined joined) {
        cluster.trace().note(joined.node() + " joins on " + server);
        Ports ports = new Ports(
                this::nowMs,
                new GatheredSends(cluster.network().from(joined.node(), server)),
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
        if (loop == null || node == null || playback.isPlaying()) {
            return Long.MAX_VALUE;
        }
        long dueMs = Long.MAX_VALUE;
        try {
            dueMs = loop.turn(tasks, (enough, reader) -> {
                for (int i = 0; i < enough && !arrivals.isEmpty(); i++) {
                    reader.accept(arrivals.remove());
                }
            });
        } catch (Halt halt) {
            // The playback ends with the handler that did it.
        }
        String stopReason = node.stopReason();
        if (stopReason != null) {
            playback.add(() -> {
                cluster.trace().note(this + " stops. " + stopReason);
                end();
            });
        }
        playback.play();
        return arrivals.isEmpty() ? dueMs : nowMs();
    }

    /** Does what a server does on its watchdog's verdict. */
    private void sample(Watchdog.Run run) {
        long nowMs = cluster.scheduler().nowMs();
        SetAside verdict = watchdog.sample(run, nowMs - sampledMs, nowMs);
        sampledMs = nowMs;
        if (verdict == null) {
            return;
        }
        cluster.observer().setAside(run.entity(), verdict);
        NodeId self = requireNonNull(node).id();
        boolean stuck = verdict.reason() == SetAside.Reason.STUCK;
        if (stuck) {
            playback.abandon();
        }
        insist(
                rows -> {
                    rows.setAside(self, verdict, "", /* evict= */ stuck);
                    return verdict;
                },
                stored -> {
                    if (stuck) {
                        end();
                    }
                });
    }

    /** Ends this node alone. Its server joins a new one. */
    public void crash() {
        cluster.trace().note(this + " crashes");
        end();
    }

    /** Stops this node alone for a time, outside any handler. */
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
        playback.abandon();
        if (node != null) {
            cluster.network().close(node.id());
        }
    }

    @Override
    public String toString() {
        return node == null ? "a joining node" : node.id().toString();
    }

    /** Nothing leaves before a flush, as on a server. */
    private final class GatheredSends implements Network {
        private final Network network;
        private final List<Runnable> sends = new ArrayList<>();

        GatheredSends(Network network) {
            this.network = network;
        }

        @Override
        public void send(Address to, PeerMessage message) {
            sends.add(() -> network.send(to, message));
        }

        @Override
        public void flush() {
            sends.forEach(playback::add);
            sends.clear();
        }
    }

    /** Results wait for the next turn, as on a server. */
    private final class QueuedCalls implements StoreCalls {
        @Override
        public <R> void call(Function<Store, R> call, Consumer<R> onResult, Consumer<StoreException> onFailure) {
            playback.add(() -> cluster.store()
                    .call(
                            SimNode.this,
                            call,
                            result -> tasks.add(same -> onResult.accept(result)),
                            failure -> tasks.add(same -> onFailure.accept(failure))));
        }
    }

    private final class HandlerCosts implements Probe {
        private Watchdog.@Nullable Run run;

        @Override
        public long clockNs() {
            return nowMs() * 1_000_000;
        }

        @Override
        public void entered(EntityId entity, Operation operation) {
            run = cluster.handlers().isHealthy() ? null : new Watchdog.Run(entity, operation, 0);
            if (operation.trigger() == Trigger.VIEW) {
                calling(null);
            }
        }

        @Override
        public void calling(@Nullable Record argument) {
            if (run == null) {
                return;
            }
            long costMs = cluster.handlers()
                    .costMs(new SimHandlers.Call(
                            server, run.entity(), run.operation().trigger(), argument));
            if (costMs == 0) {
                return;
            }
            cluster.liveCheck().isolation().ran(HandlerId.of(run.entity(), run.operation()), costMs);
            if (costMs == SimHandlers.KILLS) {
                playback.add(server::die);
            } else {
                playback.add(run, costMs);
            }
            if (costMs >= SimHandlers.HANGS) {
                throw new Halt();
            }
            busyUntilMs = nowMs() + costMs;
        }

        @Override
        public void busy(EntityId entity, Operation operation, long tookNs) {
            cluster.observer().busy(entity, operation);
        }

        @Override
        public void convicted(HandlerId handler) {
            cluster.observer().setAside(requireNonNull(handler.entity()), new SetAside(handler, SetAside.Reason.CRASH));
        }
    }
}
