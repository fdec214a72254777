package dev.seamline.server.edge.gateway;

import dev.seamline.protocol.CloseCode;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.protocol.WireLimits;
import dev.seamline.server.base.net.ServerLimit;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.handler.codec.TooLongFrameException;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import java.nio.ByteBuffer;
import java.util.function.BiFunction;

/** A client's frames in the binary messages of a WebSocket. */
final class WebSocketWire extends SimpleChannelInboundHandler<WebSocketFrame> implements Wire {
    /** Past the upper mark, snapshots are dropped. */
    private static final WriteBufferWaterMark MARKS = new WriteBufferWaterMark(32 * 1024, 64 * 1024);

    private static final int WHOLE_BINARY = 0x8200;
    private static final int SIZE_IN_2_BYTES = 126;
    private static final int SIZE_IN_8_BYTES = 127;

    final ClientSocket socket;

    private final Channel channel;
    private final FrameBatcher messages;
    /** RFC 6455 has several statuses for what is one {@link CloseCode}. */
    private WebSocketCloseStatus violation = WebSocketCloseStatus.PROTOCOL_ERROR;

    private boolean finished;

    /** {@code opener} makes the socket that this wire carries. */
    WebSocketWire(Channel channel, BiFunction<Channel, Wire, ClientSocket> opener) {
        this.channel = channel;
        channel.config().setWriteBufferWaterMark(MARKS);
        messages = new FrameBatcher(channel.alloc(), FrameBatcher.STREAM_MESSAGE_BYTES, this::writeBinary);
        socket = opener.apply(channel, this);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, WebSocketFrame message) {
        if (message instanceof BinaryWebSocketFrame) {
            socket.read(message.content());
            return;
        }
        socket.charge(message.content());
        if (message instanceof CloseWebSocketFrame close) {
            finish(
                    close.statusCode() < 0
                            ? WebSocketCloseStatus.NORMAL_CLOSURE
                            : WebSocketCloseStatus.valueOf(close.statusCode()));
            socket.drop();
        } else if (message instanceof PingWebSocketFrame) {
            if (!finished && channel.isWritable()) {
                write(new PongWebSocketFrame(message.content().retain()));
            }
        } else if (!(message instanceof PongWebSocketFrame)) {
            violation = WebSocketCloseStatus.INVALID_MESSAGE_TYPE;
            socket.refuse(ServerLimit.BAD_MESSAGE, CloseCode.PROTOCOL_ERROR, "Messages must be binary.");
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        socket.readComplete();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
        if (cause instanceof CorruptedWebSocketFrameException corrupted) {
            violation = corrupted.closeStatus();
        } else if (cause instanceof TooLongFrameException) {
            violation = WebSocketCloseStatus.MESSAGE_TOO_BIG;
        }
        socket.broke(cause, "WebSocket");
    }

    @Override
    public void add(ServerFrame frame, ByteBuffer bytes) {
        if (!(frame instanceof ServerFrame.Snapshot) || channel.isWritable()) {
            messages.add(bytes);
        }
    }

    @Override
    public void flush() {
        messages.flush();
    }

    @Override
    public long unsentBytes() {
        return channel.bytesBeforeWritable();
    }

    @Override
    public void pause(boolean paused) {
        channel.config().setAutoRead(!paused);
    }

    @Override
    public void finish(CloseCode code) {
        finish(
                switch (code) {
                    case PROTOCOL_ERROR -> violation;
                    case UNAUTHORIZED, KICKED, LOGIN_REFUSED -> WebSocketCloseStatus.POLICY_VIOLATION;
                    case UNAVAILABLE -> WebSocketCloseStatus.INTERNAL_SERVER_ERROR;
                    case RETRY, MOVED -> WebSocketCloseStatus.ENDPOINT_UNAVAILABLE;
                    case REPLACED, SESSION_EXPIRED -> WebSocketCloseStatus.NORMAL_CLOSURE;
                });
    }

    private void finish(WebSocketCloseStatus status) {
        if (!finished) {
            finished = true;
            write(new CloseWebSocketFrame(status));
        }
    }

    @Override
    public String addressOf(String webSocketUrl) {
        return webSocketUrl;
    }

    @Override
    public void drop() {
        var unused = channel.close();
    }

    /** Netty's encoder would copy each message to put these bytes of RFC 6455 before it. */
    private void writeBinary(ByteBuf message) {
        int size = message.readableBytes();
        if (size < SIZE_IN_2_BYTES) {
            message.setShort(FrameBatcher.makeRoom(message, 2), WHOLE_BINARY | size);
        } else if (size <= 0xFFFF) {
            message.setInt(FrameBatcher.makeRoom(message, 4), (WHOLE_BINARY | SIZE_IN_2_BYTES) << Short.SIZE | size);
        } else {
            int start = FrameBatcher.makeRoom(message, 10);
            message.setShort(start, WHOLE_BINARY | SIZE_IN_8_BYTES).setLong(start + 2, size);
        }
        write(message);
    }

    private void write(Object frame) {
        var unused = channel.writeAndFlush(frame, channel.voidPromise());
    }

    /** Joins the fragments of a WebSocket message. Each counts against its client's rate, since there may be no last one. */
    static final class FragmentAggregator extends WebSocketFrameAggregator {
        private final ClientSocket socket;

        FragmentAggregator(ClientSocket socket) {
            super(WireLimits.CLIENT_MESSAGE_BYTES);
            this.socket = socket;
        }

        @Override
        public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
            if (message instanceof WebSocketFrame fragment && !fragment.isFinalFragment()) {
                socket.charge(fragment.content());
            }
            super.channelRead(context, message);
        }
    }

    /** Keeps a paused socket unread. Netty's decoders would go on reading for as long as they hold part of a message. */
    static final class ReadPause extends ChannelOutboundHandlerAdapter {

        @Override
        public void read(ChannelHandlerContext context) {
            if (context.channel().config().isAutoRead()) {
                context.read();
            }
        }
    }
}
