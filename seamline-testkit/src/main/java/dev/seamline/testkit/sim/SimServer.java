package dev.seamline.testkit.sim;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Game;
import dev.seamline.api.content.ContentFiles;
import dev.seamline.core.config.Limit;
import dev.seamline.core.content.ContentLibrary;
import dev.seamline.core.content.ShippedContent;
import dev.seamline.core.feature.upgrade.BuildCheck;
import dev.seamline.core.model.GatewayId;
import dev.seamline.core.node.Node;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.ContentStore;
import dev.seamline.core.store.JoinRequest;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** One machine. While it is up, it runs a process with a gateway and some nodes. */
public final class SimServer {
    /** How long a supervisor takes to start a process that a handler has killed. */
    private static final int RESTART_MS = 1_000;

    private final Cluster cluster;
    private final int number;
    private final int nodeCount;
    private final SimClock clock;
    private final List<SimNode> nodes = new ArrayList<>();
    private Game build;
    private Rulebook rules;
    private @Nullable SimGateway gateway;
    private long process;
    private long contentAtMs = Long.MIN_VALUE;
    private int gateways;
    private boolean draining;
    private boolean mayMove;
    private String code = "";

    SimServer(Cluster cluster, int number, int nodeCount, Game build) {
        this.cluster = cluster;
        this.number = number;
        this.nodeCount = nodeCount;
        this.build = build;
        rules = Cluster.rulesOf(build);
        clock = new SimClock(cluster.scheduler(), cluster.nextSeed() >> 24);
    }

    public boolean isUp() {
        return gateway != null;
    }

    public boolean isDraining() {
        return draining;
    }

    @ApiStatus.Internal
    public List<SimNode> nodes() {
        return List.copyOf(nodes);
    }

    @ApiStatus.Internal
    public SimClock clock() {
        return clock;
    }

    /** Sets the build that it runs from its next start on. Each {@code Game} object is a build of its own. */
    public void install(Game build) {
        this.build = build;
    }

    /** Lets its next start move the bodies that its build's world has no room for, as {@code --shrink-world} does. */
    public void shrinkWorld() {
        mayMove = true;
    }

    /** Starts a new process, unless one runs. Throws, as a real server would, if its build would misread the store. */
    public void start() {
        if (!isUp()) {
            rules = Cluster.rulesOf(build);
            BuildCheck.admit(cluster.store().rows(), rules, /* rowsTried= */ false, mayMove, rows -> {});
            BuildCheck.recordWorld(cluster.store().rows(), rules);
            admitContent();
            mayMove = false;
            cluster.liveCheck().started(build);
            code = cluster.codeOf(build);
            cluster.trace().note(this + " starts");
            process = cluster.nextSeed();
            gateway = new SimGateway(cluster, this, new GatewayId(process, gateways++));
            for (int i = 0; i < nodeCount; i++) {
                addNode();
            }
        }
    }

    private void admitContent() {
        ContentLibrary library = rules.content();
        if (!library.specs().isEmpty()) {
            String warning = new ShippedContent(library, ContentFiles.shipped(library.specs()))
                    .admit(
                            cluster.store().rows(),
                            rules.serverBuild(),
                            cluster.limits().get(Limit.LEASE_MS));
            if (warning != null) {
                cluster.trace().note(this + " warns: " + warning);
            }
        }
    }

    /**
     * Publishes content with the build that is installed here, as its {@code content publish} command would. No time
     * passes, so no node has it yet.
     *
     * @param changed the text of files by name. The others stay as they are in the current version
     * @return the number of the version
     * @throws dev.seamline.api.InvalidContentException if it is refused
     */
    public long publishContent(Map<String, String> changed) {
        ContentStore stored = cluster.store().rows().content();
        ContentLibrary library = Cluster.rulesOf(build).content();
        Map<String, String> files = library.ownFiles(stored, stored.current());
        files.putAll(changed);
        long version = library.publish(stored, library.check(files), "").version();
        cluster.trace().note("version " + version + " of the content is published");
        return version;
    }

    /** Keeps its nodes from finding new content for a time, as if that took long to read. */
    public void delayContent(Duration time) {
        cluster.trace().note(this + " finds no new content for " + time.toMillis() + " ms");
        contentAtMs = cluster.scheduler().nowMs() + time.toMillis();
    }

    boolean isContentDelayed() {
        return cluster.scheduler().nowMs() < contentAtMs;
    }

    @ApiStatus.Internal
    public Rulebook rules() {
        return rules;
    }

    /** Kills the process. Its peers and its clients notice at once. */
    public void crash() {
        stop("crashes", true);
    }

    /** Cuts the power. Its peers must wait for its leases to run out, and its clients hear only silence. */
    public void vanish() {
        stop("loses power", false);
    }

    /** Ends its gateway and all its connections, and starts a new gateway. */
    public void crashGateway() {
        if (gateway != null) {
            cluster.trace().note("the gateway of " + this + " crashes");
            gateway.close(true);
            gateway = new SimGateway(cluster, this, new GatewayId(process, gateways++));
            announceNodes();
        }
    }

    /** Stops the process for a time, after which it goes on as if nothing had happened. */
    public void freeze(long forMs) {
        if (gateway != null) {
            cluster.trace().note(this + " freezes for " + forMs + " ms");
            gateway.freeze(forMs);
            nodes.forEach(node -> node.freeze(forMs));
        }
    }

    void die() {
        stop("is killed by a handler", true);
        cluster.scheduler().after(RESTART_MS, this::start);
    }

    /** Has the process hand off all that it owns, and exit. */
    public void drain() {
        if (isUp() && !draining) {
            cluster.trace().note(this + " drains");
            draining = true;
            nodes.forEach(node -> node.tell(Node::drain));
        }
    }

    private void stop(String how, boolean noticed) {
        if (gateway == null) {
            return;
        }
        cluster.trace().note(this + " " + how);
        gateway.close(noticed);
        gateway = null;
        draining = false;
        nodes.forEach(SimNode::close);
        nodes.clear();
        if (noticed) {
            long gone = process;
            cluster.store().rows().connected(gone, false);
            cluster.nodes().forEach(peer -> peer.tell(node -> node.serverGone(gone)));
        }
    }

    @Nullable
    SimGateway gateway() {
        return gateway;
    }

    private void addNode() {
        SimNode node = new SimNode(cluster, this, rules);
        nodes.add(node);
        node.join(new JoinRequest(rules.gameName(), process, toString(), "", "", code));
    }

    void joined(Node node) {
        if (draining) {
            node.drain();
        }
        announceNodes();
    }

    void ended(SimNode node) {
        if (!nodes.remove(node)) {
            return;
        }
        announceNodes();
        if (!draining) {
            addNode();
        } else if (nodes.isEmpty()) {
            stop("exits", true);
        }
    }

    private void announceNodes() {
        requireNonNull(gateway)
                .nodes(nodes.stream()
                        .map(SimNode::node)
                        .filter(Objects::nonNull)
                        .map(Node::id)
                        .toList());
    }

    @Override
    public String toString() {
        return "server " + number;
    }
}
