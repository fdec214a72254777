package dev.seamline.server.edge.gateway;

import dev.seamline.core.config.Limits;
import dev.seamline.server.edge.web.PageSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Who may connect, and how much they may send.
 *
 * @param login the player that a token belongs to; it may block
 * @param localOnly whether only clients on this machine may log in
 * @param origins the other sites whose pages may connect
 * @param tls null for a port without encryption
 */
public record GatewayRules(
        Function<String, Optional<String>> login,
        boolean localOnly,
        List<String> origins,
        PageSource site,
        Quotas quotas,
        Limits limits,
        @Nullable Tls tls) {}
