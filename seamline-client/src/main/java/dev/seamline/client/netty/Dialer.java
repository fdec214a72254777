package dev.seamline.client.netty;

import static java.util.Objects.requireNonNull;

import dev.seamline.protocol.ClientFrame;
import io.netty.channel.EventLoop;
import io.netty.handler.codec.quic.Quic;
import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.codec.quic.QuicSslContextBuilder;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** Opens links to a client's servers, each in turn, by the transport that its URL names. */
@ApiStatus.Internal
public final class Dialer {
    /** The name of the check that a certificate is the host's. */
    private static final String HOST_CHECK = "HTTPS";

    /** Looking up a name blocks, which an event loop with thousands of clients must not. */
    private static final Executor RESOLVER =
            Executors.newFixedThreadPool(4, new DefaultThreadFactory("seamline-resolver", true));

    // A context takes milliseconds and native memory, so clients that trust the same share one.
    private static final Map<@Nullable TrustManagerFactory, SslContext> TCP_TLS =
            Collections.synchronizedMap(new WeakHashMap<>());
    private static final Map<@Nullable TrustManagerFactory, QuicSslContext> QUIC_TLS =
            Collections.synchronizedMap(new WeakHashMap<>());

    private final List<Endpoint> servers;
    private final EventLoop loop;
    private final @Nullable SslContext tcpTls;
    private final @Nullable QuicSslContext quicTls;
    private int next;
    private Endpoint last;
    private boolean redirected;

    /**
     * Checks the addresses, and opens nothing yet.
     *
     * @param trust the certificates to trust, or null for the JVM's
     */
    public Dialer(List<URI> servers, EventLoop loop, @Nullable TrustManagerFactory trust) {
        this.servers = servers.stream().map(Endpoint::of).toList();
        this.loop = loop;
        var unused = EventLoops.isEpoll(loop);
        tcpTls = uses(Endpoint.Scheme.WSS) ? TCP_TLS.computeIfAbsent(trust, Dialer::tcpTls) : null;
        quicTls = uses(Endpoint.Scheme.QUIC) ? QUIC_TLS.computeIfAbsent(trust, Dialer::quicTls) : null;
        last = this.servers.get(0);
    }

    /** Starts a connection to the next server. The listener hears of it later, on the event loop. */
    public Link dial(Link.Listener listener) {
        if (!redirected) {
            last = servers.get(next);
            next = (next + 1) % servers.size();
        }
        redirected = false;
        Endpoint server = last;
        Link link = switch (server.scheme()) {
            case WS -> new WebSocketLink(server, loop, null, listener);
            case WSS -> new WebSocketLink(server, loop, requireNonNull(tcpTls), listener);
            case QUIC -> new QuicLink(server, loop, requireNonNull(quicTls), listener);
        };
        RESOLVER.execute(() -> {
            if (!link.isClosed() && !loop.isShuttingDown()) {
                InetSocketAddress address = new InetSocketAddress(server.host(), server.port());
                loop.execute(() -> {
                    if (!link.isClosed()) {
                        link.connect(address);
                    }
                });
            }
        });
        return link;
    }

    /** Makes the next dial go to this URL, unless it is malformed or its scheme is not that of the last dial. */
    public void redirect(String url) {
        try {
            Endpoint server = Endpoint.of(URI.create(url));
            if (server.scheme() == last.scheme()) {
                last = server;
                redirected = true;
                // Or a client whose new server froze could try that one again first, and wait twice as long.
                if (servers.contains(server)) {
                    next = (servers.indexOf(server) + 1) % servers.size();
                }
            }
        } catch (IllegalArgumentException malformed) {
            // The client's own addresses still lead to the world.
        }
    }

    private boolean uses(Endpoint.Scheme scheme) {
        return servers.stream().anyMatch(server -> server.scheme() == scheme);
    }

    private static SslContext tcpTls(@Nullable TrustManagerFactory trust) {
        try {
            return SslContextBuilder.forClient()
                    .trustManager(trust)
                    .endpointIdentificationAlgorithm(HOST_CHECK)
                    .build();
        } catch (SSLException e) {
            throw new UncheckedIOException("TLS cannot be set up; check the trusted certificates", e);
        }
    }

    private static QuicSslContext quicTls(@Nullable TrustManagerFactory trust) {
        if (!Quic.isAvailable()) {
            throw new IllegalStateException(
                    "QUIC's native library does not load on this machine; use wss://", Quic.unavailabilityCause());
        }
        return QuicSslContextBuilder.forClient()
                .trustManager(trust)
                .endpointIdentificationAlgorithm(HOST_CHECK)
                .applicationProtocols(ClientFrame.ALPN)
                .build();
    }
}
