package dev.seamline.server.edge.gateway;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.model.GatewayId;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.net.AnonymousSockets;
import dev.seamline.server.base.net.EventLoops;
import dev.seamline.server.base.net.ServerLimit;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.edge.http.HttpApi;
import dev.seamline.server.node.Nodes;
import io.netty.channel.Channel;
import io.netty.channel.EventLoop;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.util.concurrent.GlobalEventExecutor;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The clients' port, and the gateways behind it. */
public final class Gateways implements AutoCloseable {
    /** Sockets past the limit are kept only to be told that the server is full, and to answer probes. */
    private static final int SPARE_SOCKETS = 256;

    private static final int FAREWELL_MS = 500;
    private static final int MOVE_MS = 5_000;
    private static final int UPKEEP_MS = 1_000;
    private static final int FREE_PORT_TRIES = 10;

    final GatewayRules rules;
    private final EventLoops loops;
    private final Nodes nodes;
    final HttpApi api;
    final Logins logins;
    private final Consumer<ServerLimit> refused;
    final AddressQuota addresses;
    final AnonymousSockets anonymous;
    private final Map<EventLoop, GatewayLoop> byLoop = new HashMap<>();
    private final ChannelGroup sockets = new DefaultChannelGroup(GlobalEventExecutor.INSTANCE);
    private final AtomicInteger clients = new AtomicInteger();
    private final Set<CompletableFuture<Reply>> unanswered = ConcurrentHashMap.newKeySet();
    private @Nullable Channel listener;
    private List<Channel> udp = List.of();
    private volatile boolean draining;
    private volatile Function<Boolean, Optional<String>> destinations = local -> Optional.empty();

    public Gateways(
            long server,
            GatewayRules rules,
            EventLoops loops,
            MailboxRegistry mailboxes,
            Nodes nodes,
            HttpApi api,
            Consumer<ServerLimit> refused) {
        this.api = api;
        this.rules = rules;
        this.loops = loops;
        this.nodes = nodes;
        this.refused = refused;
        addresses = new AddressQuota(rules.quotas(), refused);
        anonymous =
                new AnonymousSockets(rules.quotas().anonymous(), () -> refused.accept(ServerLimit.ANONYMOUS_SOCKETS));
        logins = new Logins(rules, Monotonic::nowMs, refused);
        for (EventLoop loop : loops.all()) {
            byLoop.put(loop, new GatewayLoop(new GatewayId(server, byLoop.size()), loop, this, mailboxes));
        }
    }

    /** Returns the address that it got. */
    public InetSocketAddress listen(InetSocketAddress address) {
        QuicSslContext quic = rules.tls() == null ? null : rules.tls().quic();
        for (int tries = 1; ; tries++) {
            Channel tcp = loops.listen(address, "--port", this::accept);
            listener = tcp;
            InetSocketAddress bound = (InetSocketAddress) tcp.localAddress();
            try {
                if (quic != null) {
                    udp = loops.listenUdp(bound, "--port", new QuicPort(quic, this::hasRoom, this::accept));
                }
                loops.repeat(UPKEEP_MS, () -> keepGoing(tcp));
                return bound;
            } catch (UncheckedIOException taken) {
                // A port that was free for TCP need not be so for UDP.
                if (address.getPort() != 0 || tries == FREE_PORT_TRIES) {
                    throw taken;
                }
                tcp.close().awaitUninterruptibly();
            }
        }
    }

    /** Mends what an error may have cut short. Netty stops accepting at one, and without epoll closes the port. */
    private void keepGoing(Channel port) {
        byLoop.values().forEach(GatewayLoop::keepPolling);
        if (port.isOpen()) {
            port.config().setAutoRead(true);
        } else if (!draining) {
            nodes.fail("An error has closed the clients' port, so see the log and start the server again.");
        }
    }

    /** The port stays open until the loops end, so that a server is alive for as long as it drains. Returns its number. */
    public int listenForProbes(InetSocketAddress address) {
        return ((InetSocketAddress) Probes.listen(loops, address, this).localAddress()).getPort();
    }

    private boolean hasRoom() {
        return !refuses(
                ServerLimit.CONNECTIONS,
                sockets.size() - SPARE_SOCKETS >= rules.quotas().connections());
    }

    private void accept(Channel channel) {
        // A QUIC client has met the first of these already, with its token.
        if (!(channel instanceof QuicChannel || hasRoom()) || !addresses.admit(channel) || !anonymous.admit(channel)) {
            // Later, since QUIC has yet to give the connection its first packet.
            EventLoops.execute(channel.eventLoop(), () -> {
                var unused = channel.close();
            });
            return;
        }
        sockets.add(channel);
        requireNonNull(byLoop.get(channel.eventLoop())).accept(channel);
    }

    /** Takes an order to its entity's owner. The future always completes, with {@link Reply#UNKNOWN} if need be. */
    @SuppressWarnings("CollectionUndefinedEquality") // Futures are told apart by identity.
    public CompletableFuture<Reply> order(Order order) {
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        Consumer<Reply> caller = answer -> {
            unanswered.remove(reply);
            reply.complete(answer);
        };
        // Added first, so that either this call sees the close or the close sees this call.
        unanswered.add(reply);
        if (draining) {
            caller.accept(Reply.UNKNOWN);
        } else {
            GatewayLoop loop = nearestLoop();
            loop.execute(() -> loop.gateway.order(order, caller));
        }
        return reply;
    }

    /** The caller's own, if it is on one. */
    private GatewayLoop nearestLoop() {
        return byLoop.entrySet().stream()
                .filter(each -> each.getKey().inEventLoop())
                .findAny()
                .orElseGet(() -> byLoop.entrySet().iterator().next())
                .getValue();
    }

    public boolean isReady() {
        return !draining && nodes.areHealthy();
    }

    /** The clients that have logged in. */
    public int clients() {
        return clients.get();
    }

    public long heldInputs() {
        return byLoop.values().stream().mapToLong(GatewayLoop::heldInputs).sum();
    }

    /**
     * From now on, a client that logs in is sent elsewhere.
     *
     * @param elsewhere gives the URL of another server, by whether the client is on this machine. It is the empty text if
     *     the client must find one by its own addresses, and absent if there is none to find
     */
    public void refuseNewClients(Function<Boolean, Optional<String>> elsewhere) {
        destinations = elsewhere;
        draining = true;
    }

    /** Sends the clients elsewhere, a few at a time so that their logins do not queue, and waits until they are gone. */
    public void sendClientsAway() {
        byLoop.values().forEach(GatewayLoop::sendAwayInSteps);
        Monotonic.await(() -> clients.get() == 0, MOVE_MS);
    }

    @Override
    public void close() {
        draining = true;
        if (listener != null) {
            listener.close().awaitUninterruptibly();
        }
        byLoop.values().forEach(loop -> loop.execute(loop::sendAllAway));
        sockets.newCloseFuture().awaitUninterruptibly(FAREWELL_MS);
        udp.forEach(socket -> socket.close().awaitUninterruptibly());
        logins.close();
        unanswered.forEach(reply -> reply.complete(Reply.UNKNOWN));
    }

    boolean hasFailed() {
        return nodes.haveFailed();
    }

    boolean isDraining() {
        return draining;
    }

    Optional<String> destination(boolean local) {
        return destinations.apply(local);
    }

    /** Whether a client that has just connected must be told that the server is full. */
    boolean isFull() {
        return refuses(ServerLimit.CONNECTIONS, sockets.size() > rules.quotas().connections());
    }

    private boolean refuses(ServerLimit limit, boolean past) {
        if (past) {
            refused(limit);
        }
        return past;
    }

    /** Counts a refusal. */
    public void refused(ServerLimit limit) {
        refused.accept(limit);
    }

    void loggedIn(int change) {
        clients.addAndGet(change);
    }
}
