package dev.seamline.server.edge.gateway;

import dev.seamline.server.base.net.ServerLimit;
import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.codec.quic.QuicChannel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts the open connections of each client address. Any thread may call it. */
final class AddressQuota {
    /** One subscriber has at least a whole /64, and can take any address in it. */
    private static final int PREFIX_BYTES = 8;

    private final Quotas quotas;
    private final Consumer<ServerLimit> refused;
    private final Map<ByteBuffer, Integer> open = new HashMap<>();

    AddressQuota(Quotas quotas, Consumer<ServerLimit> refused) {
        this.quotas = quotas;
        this.refused = refused;
    }

    /** Whether a new connection may stay. One from a proxy may, until its request names the client. */
    boolean admit(Channel channel) {
        InetAddress peer = peerOf(channel);
        return peer != null && (quotas.proxies().include(peer) || count(peer, channel));
    }

    /** Whether the client that a proxy names may stay. */
    boolean admitForwarded(Channel channel, HttpHeaders headers) {
        InetAddress peer = peerOf(channel);
        InetAddress client = peer != null && quotas.proxies().include(peer)
                ? quotas.proxies().clientIn(headers.getAll("x-forwarded-for"))
                : null;
        return client == null || count(client, channel);
    }

    /** Null for a socket that has closed already. */
    private static @Nullable InetAddress peerOf(Channel channel) {
        return (channel instanceof QuicChannel quic ? quic.remoteSocketAddress() : channel.remoteAddress())
                        instanceof InetSocketAddress peer
                ? peer.getAddress()
                : null;
    }

    private synchronized boolean count(InetAddress client, Channel channel) {
        byte[] address = client.getAddress();
        ByteBuffer network = ByteBuffer.wrap(address, 0, Math.min(address.length, PREFIX_BYTES));
        if (open.getOrDefault(network, 0) >= quotas.connectionsPerAddress()) {
            refused.accept(ServerLimit.CONNECTIONS_PER_ADDRESS);
            return false;
        }
        open.merge(network, 1, Integer::sum);
        channel.closeFuture().addListener(closed -> release(network));
        return true;
    }

    private synchronized void release(ByteBuffer network) {
        open.computeIfPresent(network, (same, count) -> count == 1 ? null : count - 1);
    }
}
