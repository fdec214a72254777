package dev.seamline.client.netty;

import static java.util.Objects.requireNonNull;

import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.WireLimits;
import io.netty.bootstrap.Bootstrap;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoop;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.channel.epoll.EpollDatagramChannel;
import io.netty.channel.socket.nio.NioDatagramChannel;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import io.netty.handler.codec.quic.QuicChannel;
import io.netty.handler.codec.quic.QuicClientCodecBuilder;
import io.netty.handler.codec.quic.QuicDatagramExtensionEvent;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicStreamChannel;
import io.netty.handler.codec.quic.QuicStreamType;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** A link over QUIC: inputs and Seen go in datagrams, and the rest on the main stream. */
final class QuicLink extends Link {
    private static final int IDLE_MS = 30_000;
    private static final int WINDOW_BYTES = 1 << 20;
    private static final int SNAPSHOT_STREAMS = 32;
    private static final int DATAGRAMS_UNREAD = 64;
    private static final int DATAGRAMS_UNSENT = 16;

    private final QuicSslContext tls;
    private @Nullable Channel udp;
    private @Nullable QuicChannel connection;
    private @Nullable QuicStreamChannel main;
    private int datagramBytes;
    private int unsentBytes;
    private boolean reading;

    QuicLink(Endpoint server, EventLoop loop, QuicSslContext tls, Listener listener) {
        super(server, loop, listener);
        this.tls = tls;
    }

    @Override
    public boolean losesInputs() {
        return true;
    }

    @Override
    void connect(InetSocketAddress address) {
        ChannelHandler codec = new QuicClientCodecBuilder()
                .sslEngineProvider(quic -> tls.newEngine(quic.alloc(), server.host(), server.port()))
                .maxIdleTimeout(IDLE_MS, TimeUnit.MILLISECONDS)
                .initialMaxData(WINDOW_BYTES)
                .initialMaxStreamDataBidirectionalLocal(WINDOW_BYTES)
                .initialMaxStreamDataUnidirectional(WINDOW_BYTES)
                .initialMaxStreamsUnidirectional(SNAPSHOT_STREAMS)
                .datagram(DATAGRAMS_UNREAD, DATAGRAMS_UNSENT)
                .build();
        // A connected socket hears at once that nobody listens, as after a server's crash.
        ChannelFuture bound = new Bootstrap()
                .group(loop)
                .channel(EventLoops.isEpoll(loop) ? EpollDatagramChannel.class : NioDatagramChannel.class)
                .disableResolver()
                .handler(codec)
                .connect(address);
        udp = bound.channel();
        udp.pipeline().addLast(new Messages());
        bound.addListener(done -> {
            if (!loseIfFailed(done)) {
                shakeHands(bound.channel(), address);
            }
        });
    }

    private void shakeHands(Channel socket, InetSocketAddress address) {
        QuicChannel.newBootstrap(socket)
                .handler(new Messages())
                .streamHandler(streams())
                .remoteAddress(address)
                .connect()
                .addListener(done -> {
                    if (!loseIfFailed(done)) {
                        openMain((QuicChannel) done.getNow());
                    }
                });
    }

    private void openMain(QuicChannel opened) {
        connection = opened;
        opened.createStream(QuicStreamType.BIDIRECTIONAL, streams()).addListener(done -> {
            if (!loseIfFailed(done)) {
                main = (QuicStreamChannel) done.getNow();
                listener.onOpen(this);
            }
        });
    }

    private ChannelHandler streams() {
        return new ChannelInitializer<QuicStreamChannel>() {
            @Override
            protected void initChannel(QuicStreamChannel stream) {
                int maxBytes = WireLimits.SERVER_MESSAGE_BYTES + Integer.BYTES;
                stream.pipeline()
                        .addLast(
                                new LengthFieldBasedFrameDecoder(maxBytes, 0, Integer.BYTES, 0, Integer.BYTES),
                                new Messages());
            }
        };
    }

    @Override
    void write(List<ClientFrame> frames) {
        QuicStreamChannel stream = requireNonNull(main);
        List<ClientFrame> reliable = new ArrayList<>();
        List<ClientFrame> fleeting = new ArrayList<>();
        for (ClientFrame frame : frames) {
            sort(frame, reliable, fleeting);
        }
        // Inputs go first, since an action may be aimed from where the last one leads.
        pack(fleeting, datagramBytes, message -> {
            var unused = stream.parent()
                    .writeAndFlush(
                            stream.alloc().directBuffer(message.remaining()).writeBytes(message));
        });
        pack(reliable, WireLimits.CLIENT_MESSAGE_BYTES, message -> {
            int size = message.remaining();
            if (unsentBytes < UNSENT_BYTES) {
                unsentBytes += size;
                stream.writeAndFlush(stream.alloc()
                                .directBuffer(Integer.BYTES + size)
                                .writeInt(size)
                                .writeBytes(message))
                        .addListener(sent -> unsentBytes -= size);
            }
        });
    }

    private void sort(ClientFrame frame, List<ClientFrame> reliable, List<ClientFrame> fleeting) {
        if ((frame instanceof ClientFrame.Inputs || frame instanceof ClientFrame.Seen)
                && sizeOf(frame) <= datagramBytes) {
            fleeting.add(frame);
        } else if (frame instanceof ClientFrame.Inputs run && run.inputs().size() > 1) {
            List<Payload> all = run.inputs();
            int half = all.size() / 2;
            sort(new ClientFrame.Inputs(run.firstSequence(), all.subList(0, half)), reliable, fleeting);
            sort(new ClientFrame.Inputs(run.firstSequence() + half, all.subList(half, all.size())), reliable, fleeting);
        } else {
            reliable.add(frame);
        }
    }

    @Override
    void release() {
        if (connection != null) {
            var unused = connection.close(true, 0, Unpooled.EMPTY_BUFFER);
        }
        if (udp != null) {
            var unused = udp.flush().close();
        }
    }

    private final class Messages extends SimpleChannelInboundHandler<ByteBuf> {
        /** Datagrams and streams each end their own reads, so the end of all of them is told once, afterwards. */
        @Override
        protected void channelRead0(ChannelHandlerContext context, ByteBuf message) {
            if (!reading) {
                reading = true;
                loop.execute(() -> {
                    reading = false;
                    listener.onReadComplete();
                });
            }
            read(message);
        }

        @Override
        public void channelInactive(ChannelHandlerContext context) {
            if (context.channel().equals(main) || context.channel().equals(connection)) {
                lose("the connection was closed");
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
            lose(cause.toString());
        }

        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (event instanceof QuicDatagramExtensionEvent extension) {
                datagramBytes = extension.maxLength();
            }
        }
    }
}
