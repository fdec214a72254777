package dev.seamline.server;

import dev.seamline.api.Game;
import dev.seamline.core.config.Limit;
import dev.seamline.core.port.Observer;
import dev.seamline.server.base.config.SettingException;
import dev.seamline.server.edge.console.LocalToken;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** Describes a server. The settings are explained in docs/configuration.md. It is not thread-safe. */
public final class ServerBuilder {
    /** The store of a server that was given none. */
    public static final String DEFAULT_DB = "jdbc:sqlite:.seamline/world.db";

    static final Site NO_SITE = request -> Optional.empty();

    final Game game;
    final Settings settings = new Settings();

    @Nullable
    Authenticator authenticator;

    @Nullable
    CompositeMeterRegistry meters;

    Observer observer = new Observer() {};
    Site site = NO_SITE;

    final ApiSecrets secrets = new ApiSecrets();

    ServerBuilder(Game game) {
        this.game = game;
    }

    /** The store: {@code jdbc:sqlite:FILE}, or {@code jdbc:postgresql://...} for a cluster. */
    public ServerBuilder db(String url) {
        settings.db = url;
        return this;
    }

    /** Where to listen. The default is loopback. */
    public ServerBuilder host(String host) {
        settings.host = host;
        return this;
    }

    /** The port for HTTP and WebSocket, or 0 for a free one. */
    public ServerBuilder port(int port) {
        settings.port = port;
        return this;
    }

    /** Turns on TLS, with a certificate chain and its private key in PEM files. */
    public ServerBuilder tls(Path certificate, Path key) {
        settings.tlsCert = certificate.toString();
        settings.tlsKey = key.toString();
        return this;
    }

    /** Also takes QUIC, on the UDP port of the same number. It needs {@link #tls}. */
    public ServerBuilder quic(boolean quic) {
        settings.quic = quic;
        return this;
    }

    /** The threads that own entities. */
    public ServerBuilder nodes(int nodes) {
        settings.nodes = nodes;
        return this;
    }

    /** The threads that serve sockets. */
    public ServerBuilder gateways(int gateways) {
        settings.gateways = gateways;
        return this;
    }

    /** Lets {@link Guests} in from anywhere. Without this or an authenticator, only this machine's are. */
    public ServerBuilder guests(boolean guests) {
        settings.guests = guests;
        return this;
    }

    /** Checks tokens, in place of guest login. */
    public ServerBuilder authenticator(Authenticator authenticator) {
        this.authenticator = authenticator;
        return this;
    }

    /** Serves the game's own pages on the port of its WebSocket. */
    public ServerBuilder site(Site site) {
        this.site = site;
        return this;
    }

    /** Gives every event of the outbox to a broker. The store knows it by this name. */
    public ServerBuilder broker(String name, Broker broker) {
        settings.outbox.brokers.put(name, broker);
        return this;
    }

    /** Answers the game's calls of a service. */
    public ServerBuilder service(String name, Service service) {
        settings.outbox.services.put(name, service);
        return this;
    }

    /** Opens the HTTP API to callers with this secret. It has no flag, since other users of a machine can read those. */
    public ServerBuilder apiToken(String token) {
        secrets.apiToken = token;
        return this;
    }

    /** The same for the calls that only read. */
    public ServerBuilder apiReadToken(String token) {
        secrets.apiReadToken = token;
        return this;
    }

    /**
     * Opens the console of a server on loopback with no login and no API token, with a random secret that is kept in this file.
     * {@link Server#consoleUri} carries it. {@link #run} does this by itself.
     */
    public ServerBuilder consoleTokenFile(Path file) {
        secrets.consoleTokenFile = file;
        return this;
    }

    /** Changes one of the core's limits. */
    public ServerBuilder limit(Limit limit, int value) {
        settings.limits = settings.limits.with(limit, value);
        return this;
    }

    /**
     * Shares a registry with the studio, for one server at a time. Its meters are exported at {@code /metrics}, and the
     * registries that were added to it get the server's.
     */
    public ServerBuilder meters(CompositeMeterRegistry registry) {
        meters = registry;
        return this;
    }

    /** Hears what the nodes do, on their threads, beside the log. */
    @ApiStatus.Internal
    public ServerBuilder observer(Observer observer) {
        this.observer = observer;
        return this;
    }

    /**
     * Sets anything that has a flag, as in {@code flags("--max-connections", "500")}.
     *
     * @throws StartException if a flag or its value is wrong
     */
    public ServerBuilder flags(String... flags) {
        new Configuration(this, Map.of()).read(flags);
        return this;
    }

    /**
     * Takes in flags, the environment and a file of settings, as {@link #run} does.
     *
     * @throws StartException if one of them is wrong
     */
    public ServerBuilder configure(String... flags) {
        new Configuration(this, System.getenv()).read(flags);
        return this;
    }

    /** What has been described so far, for tools that work beside the server. */
    @ApiStatus.Internal
    public Setup setup() {
        return Setup.of(game, settings);
    }

    /**
     * Starts the server, and returns once it takes clients. It reads neither the environment nor a file.
     *
     * @throws StartException if it cannot
     */
    public Server start() {
        try {
            return new Server(this);
        } catch (SettingException e) {
            throw StartException.usage(String.valueOf(e.getMessage()));
        }
    }

    /**
     * Runs the server as the whole program, and ends the JVM: with status 0 after a signal and the drain that follows,
     * 1 after a failure, 2 for wrong usage, and 3 if the database has lost commits. Flags, the environment and a file
     * override this builder's values.
     */
    public void run(String... args) {
        if (secrets.consoleTokenFile == null) {
            secrets.consoleTokenFile = LocalToken.FILE;
        }
        System.exit(Program.run(this, args));
    }
}
