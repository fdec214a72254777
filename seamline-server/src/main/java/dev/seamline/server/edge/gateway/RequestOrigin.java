package dev.seamline.server.edge.gateway;

import io.netty.channel.Channel;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpHeaders;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** What the headers of a request say about where it comes from. */
final class RequestOrigin {
    private static final List<String> PROXY_HEADERS = List.of("forwarded", "x-forwarded-for", "x-real-ip", "via");
    private static final Predicate<String> LOOPBACK = Pattern.compile(
                    "(?i)(localhost|127(\\.\\d+){3}|\\[(::1|0:0:0:0:0:0:0:1)])(:\\d+)?")
            .asMatchPredicate();

    private RequestOrigin() {}

    /** Whether it is from this machine: not through a proxy here, nor from a page whose name was pointed here. */
    static boolean isLocal(InetSocketAddress peer, HttpHeaders headers) {
        return peer.getAddress().isLoopbackAddress()
                && LOOPBACK.test(headers.get(HttpHeaderNames.HOST, ""))
                && PROXY_HEADERS.stream().noneMatch(headers::contains);
    }

    /** Only browsers name an origin. Any page could otherwise reach a server on its visitor's own network. */
    static boolean hasAllowedOrigin(HttpHeaders headers, boolean local, List<String> allowed) {
        String origin = headers.get(HttpHeaderNames.ORIGIN);
        if (origin == null || allowed.contains("*") || allowed.stream().anyMatch(origin::equalsIgnoreCase)) {
            return true;
        }
        return isFromOwnPage(headers) || (local && LOOPBACK.test(siteOf(origin)));
    }

    /** Whether it is local, and no page of another site made it. A browser names no origin in some of those. */
    static boolean isAtHome(Channel channel, HttpHeaders headers) {
        return isLocal((InetSocketAddress) channel.remoteAddress(), headers)
                && (!headers.contains(HttpHeaderNames.ORIGIN) || isFromOwnPage(headers))
                && headers.get("sec-fetch-site", "none").matches("none|same-origin");
    }

    static boolean isFromOwnPage(HttpHeaders headers) {
        String origin = headers.get(HttpHeaderNames.ORIGIN);
        return origin != null && siteOf(origin).equalsIgnoreCase(headers.get(HttpHeaderNames.HOST));
    }

    private static String siteOf(String origin) {
        return origin.replaceFirst("^https?://", "");
    }
}
