package dev.seamline.server.edge.gateway;

import dev.seamline.protocol.WireLimits;
import dev.seamline.server.base.net.EventLoops;
import dev.seamline.server.base.time.Monotonic;
import io.netty.channel.Channel;
import io.netty.handler.codec.quic.QuicCodecDispatcher;
import io.netty.handler.codec.quic.QuicConnectionIdGenerator;
import io.netty.handler.codec.quic.QuicServerCodecBuilder;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicStreamChannel;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;

/** Sets up the UDP sockets of the clients' port, and leads each packet to its connection's thread. */
final class QuicPort extends QuicCodecDispatcher {
    /** Longer than a client waits; the gateway's own deadlines come first. */
    private static final int IDLE_MS = 30_000;

    private static final int WINDOW_BYTES = 2 * WireLimits.CLIENT_MESSAGE_BYTES;
    private static final int DATAGRAMS_UNREAD = 64;

    /** More would only be stale by the time that a full path takes them. */
    private static final int DATAGRAMS_UNSENT = 4;

    private final QuicServerCodecBuilder codec;

    /** {@code hasRoom} says whether another connection may start, and {@code accepted} takes it. */
    QuicPort(QuicSslContext tls, BooleanSupplier hasRoom, Consumer<Channel> accepted) {
        codec = new QuicServerCodecBuilder()
                .sslContext(tls)
                .tokenHandler(new AddressTokens(hasRoom, Monotonic::nowMs))
                .maxIdleTimeout(IDLE_MS, TimeUnit.MILLISECONDS)
                .initialMaxData(WINDOW_BYTES)
                .initialMaxStreamDataBidirectionalRemote(WINDOW_BYTES)
                .initialMaxStreamsBidirectional(1)
                .datagram(DATAGRAMS_UNREAD, DATAGRAMS_UNSENT)
                .handler(EventLoops.initializer(accepted))
                .streamHandler(EventLoops.initializer(
                        stream -> stream.parent().pipeline().get(QuicWire.class).accept((QuicStreamChannel) stream)));
    }

    @Override
    protected void initChannel(Channel udp, int idLength, QuicConnectionIdGenerator ids) {
        udp.pipeline()
                .addLast(codec.clone()
                        .localConnectionIdLength(idLength)
                        .connectionIdAddressGenerator(ids)
                        .build());
    }
}
