package dev.seamline.client.netty;

import static java.util.Objects.requireNonNull;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.WireLimits;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.WriteBufferWaterMark;
import io.netty.channel.epoll.EpollSocketChannel;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpClientCodec;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolConfig;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler;
import io.netty.handler.codec.http.websocketx.WebSocketClientProtocolHandler.ClientHandshakeStateEvent;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocketFrameAggregator;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A link whose messages are those of a WebSocket. */
final class WebSocketLink extends Link {
    private static final int HANDSHAKE_BYTES = 8 * 1024;
    private static final WriteBufferWaterMark MARKS = new WriteBufferWaterMark(UNSENT_BYTES / 2, UNSENT_BYTES);

    private final @Nullable SslContext tls;
    private @Nullable Channel channel;

    WebSocketLink(Endpoint server, EventLoop loop, @Nullable SslContext tls, Listener listener) {
        super(server, loop, listener);
        this.tls = tls;
    }

    @Override
    void connect(InetSocketAddress address) {
        WebSocketClientProtocolConfig webSocket = WebSocketClientProtocolConfig.newBuilder()
                .webSocketUri(server.uri())
                .maxFramePayloadLength(WireLimits.SERVER_MESSAGE_BYTES)
                .generateOriginHeader(false)
                .withUTF8Validator(false)
                .forceCloseTimeoutMillis(0)
                .build();
        ChannelInitializer<Channel> pipeline = new ChannelInitializer<>() {
            @Override
            protected void initChannel(Channel socket) {
                if (tls != null) {
                    socket.pipeline().addLast(tls.newHandler(socket.alloc(), server.host(), server.port()));
                }
                socket.pipeline()
                        .addLast(
                                new HttpClientCodec(),
                                new HttpObjectAggregator(HANDSHAKE_BYTES),
                                new WebSocketClientProtocolHandler(webSocket),
                                new WebSocketFrameAggregator(WireLimits.SERVER_MESSAGE_BYTES),
                                new Inbound());
            }
        };
        use(new Bootstrap()
                .group(loop)
                .channel(EventLoops.isEpoll(loop) ? EpollSocketChannel.class : NioSocketChannel.class)
                .option(ChannelOption.TCP_NODELAY, true)
                .option(ChannelOption.WRITE_BUFFER_WATER_MARK, MARKS)
                .disableResolver()
                .handler(pipeline)
                .connect(address));
    }

    void use(ChannelFuture connecting) {
        channel = connecting.channel();
        connecting.addListener(this::loseIfFailed);
    }

    @Override
    void write(List<ClientFrame> frames) {
        Channel open = requireNonNull(channel);
        pack(frames, WireLimits.CLIENT_MESSAGE_BYTES, message -> {
            if (open.isWritable()) {
                ByteBuf bytes = open.alloc().buffer(message.remaining()).writeBytes(message);
                var unused = open.writeAndFlush(new BinaryWebSocketFrame(bytes), open.voidPromise());
            }
        });
    }

    @Override
    void release() {
        if (channel != null) {
            var unused = channel.close();
        }
    }

    private final class Inbound extends SimpleChannelInboundHandler<WebSocketFrame> {
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event == ClientHandshakeStateEvent.HANDSHAKE_COMPLETE) {
                listener.onOpen(WebSocketLink.this);
            }
        }

        @Override
        protected void channelRead0(ChannelHandlerContext context, WebSocketFrame message) {
            if (message instanceof BinaryWebSocketFrame) {
                read(message.content());
            } else {
                refuse("it is not binary");
            }
        }

        @Override
        public void channelReadComplete(ChannelHandlerContext context) {
            listener.onReadComplete();
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            lose("the connection was closed");
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            lose(cause.toString());
        }
    }
}
