package dev.seamline.server.edge.web;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;

/** Makes answers for browsers. */
public final class Pages {
    /** For Seamline's own pages: no site may frame one, it reaches only this server, and it can make no markup of a text. */
    public static final String STRICT =
            "default-src 'self'; base-uri 'none'; form-action 'none'; object-src 'none'; frame-ancestors 'none'"
                    + "; require-trusted-types-for 'script'";

    /** For a game's pages, which may tighten it with a meta tag. */
    public static final String OPEN = "frame-ancestors *";

    private Pages() {}

    public static PageSource.Page of(int status, String type, String policy, byte[] body) {
        return new PageSource.Page(
                status,
                Map.of(
                        "content-type",
                        type,
                        "cache-control",
                        "no-cache",
                        "x-content-type-options",
                        "nosniff",
                        "content-security-policy",
                        policy,
                        // A game's page has the console's origin, and must not get hold of its window.
                        "cross-origin-opener-policy",
                        policy.equals(STRICT) ? "same-origin" : "unsafe-none"),
                ByteBuffer.wrap(body));
    }

    public static Optional<PageSource.Page> text(int status, String sentence) {
        return Optional.of(
                of(status, "text/plain; charset=utf-8", STRICT, (sentence + "\n").getBytes(StandardCharsets.UTF_8)));
    }
}
