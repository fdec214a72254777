package dev.seamline.server;

import dev.seamline.api.EntityId;
import dev.seamline.api.InvalidContentException;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.core.port.Branch;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.JoinRequest;
import dev.seamline.core.store.StoreException;
import dev.seamline.server.base.bus.MailboxRegistry;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.base.net.EventLoops;
import dev.seamline.server.edge.console.ClusterView;
import dev.seamline.server.edge.console.RecentHandoffs;
import dev.seamline.server.edge.console.StorePoller;
import dev.seamline.server.edge.console.StoreView;
import dev.seamline.server.edge.gateway.GatewayRules;
import dev.seamline.server.edge.gateway.Gateways;
import dev.seamline.server.edge.http.ApiTokens;
import dev.seamline.server.edge.http.HttpApi;
import dev.seamline.server.job.outbox.Outbox;
import dev.seamline.server.job.outbox.OutboxRules;
import dev.seamline.server.job.outbox.RetentionJob;
import dev.seamline.server.log.LogFlush;
import dev.seamline.server.node.BuildFingerprint;
import dev.seamline.server.node.LoggingObserver;
import dev.seamline.server.node.NodeServices;
import dev.seamline.server.node.NodeStatus;
import dev.seamline.server.node.Nodes;
import dev.seamline.server.peer.Identity;
import dev.seamline.store.JdbcStore;
import io.netty.util.NetUtil;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running server: its nodes, its gateways and its store. Any thread may call it. */
public final class Server implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Server.class);

    /** The time for the last commit, after the handoffs of a drain have had theirs. */
    private static final int LAST_COMMIT_MS = 5_000;

    private final Limits limits;
    final Metrics metrics;
    private final Gateways gateways;
    private final Nodes nodes;
    private final @Nullable ClusterPeers cluster;
    private final URI uri;
    final int probePort;
    private final String localToken;
    private final RecentHandoffs handoffs = new RecentHandoffs();
    private final Deque<Runnable> closers = new ArrayDeque<>();
    private final CompletableFuture<Void> stopped = new CompletableFuture<>();
    private final AtomicReference<@Nullable String> failure = new AtomicReference<>();
    private volatile boolean closing;

    Server(ServerBuilder builder) {
        Settings settings = builder.settings;
        settings.check();
        settings.log.apply();
        InetAddress host = Settings.address("--host", settings.host);
        GatewayRules rules = LoginRules.rulesOf(builder, host);
        localToken = builder.secrets.localToken(rules.localOnly());
        ApiTokens tokens = builder.secrets.tokens(host.isLoopbackAddress(), localToken);
        long id = new SecureRandom().nextLong() >>> 1;
        limits = settings.limits;
        OutboxRules outboxRules = settings.outbox.rules(limits);
        MailboxRegistry mailboxes = new MailboxRegistry();
        // Making a key takes as long as opening the store.
        CompletableFuture<Identity> identity =
                settings.isCluster() ? CompletableFuture.supplyAsync(Identity::new) : null;
        try {
            metrics = new Metrics(builder.meters);
            closers.push(metrics::close);
            Rulebook rulebook = new Rulebook(builder.game, settings.build);
            BuildAdmission admission = new BuildAdmission(rulebook, settings);
            JdbcStore store = JdbcStore.open(settings.db, id, admission::tryOnOldStore);
            closers.push(store::close);
            closers.push(() -> LastLossCheck.of(store).ifPresent(failure::set));
            LoggingObserver observer = new LoggingObserver(builder.observer, handoffs::add, metrics);
            EventLoops loops = new EventLoops("seamline-gateway", settings.gateways);
            closers.push(loops::close);

            NodeServices services = new NodeServices(
                    store,
                    rulebook,
                    limits,
                    observer,
                    mailboxes,
                    metrics,
                    settings.log.slowHandlerMs,
                    settings.log.followed(),
                    new LongAdder());
            nodes = new Nodes(services, settings.nodes, this::fail);
            HttpApi api = new HttpApi(
                    tokens,
                    store,
                    this::order,
                    limits.walletAssets(rulebook.kindNamed(EntityId.PLAYER)),
                    rulebook.content(),
                    metrics);
            closers.push(api::close);
            gateways = new Gateways(id, rules, loops, mailboxes, nodes, api, metrics.refusals());
            closers.push(gateways::close);
            InetSocketAddress bound = gateways.listen(new InetSocketAddress(host, settings.port));
            probePort = settings.probePort == null
                    ? 0
                    : gateways.listenForProbes(new InetSocketAddress(host, settings.probePort));
            uri = URI.create((rules.tls() == null ? "ws://" : "wss://")
                    + NetUtil.toSocketAddressString(
                            (host.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : host).getHostAddress(),
                            bound.getPort())
                    + "/ws");
            cluster = identity == null
                    ? null
                    : new ClusterPeers(builder, identity.join(), uri, mailboxes, nodes, gateways, id);
            if (cluster != null) {
                closers.push(cluster::close);
            }
            closers.push(nodes::close);
            Outbox outbox = new Outbox(store, outboxRules, gateways::order, services.storedRows()::sum, metrics);
            closers.push(outbox::close);
            String address = cluster == null ? "" : cluster.address();
            String code = BuildFingerprint.of(rulebook, settings.build);
            // Last, so that a start which fails for another reason leaves no shapes behind.
            admission.admit(store);
            nodes.start(
                    new JoinRequest(builder.game.name(), id, address, rulebook.ruleVersion(), settings.build, code),
                    first -> {
                        if (cluster != null) {
                            cluster.enter(store, first);
                        }
                        admission.entered(store);
                        outbox.announce();
                    });
            outbox.start();
            export(builder, rulebook);
            openConsole(id, builder, services, store, api, rules.localOnly());
            closers.push(RetentionJob.start(store, settings.outbox.keepEvents, settings.outbox.keepReplays)::close);
        } catch (StoreException | UncheckedIOException | InvalidContentException e) {
            release();
            throw StartException.failure(String.valueOf(e.getMessage()), e);
        } catch (RuntimeException e) {
            release();
            throw e;
        }
    }

    private void openConsole(
            long id, ServerBuilder builder, NodeServices services, JdbcStore store, HttpApi api, boolean development) {
        StorePoller poller = new StorePoller(store);
        closers.push(poller::close);
        ClusterView view = new ClusterView(
                id,
                () -> new ClusterView.Health(port(), isReady(), counts(), nodes()),
                this::close,
                services,
                handoffs,
                poller.survey());
        closers.push(view::close);
        api.serveConsole(view, new StoreView(builder.game, services, store, builder.settings.db, poller), development);
    }

    private void export(ServerBuilder builder, Rulebook rules) {
        int maxConnections = builder.settings.quotas.connections;
        metrics.watch(builder.game, builder.settings.db);
        metrics.gauge("seamline.connections", "The clients that have logged in", gateways::clients);
        metrics.gauge("seamline.connections.limit", "--max-connections", () -> maxConnections);
        metrics.gauge(
                "seamline.content.version",
                "The version of the content that it has read",
                () -> rules.content().progress().content().version());
        metrics.gauge("seamline.peers", "The other servers that it has links with", () -> counts().peers());
    }

    /** Where a client on this machine connects. */
    public URI uri() {
        return uri;
    }

    /** Where a browser on this machine opens the console. It holds the console's own secret if there is one, so never log it. */
    public URI consoleUri() {
        return URI.create(uri.getScheme().replace("ws", "http") + "://" + uri.getRawAuthority() + "/console/"
                + (localToken.isEmpty() ? "" : "#token=" + localToken));
    }

    public int port() {
        return uri.getPort();
    }

    /** Whether it takes clients and its commits go through, as {@code /readyz} says. */
    public boolean isReady() {
        return gateways.isReady();
    }

    /**
     * Takes an order to its entity's owner, on whichever server that is. The future always completes, with {@link
     * Reply#UNKNOWN} if no answer came in time or this server is stopping. What follows it must not block.
     */
    public CompletableFuture<Reply> order(Order order) {
        return gateways.order(order);
    }

    /** The nodes that run now. */
    @ApiStatus.Internal
    public List<NodeStatus> nodes() {
        return nodes.statuses();
    }

    /**
     * For demos and tests: stops a node without a word, as a crash would. Its peers take over once its lease has run
     * out, and a new node joins after the downtime. Returns whether such a node was running.
     */
    public boolean crashNode(long id, Duration downtime) {
        return nodes.crash(id, downtime.toMillis());
    }

    public Counts counts() {
        return new Counts(
                gateways.clients(),
                nodes().stream().mapToInt(NodeStatus::entities).sum(),
                cluster == null ? 0 : cluster.peers(),
                count(Branch.HANDOFF_CUT_OVER),
                count(Branch.MATCH_SETTLED),
                count(Branch.NODE_EVICTED),
                gateways.heldInputs());
    }

    /** How often this server's nodes have taken a branch. */
    @ApiStatus.Internal
    public long count(Branch branch) {
        return metrics.branches().count(branch);
    }

    /** Completes once the server has stopped. It fails, with the reason, if the server had to stop. */
    public CompletableFuture<Void> stopped() {
        return stopped.copy();
    }

    /** Drains the server, and returns once it has stopped. */
    @Override
    public synchronized void close() {
        if (closing) {
            return;
        }
        closing = true;
        try {
            if (nodes.canDrain()) {
                drain();
            }
            release();
        } finally {
            LogFlush.await();
            String reason = failure.get();
            if (reason == null) {
                stopped.complete(null);
            } else {
                stopped.completeExceptionally(new IllegalStateException(reason));
            }
        }
    }

    private void drain() {
        LOG.info("Draining.");
        gateways.refuseNewClients(cluster == null ? local -> Optional.empty() : cluster::destination);
        // Clients go first, because their gateways here need these nodes to find a route.
        if (cluster != null && cluster.leave()) {
            gateways.sendClientsAway();
        }
        if (!nodes.drain((long) limits.get(Limit.DRAIN_MS) + LAST_COMMIT_MS)) {
            LOG.warn("The drain ran out of time. What is left will be recovered from the store.");
        }
    }

    private void fail(String reason) {
        failure.compareAndSet(null, reason);
        if (!closing) {
            new Thread(this::close, "seamline-stop").start();
        }
    }

    private void release() {
        while (!closers.isEmpty()) {
            closers.pop().run();
        }
    }
}
