package dev.seamline.server.peer;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.model.Address;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.ClusterScan;
import dev.seamline.protocol.Json;
import dev.seamline.server.base.bus.Mailbox;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.bus.RemoteMailboxes;
import dev.seamline.server.base.bus.Sender;
import dev.seamline.server.base.net.AnonymousSockets;
import dev.seamline.server.base.net.EventLoops;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.base.time.Throttle;
import dev.seamline.server.peer.LinkCodec.Heartbeat;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetSocketAddress;
import java.security.cert.CertificateException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a link to each server that the store lists, and takes links from those alone. */
public final class Links implements RemoteMailboxes, AutoCloseable {
    /** Long enough that an overloaded server is not made to shake hands again as well. Failover does not wait for it. */
    static final int SILENCE_MS = 5_000;

    private static final Logger LOG = LoggerFactory.getLogger(Links.class);
    private static final Throttle THROTTLE = new Throttle();
    private static final int HEARTBEAT_MS = 250;
    private static final int MAX_ANONYMOUS = 256;

    /** Surveys of different nodes come out of order, so one that lacks a server does not end its links at once. */
    private static final int ABSENCE_MS = 1_000;

    private final long self;
    final Identity identity;
    private final MailboxRegistry mailboxes;
    private final BooleanSupplier takesClients;
    final LongConsumer gone;
    private final EventLoops loops;
    private final ExecutorService resolver =
            Executors.newCachedThreadPool(new DefaultThreadFactory("seamline-resolver", true));
    private final Map<Long, Peer> peers = new ConcurrentHashMap<>();
    private final Map<Long, Long> absentSinceMs = new HashMap<>();
    private final Set<InboundLink> inboundLinks = ConcurrentHashMap.newKeySet();
    private volatile Map<NodeId, Peer> byNode = Map.of();
    private volatile List<NodeId> ownNodes = List.of();
    private int dialled;
    private boolean closed;

    /** {@code gone} hears of each server whose port refuses. */
    public Links(
            long self,
            Identity identity,
            int threads,
            MailboxRegistry mailboxes,
            BooleanSupplier takesClients,
            LongConsumer gone) {
        this.self = self;
        this.identity = identity;
        this.mailboxes = mailboxes;
        this.takesClients = takesClients;
        this.gone = gone;
        LinkCodec.prepare();
        loops = new EventLoops("seamline-link", threads);
        mailboxes.connect(this);
        mailboxes.watchNodes(nodes -> {
            ownNodes = nodes;
            announce();
        });
        loops.repeat(HEARTBEAT_MS, () -> {
            announce();
            peers.values().forEach(Peer::dialIfForgotten);
        });
    }

    /** Returns the port that it got. {@code crowded} hears of each socket that is closed for lack of room. */
    public int listen(InetSocketAddress address, Runnable crowded) {
        AnonymousSockets anonymous = new AnonymousSockets(MAX_ANONYMOUS, crowded);
        SslContext tls = identity.acceptor(key -> memberWith(key) != null);
        return ((InetSocketAddress) loops.listen(address, "--link-port", channel -> accept(channel, tls, anonymous))
                        .localAddress())
                .getPort();
    }

    private void accept(Channel channel, SslContext tls, AnonymousSockets anonymous) {
        InboundLink inbound = new InboundLink(channel, anonymous);
        if (!anonymous.admit(channel)) {
            inbound.close();
            return;
        }
        inboundLinks.add(inbound);
        channel.closeFuture().addListener(ended -> inboundLinks.remove(inbound));
        channel.pipeline()
                .addLast(
                        new ReadTimeoutHandler(SILENCE_MS, TimeUnit.MILLISECONDS),
                        tls.newHandler(channel.alloc()),
                        LinkCodec.frameDecoder(),
                        inbound);
    }

    @Override
    public @Nullable Mailbox mailboxOf(Address to) {
        Peer peer = to instanceof GatewayId gateway ? peers.get(gateway.server()) : byNode.get((NodeId) to);
        return peer == null ? null : peer.mailbox;
    }

    @Override
    public synchronized void members(List<ClusterScan.Member> members) {
        Set<Long> absent = new HashSet<>(peers.keySet());
        for (ClusterScan.Member member : members) {
            absent.remove(member.server());
            if (!closed && member.server() != self && !peers.containsKey(member.server())) {
                ServerInfo.read(member.address()).ifPresent(serverInfo -> add(member.server(), serverInfo));
            }
        }
        long nowMs = Monotonic.nowMs();
        absentSinceMs.keySet().retainAll(absent);
        for (long server : absent) {
            if (nowMs - absentSinceMs.computeIfAbsent(server, any -> nowMs) >= ABSENCE_MS) {
                Peer peer = requireNonNull(peers.remove(server));
                peer.close();
                inboundLinks.stream().filter(inbound -> inbound.isFrom(peer)).forEach(InboundLink::close);
            }
        }
    }

    private void add(long server, ServerInfo serverInfo) {
        List<EventLoop> all = loops.all();
        Peer peer = new Peer(server, serverInfo, this, all.get(Math.floorMod(dialled++, all.size())));
        peers.put(server, peer);
        peer.dial();
    }

    /** Waits a while for links both ways with the members that are up, so that none misses what a new node sends. */
    public void awaitLinks(List<ClusterScan.Member> members, long withinMs) {
        members(members);
        List<Peer> expected = members.stream()
                .filter(ClusterScan.Member::connected)
                .map(member -> peers.get(member.server()))
                .filter(Objects::nonNull)
                .toList();
        Monotonic.await(() -> expected.stream().allMatch(this::isLinkedBothWays), withinMs);
    }

    private boolean isLinkedBothWays(Peer peer) {
        return peer.isLinked() && inboundLinks.stream().anyMatch(inbound -> inbound.isFrom(peer));
    }

    /** The servers that this one has links with, both ways. */
    public int linked() {
        return (int) peers.values().stream().filter(this::isLinkedBothWays).count();
    }

    /** The other servers that take clients now. */
    public List<ServerInfo> openServers() {
        return peers.values().stream()
                .filter(peer -> peer.heartbeat().takesClients())
                .map(peer -> peer.serverInfo)
                .toList();
    }

    /** Tells the peers at once that something about this server has changed. */
    public void announce() {
        inboundLinks.forEach(InboundLink::announce);
    }

    @Override
    public void close() {
        synchronized (this) {
            closed = true;
            peers.values().forEach(Peer::close);
        }
        loops.close();
        resolver.shutdownNow();
    }

    synchronized void peersChanged() {
        Map<NodeId, Peer> next = new HashMap<>();
        peers.values().forEach(peer -> peer.heartbeat().nodes().forEach(node -> next.put(node, peer)));
        byNode = next;
    }

    @Nullable
    Peer memberWith(String key) {
        return peers.values().stream()
                .filter(peer -> peer.serverInfo.key().equals(key))
                .findAny()
                .orElse(null);
    }

    void resolve(ServerInfo serverInfo, Consumer<InetSocketAddress> then) {
        resolver.execute(() -> then.accept(new InetSocketAddress(serverInfo.host(), serverInfo.port())));
    }

    /** A link that another server has dialled. Nothing of it is read before its key is known to be a member's. */
    private final class InboundLink extends SimpleChannelInboundHandler<ByteBuf> {
        private final Channel channel;
        private final AnonymousSockets anonymous;
        private final Sender sender = new Sender(mailboxes);
        private volatile @Nullable Peer peer;

        InboundLink(Channel channel, AnonymousSockets anonymous) {
            this.channel = channel;
            this.anonymous = anonymous;
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event)
                throws CertificateException, SSLPeerUnverifiedException {
            if (event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess()) {
                // Checked again, because a resumed TLS session skips the trust manager.
                peer = memberWith(Identity.fingerprintOf(context.pipeline()
                        .get(SslHandler.class)
                        .engine()
                        .getSession()
                        .getPeerCertificates()[0]));
                if (peer == null) {
                    close();
                } else {
                    anonymous.remove(channel);
                    announce();
                }
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf frame) {
            Peer from = peer;
            if (from != null) {
                LinkCodec.read(frame, sender::deliver, cause -> {
                    if (THROTTLE.allows("read")) {
                        LOG.warn(
                                "Skipped a message from {} that this build cannot read ({}).",
                                from,
                                cause.getClass().getSimpleName());
                    }
                });
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            sender.flush();
            context.fireChannelReadComplete();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            LOG.debug("A link from {} broke.", channel.remoteAddress(), cause);
            close();
        }

        /** Sends this server's heartbeat. Any thread may call it. */
        void announce() {
            EventLoops.execute(channel.eventLoop(), () -> {
                if (peer != null && channel.isWritable()) {
                    byte[] json = Json.LENIENT.writeValueAsBytes(new Heartbeat(ownNodes, takesClients.getAsBoolean()));
                    LinkCodec.sendFrame(channel, LinkCodec.startFrame(channel).writeBytes(json));
                }
            });
        }

        boolean isFrom(Peer other) {
            return peer == other;
        }

        void close() {
            var unused = channel.close();
        }
    }
}
