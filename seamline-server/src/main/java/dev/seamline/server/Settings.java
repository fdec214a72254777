package dev.seamline.server;

import dev.seamline.api.EntityId.Names;
import dev.seamline.core.config.Limits;
import dev.seamline.store.sql.PostgresUrl;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Every setting that is text or a number, with its flag and its default. */
final class Settings {
    private static final int MAX_THREADS = 256;
    private static final int MAX_PORT = 65_535;

    @Option(
            names = "--db",
            paramLabel = "URL",
            description = "jdbc:sqlite:FILE or postgres://USER:PASSWORD@HOST/DATABASE.")
    String db = ServerBuilder.DEFAULT_DB;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "Where to listen. 0.0.0.0 is everywhere.")
    String host = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", description = "The port for HTTP and WebSocket. 0 takes a free one.")
    int port = 7777;

    @Option(
            names = "--probe-port",
            paramLabel = "N",
            description = "A port for /healthz and /readyz alone, which clients cannot crowd.")
    @Nullable
    Integer probePort;

    @Option(
            names = "--tls-cert",
            paramLabel = "FILE",
            description = "Turns on TLS: a certificate and its chain, in PEM.")
    @Nullable
    String tlsCert;

    @Option(names = "--tls-key", paramLabel = "FILE", description = "Its private key, if that is in another PEM file.")
    @Nullable
    String tlsKey;

    @Option(names = "--quic", description = "Also take QUIC, on the UDP port of the same number. It needs --tls-cert.")
    boolean quic;

    @Option(names = "--nodes", paramLabel = "N", description = "The threads that own entities.")
    int nodes = 2;

    @Option(names = "--gateways", paramLabel = "N", description = "The threads that serve sockets.")
    int gateways = Math.max(1, Runtime.getRuntime().availableProcessors() / 2);

    @Mixin
    LoginSettings jwt = new LoginSettings();

    @Option(names = "--guests", description = "Let anybody who reaches the port log in with any token.")
    boolean guests;

    @Option(
            names = "--origins",
            paramLabel = "ORIGIN",
            split = ",",
            description = "Other sites whose pages may connect, or *.")
    List<String> origins = List.of();

    @Mixin
    QuotaSettings quotas = new QuotaSettings();

    @Option(names = "--build", paramLabel = "NAME", description = "Names this build in match results.")
    String build = "dev";

    @Option(names = "--shrink-world", description = "Start even if this build's smaller world moves stored bodies.")
    boolean shrinkWorld;

    @Option(names = "--link-host", paramLabel = "ADDRESS", description = "Where to listen for other servers.")
    @Nullable
    String linkHost;

    @Option(names = "--link-port", paramLabel = "N", description = "The port for other servers. 0 takes a free one.")
    int linkPort;

    @Option(names = "--link-address", paramLabel = "HOST[:PORT]", description = "What other servers dial.")
    @Nullable
    String linkAddress;

    @Option(
            names = "--public-url",
            paramLabel = "URL",
            description = "Where a draining server sends clients to reach this one.")
    String publicUrl = "";

    @Mixin
    OutboxSettings outbox = new OutboxSettings();

    @Mixin
    LogSettings log = new LogSettings();

    Limits limits = Limits.DEFAULTS;

    void check() {
        within("--port", port, 0, MAX_PORT);
        if (probePort != null) {
            within("--probe-port", probePort, 0, MAX_PORT);
        }
        within("--link-port", linkPort, 0, MAX_PORT);
        if (!publicUrl.isEmpty()
                && !authority("--public-url", publicUrl, "ws://HOST:PORT or wss://HOST")
                        .getScheme()
                        .matches("wss?")) {
            throw StartException.usage("--public-url is no WebSocket address, so start it with ws:// or wss://.");
        }
        if (linkAddress != null) {
            publishedLink(InetAddress.getLoopbackAddress(), linkPort);
        }
        within("--nodes", nodes, 1, MAX_THREADS);
        within("--gateways", gateways, 1, MAX_THREADS);

        try {
            Names.check("--build", build);
        } catch (IllegalArgumentException e) {
            throw StartException.usage(String.valueOf(e.getMessage()));
        }
        for (String origin : origins) {
            if (!origin.matches("\\*|null|[a-zA-Z][\\w+.-]*://[^/\\s*]+")) {
                throw StartException.usage("--origins has '" + origin
                        + "', so write it as https://HOST or https://HOST:PORT, with no path.");
            }
        }
    }

    boolean isCluster() {
        return PostgresUrl.isPostgres(db);
    }

    /** What the other servers are to dial, once links are taken at this address. */
    InetSocketAddress publishedLink(InetAddress bound, int boundPort) {
        if (linkAddress != null) {
            URI given = authority("--link-address", "tcp://" + linkAddress, "HOST or HOST:PORT");
            return InetSocketAddress.createUnresolved(
                    given.getHost(), given.getPort() < 0 ? boundPort : given.getPort());
        }
        try {
            return InetSocketAddress.createUnresolved(
                    (bound.isAnyLocalAddress() ? InetAddress.getLocalHost() : bound).getHostAddress(), boundPort);
        } catch (UnknownHostException e) {
            throw StartException.usage(
                    "This machine's name has no address, so say what other servers dial with --link-address.");
        }
    }

    static URI authority(String flag, String text, String form) {
        try {
            URI uri = new URI(text);
            if (uri.getScheme() != null && uri.getHost() != null && uri.getPort() <= MAX_PORT) {
                return uri;
            }
        } catch (URISyntaxException e) {
            // The same cure as for any other wrong address.
        }
        throw StartException.usage(flag + " is not an address, so write it as " + form + ".");
    }

    static InetAddress address(String flag, String host) {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw StartException.usage(
                    flag + " is '" + host + "', which is not known, so give an address of this machine.");
        }
    }

    static int positive(String flag, int value) {
        within(flag, value, 1, Integer.MAX_VALUE);
        return value;
    }

    static void within(String flag, int value, int least, int most) {
        if (value < least || value > most) {
            throw StartException.usage(flag + " is " + value + ", so make it " + least
                    + (most == Integer.MAX_VALUE ? " or more." : " to " + most + "."));
        }
    }
}
