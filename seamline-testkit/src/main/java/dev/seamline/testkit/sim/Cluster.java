package dev.seamline.testkit.sim;

import dev.seamline.api.Game;
import dev.seamline.core.config.Limits;
import dev.seamline.core.model.Address;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.testkit.check.History;
import dev.seamline.testkit.check.LiveCheck;
import dev.seamline.testkit.check.Violation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** The parts of one simulated run, wired together. Everything in it follows from the seed. */
public final class Cluster {
    private final Scheduler scheduler = new Scheduler();
    private final Trace trace = new Trace(scheduler);
    private final SimObserver observer;
    private final List<SimServer> servers = new ArrayList<>();
    private final List<Game> builds = new ArrayList<>();
    private final SimHandlers handlers = new SimHandlers(this);
    private final SplittableRandom random;
    private final Limits limits;
    private final History history;
    private final SimNetwork network;
    private final SimStore store;
    private final LiveCheck liveCheck;
    private final SimBackend backend;
    private Weather weather = Weather.CLEAR;

    @ApiStatus.Internal
    public Cluster(long seed, Limits limits, Consumer<Violation> violations) {
        random = new SplittableRandom(seed);
        this.limits = limits;
        history = new History(violations);
        network = new SimNetwork(this, random.split());
        store = new SimStore(this, random.split());
        liveCheck = new LiveCheck(limits, violations);
        observer = new SimObserver(trace, liveCheck, history);
        backend = new SimBackend(this, random.split());
    }

    @ApiStatus.Internal
    public static Rulebook rulesOf(Game game) {
        return new Rulebook(game, "simulated");
    }

    /** Tells a build from the others of this run. */
    String codeOf(Game build) {
        if (!builds.contains(build)) {
            builds.add(build);
        }
        return "build " + builds.indexOf(build);
    }

    /** Adds a machine. It is down until it is started. */
    public SimServer addServer(Game game, int nodes) {
        SimServer server = new SimServer(this, servers.size() + 1, nodes, game);
        servers.add(server);
        return server;
    }

    public List<SimServer> servers() {
        return Collections.unmodifiableList(servers);
    }

    /** The nodes of all the servers that are up. */
    @ApiStatus.Internal
    public List<SimNode> nodes() {
        return servers.stream().flatMap(server -> server.nodes().stream()).toList();
    }

    /** The running node with this ID. */
    @ApiStatus.Internal
    public Optional<SimNode> node(@Nullable Address id) {
        return nodes().stream()
                .filter(each -> each.node() != null && each.node().id().equals(id))
                .findFirst();
    }

    public Weather weather() {
        return weather;
    }

    public void weather(Weather next) {
        trace.note(next.toString());
        weather = next;
    }

    /** Clears the weather, and ends every partition, outage, hold and fault of a handler. What has crashed stays down. */
    public void heal() {
        weather(Weather.CLEAR);
        network.heal();
        store.heal();
        handlers.heal();
    }

    /** A seed for a part that needs randomness of its own. */
    @ApiStatus.Internal
    public long nextSeed() {
        return random.nextLong();
    }

    @ApiStatus.Internal
    public Scheduler scheduler() {
        return scheduler;
    }

    @ApiStatus.Internal
    public Trace trace() {
        return trace;
    }

    @ApiStatus.Internal
    public SimObserver observer() {
        return observer;
    }

    @ApiStatus.Internal
    public Limits limits() {
        return limits;
    }

    @ApiStatus.Internal
    public History history() {
        return history;
    }

    public SimNetwork network() {
        return network;
    }

    public SimStore store() {
        return store;
    }

    public SimHandlers handlers() {
        return handlers;
    }

    public SimBackend backend() {
        return backend;
    }

    @ApiStatus.Internal
    public LiveCheck liveCheck() {
        return liveCheck;
    }
}
