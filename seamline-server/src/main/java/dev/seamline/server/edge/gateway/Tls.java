package dev.seamline.server.edge.gateway;

import io.netty.handler.codec.quic.QuicSslContext;
import io.netty.handler.ssl.SslContext;
import org.jspecify.annotations.Nullable;

/**
 * The encryption of the clients' port.
 *
 * @param quic null if the port takes no QUIC
 */
public record Tls(SslContext tcp, @Nullable QuicSslContext quic) {}
