package dev.seamline.server.peer;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.server.base.bus.Mailbox;
import dev.seamline.server.base.net.CoalescedTask;
import dev.seamline.server.base.net.EventLoops;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.base.time.Throttle;
import dev.seamline.server.peer.LinkCodec.Heartbeat;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ConnectTimeoutException;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandshakeCompletionEvent;
import io.netty.handler.timeout.ReadTimeoutException;
import io.netty.handler.timeout.ReadTimeoutHandler;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Another server, and the link that carries this one's messages to it. It dials until it is closed. */
final class Peer {
    private static final Logger LOG = LoggerFactory.getLogger(Peer.class);
    private static final int REDIAL_MS = 50;
    private static final int CONNECT_MS = 2_000;
    private static final int FORGOTTEN_MS = 3_000;
    private static final int FRAME_TARGET_BYTES = 64 * 1024;

    /** Past the upper mark, what the next tick replaces is dropped. Past the bound, everything is. */
    private static final WriteBufferWaterMark MARKS = new WriteBufferWaterMark(1 << 20, 2 << 20);

    private static final int MAX_UNSENT_BYTES = 16 << 20;

    private final long server;
    final ServerInfo serverInfo;
    private final Links links;
    private final EventLoop loop;
    private final CoalescedTask turn;
    final Mailbox mailbox;
    private final LinkCodec codec = new LinkCodec();
    private final Throttle throttle = new Throttle();
    private volatile Heartbeat heartbeat = Heartbeat.ABSENT;
    private volatile boolean linked;
    private volatile boolean closed;

    private volatile long dialledAtMs = Monotonic.nowMs();

    // Used on the loop alone.
    private @Nullable SslContext tls;
    private @Nullable Channel channel;
    private @Nullable ByteBuf frame;

    private long unlinkedSinceMs = Monotonic.nowMs();

    Peer(long server, ServerInfo serverInfo, Links links, EventLoop loop) {
        this.server = server;
        this.serverInfo = serverInfo;
        this.links = links;
        this.loop = loop;
        turn = new CoalescedTask(loop, this::sendMail);
        mailbox = new Mailbox(turn::request);
    }

    /** Each dial brings on the next, unless an error such as a full heap comes between them. */
    void dialIfForgotten() {
        EventLoops.execute(loop, () -> {
            if (!closed && !isConnected() && Monotonic.nowMs() - dialledAtMs > FORGOTTEN_MS) {
                linked = false;
                dial();
            }
        });
    }

    private boolean isConnected() {
        return channel != null && channel.isOpen();
    }

    void dial() {
        dialledAtMs = Monotonic.nowMs();
        links.resolve(serverInfo, address -> EventLoops.execute(loop, () -> connect(address)));
    }

    private void connect(InetSocketAddress address) {
        if (closed || isConnected()) {
            return;
        }
        if (tls == null) {
            tls = links.identity.dialer(serverInfo.key());
        }
        SslContext context = tls;
        Attempt attempt = new Attempt();
        ChannelFuture connecting = EventLoops.dial(loop, address, made -> {
            made.config().setWriteBufferWaterMark(MARKS).setConnectTimeoutMillis(CONNECT_MS);
            made.pipeline()
                    .addLast(
                            new ReadTimeoutHandler(Links.SILENCE_MS, TimeUnit.MILLISECONDS),
                            context.newHandler(made.alloc()),
                            LinkCodec.frameDecoder(),
                            attempt);
        });
        channel = connecting.channel();
        connecting.addListener(done -> {
            if (done.isSuccess()) {
                connecting.channel().closeFuture().addListener(ended -> EventLoops.execute(loop, attempt::ended));
            } else {
                attempt.silent |= done.cause() instanceof ConnectTimeoutException || address.isUnresolved();
                attempt.ended();
            }
        });
    }

    private void sendMail() {
        mailbox.drain(Mailbox.CAPACITY, this::append);
        sendFrame();
    }

    private void append(Address to, PeerMessage message) {
        Channel open = channel;
        if (!linked
                || open == null
                || (!open.isWritable() && (isReplacedSoon(message) || open.bytesBeforeWritable() > MAX_UNSENT_BYTES))) {
            return;
        }
        if (frame == null) {
            frame = LinkCodec.startFrame(open);
        }
        try {
            codec.write(frame, to, message);
        } catch (RuntimeException e) {
            if (throttle.allows("write")) {
                LOG.error("A {} cannot be sent to {}.", message.getClass().getSimpleName(), this, e);
            }
        }
        if (frame.readableBytes() >= FRAME_TARGET_BYTES) {
            sendFrame();
        }
    }

    private static boolean isReplacedSoon(PeerMessage message) {
        return message instanceof PeerMessage.Ghosts
                || (message instanceof PeerMessage.ToClient toClient
                        && toClient.frame() instanceof ServerFrame.Snapshot);
    }

    private void sendFrame() {
        ByteBuf full = frame;
        frame = null;
        if (full != null) {
            LinkCodec.sendFrame(requireNonNull(channel), full);
        }
    }

    void close() {
        closed = true;
        EventLoops.execute(loop, () -> {
            if (channel != null) {
                var unused = channel.close();
            }
        });
    }

    Heartbeat heartbeat() {
        return heartbeat;
    }

    boolean isLinked() {
        return linked;
    }

    @Override
    public String toString() {
        return "the server at " + NetUtil.toSocketAddressString(serverInfo.host(), serverInfo.port());
    }

    /** One connection. The link is up from the first heartbeat, which says that the peer trusts this server. */
    private final class Attempt extends SimpleChannelInboundHandler<ByteBuf> {
        private boolean answered;
        private boolean silent;

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            answered |= event instanceof SslHandshakeCompletionEvent handshake && handshake.isSuccess();
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf json) {
            heartbeat = Json.LENIENT.readValue(ByteBufUtil.getBytes(json), Heartbeat.class);
            links.peersChanged();
            if (!linked) {
                linked = true;
                LOG.info("Linked to {}.", Peer.this);
            }
            if (context.channel().isWritable()) {
                LinkCodec.sendFrame(context.channel(), LinkCodec.startFrame(context.channel()));
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            silent |= cause instanceof ReadTimeoutException;
            var unused = context.close();
        }

        void ended() {
            dialledAtMs = Monotonic.nowMs();
            boolean wasLinked = linked;
            linked = false;
            heartbeat = Heartbeat.ABSENT;
            links.peersChanged();
            if (closed) {
                return;
            }
            long nowMs = Monotonic.nowMs();
            if (wasLinked) {
                LOG.info("The link to {} has ended.", Peer.this);
                unlinkedSinceMs = nowMs;
            } else if (nowMs - unlinkedSinceMs > Links.SILENCE_MS && throttle.allows("dial")) {
                LOG.warn("Cannot link to {}. Check its --link-host and --link-address, and the firewall.", Peer.this);
            }
            if (!answered && !silent) {
                // Its port refuses, or something else has taken it. Silence proves nothing, and is left to the lease.
                links.gone.accept(server);
            }
            var unused = loop.schedule(Peer.this::dial, wasLinked ? 0 : REDIAL_MS, TimeUnit.MILLISECONDS);
        }
    }
}
