package dev.seamline.server.edge.gateway;

import static java.util.Objects.requireNonNull;

import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.WireLimits;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.quic.DefaultQuicStreamFrame;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicDatagramExtensionEvent;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamPriority;
import io.netty.handler.codec.quic.QuicStreamType;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * A client's frames on a QUIC connection. Snapshots and signals go in datagrams, a snapshot that is too large for one
 * on a stream of its own, and the rest on the main stream, which the client opens.
 */
final class QuicWire extends SimpleChannelInboundHandler<ByteBuf> implements Wire {
    private static final QuicStreamPriority BEFORE_SNAPSHOTS = new QuicStreamPriority(0, false);
    private static final int WSS_PORT = 443;

    private final QuicChannel connection;
    private final ClientSocket socket;
    private final BooleanSupplier full;
    private final FrameBatcher messages;
    private FrameBatcher datagrams;
    private @Nullable QuicStreamChannel main;
    private long unsentBytes;
    private boolean largeSnapshotWaits;
    private boolean paused;

    QuicWire(GatewayLoop loop, QuicChannel connection, BooleanSupplier full) {
        this.full = full;
        this.connection = connection;
        messages = new FrameBatcher(connection.alloc(), FrameBatcher.STREAM_MESSAGE_BYTES, this::sendOnMain);
        datagrams = datagramsOf(0);
        socket = loop.open(connection, this);
    }

    /** The client has opened a stream. */
    void accept(QuicStreamChannel stream) {
        if (main != null) {
            socket.drop();
            return;
        }
        main = stream;
        stream.pipeline()
                .addLast(
                        new LengthFieldBasedFrameDecoder(
                                WireLimits.CLIENT_MESSAGE_BYTES + Integer.BYTES, 0, Integer.BYTES, 0, Integer.BYTES),
                        new MainStream());
        socket.opened(connection.remoteSocketAddress() instanceof InetSocketAddress peer
                && peer.getAddress().isLoopbackAddress());
        if (full.getAsBoolean()) {
            socket.close(CloseCode.UNAVAILABLE, "The server is full.");
        }
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (event instanceof QuicDatagramExtensionEvent extension) {
            datagrams = datagramsOf(extension.maxLength());
        }
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf datagram) {
        if (!paused) {
            socket.read(datagram);
            socket.readComplete();
        }
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        socket.broke(cause, "QUIC");
    }

    @Override
    public void add(ServerFrame frame, ByteBuffer bytes) {
        boolean snapshot = frame instanceof ServerFrame.Snapshot;
        if ((snapshot || frame instanceof ServerFrame.Signal) && datagrams.fits(bytes)) {
            datagrams.add(bytes);
        } else if (snapshot) {
            sendLarge(bytes);
        } else {
            messages.add(bytes);
        }
    }

    /**
     * A large snapshot whose packets are lost holds up no later one. But one that has not even left, because the path is
     * full or the client does not read, is finished first: if each replaced the last, a slow path would complete none.
     */
    private void sendLarge(ByteBuffer snapshot) {
        if (largeSnapshotWaits || connection.peerAllowedStreams(QuicStreamType.UNIDIRECTIONAL) == 0) {
            return;
        }
        // What was gathered goes first, and may hold the welcome without which the client ignores snapshots.
        messages.flush();
        largeSnapshotWaits = true;
        ByteBuf bytes = connection
                .alloc()
                .directBuffer(Integer.BYTES + snapshot.remaining())
                .writeInt(snapshot.remaining())
                .writeBytes(snapshot);
        connection.createStream(QuicStreamType.UNIDIRECTIONAL, null).addListener(made -> {
            if (made.getNow() instanceof QuicStreamChannel stream) {
                stream.writeAndFlush(new DefaultQuicStreamFrame(bytes, true)).addListener(sent -> {
                    largeSnapshotWaits = false;
                    if (!sent.isSuccess()) {
                        var unused = stream.close();
                    }
                });
            } else {
                largeSnapshotWaits = false;
                bytes.release();
            }
        });
    }

    private void sendOnMain(ByteBuf message) {
        int size = message.readableBytes();
        unsentBytes += size;
        message.setInt(FrameBatcher.makeRoom(message, Integer.BYTES), size);
        requireNonNull(main).writeAndFlush(message).addListener(sent -> unsentBytes -= size);
    }

    /** QUIC drops those that find its short queue full. */
    private FrameBatcher datagramsOf(int maxBytes) {
        return new FrameBatcher(connection.alloc(), maxBytes, datagram -> {
            var unused = connection.writeAndFlush(datagram);
        });
    }

    @Override
    public void flush() {
        messages.flush();
        datagrams.flush();
    }

    @Override
    public long unsentBytes() {
        return unsentBytes;
    }

    @Override
    public void pause(boolean paused) {
        this.paused = paused;
        if (main != null) {
            main.config().setAutoRead(!paused);
        }
    }

    @Override
    public void finish(CloseCode code) {
        // The client closes once it has the Close. Until then, that may have to be sent again.
    }

    @Override
    public String addressOf(String webSocketUrl) {
        if (!webSocketUrl.startsWith("wss://")) {
            return "";
        }
        URI server = URI.create(webSocketUrl);
        return "quic://" + server.getHost() + ":" + (server.getPort() < 0 ? WSS_PORT : server.getPort());
    }

    @Override
    public void drop() {
        var unused = connection.close(true, 0, Unpooled.EMPTY_BUFFER);
    }

    private final class MainStream extends SimpleChannelInboundHandler<ByteBuf> {
        @Override
        public void channelActive(ChannelHandlerContext context) {
            var unused = ((QuicStreamChannel) context.channel()).updatePriority(BEFORE_SNAPSHOTS);
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf message) {
            socket.read(message);
            socket.readComplete();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            socket.drop();
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            socket.broke(cause, "QUIC");
        }
    }
}
