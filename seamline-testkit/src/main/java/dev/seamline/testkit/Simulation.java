package dev.seamline.testkit;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.client.ClientListener;
import dev.seamline.client.bot.Bot;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.core.port.Branch;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.testkit.check.FinalCheck;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.UnresolvedWork;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimBackend;
import dev.seamline.testkit.sim.SimHandlers;
import dev.seamline.testkit.sim.SimNetwork;
import dev.seamline.testkit.sim.SimNode;
import dev.seamline.testkit.sim.SimObserver;
import dev.seamline.testkit.sim.SimServer;
import dev.seamline.testkit.sim.SimStore;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * A whole cluster on the calling thread: real nodes, gateways and clients, in virtual time. Time passes only inside the
 * methods that say so. The same seed and the same calls give the same run.
 *
 * <p>Seamline's promises and the test's own invariants are checked as time passes, and again by {@link #verify}. The
 * first that breaks ends the run with a {@link SimulationFailure}.
 */
public final class Simulation {
    /** How long anything may take to come about, in virtual time. */
    static final long PATIENCE_MS = 120_000;

    private static final int DEFAULT_SERVERS = 3;
    private static final int INVARIANT_MS = 50;
    private static final int SETTLE_STEP_MS = 250;

    private final long seed;
    private final RandomGenerator random;
    private final List<TestClient> clients = new ArrayList<>();
    private Limits limits = Limits.DEFAULTS;
    private @Nullable Cluster cluster;
    private @Nullable Storm storm;
    private @Nullable Violation violation;
    private int bots;
    private boolean settling;
    private Predicate<SimObserver.Failure> expected = failure -> false;
    private Predicate<FailedTimer> expectedTimers = timer -> false;

    public Simulation(long seed) {
        this.seed = seed;
        random = new SplittableRandom(~seed);
    }

    /** The seed that this run follows from. */
    public long seed() {
        return seed;
    }

    /** Changes a limit. Call it before the start. */
    public Simulation limit(Limit limit, int value) {
        if (cluster != null) {
            throw new IllegalStateException("The cluster has started. Set its limits before the start.");
        }
        limits = limits.with(limit, value);
        return this;
    }

    /** Starts three servers with one node each, and lets time pass until they have shared the world. */
    public Simulation start(Game game) {
        return start(game, DEFAULT_SERVERS, 1);
    }

    /** Starts servers, and lets time pass until they have shared the world. */
    public Simulation start(Game game, int servers, int nodesPerServer) {
        for (int i = 0; i < servers; i++) {
            cluster().addServer(game, nodesPerServer).start();
        }
        skipMs(2L * limits.get(Limit.SURVEY_MS));
        return this;
    }

    /** Starts a client, and lets time pass until it has its player's status. It may use any server. */
    public TestClient connect(String player) {
        return awaitStatus(client(player, new ClientListener() {}).start());
    }

    /** As {@link #connect(String)}, through one server for as long as that is up. */
    public TestClient connect(String player, SimServer through) {
        return awaitStatus(
                client(player, new ClientListener() {}).through(through).start());
    }

    private TestClient awaitStatus(TestClient client) {
        await(client + " logs in", client::hasStatus);
        return client;
    }

    /** Makes a client that has not started yet, with a listener of the test's own. */
    public TestClient client(String player, ClientListener listener) {
        TestClient client = new TestClient(this, player, listener);
        clients.add(client);
        return client;
    }

    /**
     * Starts clients named {@code bot-1} and so on, and lets time pass until they have logged in. A new bot plays each
     * whenever time passes, except in {@link #settle}. One that throws fails the test, as a handler does.
     */
    public List<TestClient> bots(int count, Supplier<? extends Bot> newBot) {
        List<TestClient> started = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            Bot bot = newBot.get();
            TestClient client = client("bot-" + ++bots, bot).start();
            new SimControls(cluster(), client).play(bot, () -> settling);
            started.add(client);
        }
        started.forEach(this::awaitStatus);
        return started;
    }

    /** Lets time pass. */
    public void skip(Duration time) {
        skipMs(time.toMillis());
    }

    private void skipMs(long forMs) {
        run(forMs, () -> false);
    }

    /** Lets time pass until the very step after which the condition holds. Fails after two virtual minutes. */
    public void await(String what, BooleanSupplier condition) {
        if (!run(PATIENCE_MS, condition)) {
            throw fail(new Violation(Promise.GAME, null, "two minutes passed in waiting until " + what), null);
        }
    }

    private boolean run(long forMs, BooleanSupplier until) {
        boolean reached;
        try {
            reached = cluster().scheduler().run(forMs, () -> violation != null || until.getAsBoolean());
        } catch (RuntimeException e) {
            throw stoppedBy(e);
        }
        for (SimObserver.Failure failure : cluster().observer().takeFailures()) {
            if (!expected.test(failure)) {
                Violation broken = failure.limit() == null
                        ? new Violation(
                                Promise.GAME, failure.entity(), failure.what() + " failed with " + failure.cause())
                        : new Violation(
                                Promise.P10,
                                failure.entity(),
                                failure.what() + " met the limit "
                                        + failure.cause().getMessage());
                throw fail(broken, failure.cause());
            }
        }
        throwIfBroken();
        return reached;
    }

    /** Adds a condition that must hold from now on. It is tested every 50 virtual milliseconds. */
    public void invariant(String name, BooleanSupplier holds) {
        cluster().scheduler().every(INVARIANT_MS, () -> {
            if (!holds.getAsBoolean()) {
                report(new Violation(Promise.GAME, null, "it is no longer true that " + name));
            }
            return true;
        });
    }

    /** Names the exceptions that handlers are meant to throw, and the limits that work is meant to meet. Any other fails the test. */
    public void expectFailures(Predicate<SimObserver.Failure> which) {
        expected = which;
    }

    /** Names the failed timers that may still be kept at the end. Any other fails {@link #verify}, if it goes on failing for two minutes. */
    public void expectFailedTimers(Predicate<FailedTimer> which) {
        expectedTimers = which;
    }

    /** From now on, until {@link #settle}, faults of every kind strike at random. */
    public void storm() {
        if (storm == null) {
            storm = new Storm(cluster(), clients);
        }
    }

    /** Ends all faults, and lets time pass until everything has resolved. If no server is up, one starts. */
    public void settle() {
        settle(List::of);
    }

    /** As {@link #settle()}, and also until the game lists nothing of its own as unresolved. */
    @ApiStatus.Internal
    public void settle(Supplier<List<Violation>> unresolvedInGame) {
        if (storm != null) {
            storm.stop();
            storm = null;
        }
        cluster().heal();
        clients.forEach(TestClient::expectStoredStatus);
        long sinceMs = Math.max(store().nowMs(), newestMessageMs());
        List<Violation> unresolved;
        long waitedMs = 0;
        settling = true;
        do {
            // Servers that are down stay down, as long as one is left.
            if (cluster().servers().stream().noneMatch(SimServer::isUp)) {
                server(1).start();
            }
            skipMs(SETTLE_STEP_MS);
            waitedMs += SETTLE_STEP_MS;
            unresolved = unresolved(sinceMs);
            unresolved = unresolved.isEmpty() ? unresolvedInGame.get() : unresolved;
        } while (!unresolved.isEmpty() && waitedMs < PATIENCE_MS);
        settling = false;
        unresolved.forEach(this::report);
        throwIfBroken();
    }

    /** A node whose clock is ahead dates its messages later than the store would, and they must be waited for too. */
    private long newestMessageMs() {
        return store().rows().messages().stream()
                .filter(message -> message.kind() != Message.Kind.REWARD || message.body() == null)
                .mapToLong(Message::wakeAtMs)
                .max()
                .orElse(Long.MIN_VALUE);
    }

    private List<Violation> unresolved(long sinceMs) {
        List<Violation> open = new ArrayList<>();
        clients.forEach(client -> client.unresolved().ifPresent(open::add));
        backend()
                .unanswered()
                .forEach(order -> open.add(new Violation(Promise.P8, order.entity(), order + " has no answer")));
        return open.isEmpty() ? UnresolvedWork.in(store().rows(), sinceMs, this::runs) : open;
    }

    private boolean runs(EntityRow row) {
        return cluster()
                .node(row.owner())
                .map(SimNode::node)
                .filter(node -> store().rows().alive(node.id()) && node.holds(row.id()))
                .isPresent();
    }

    /** Settles, and then holds all that clients were told against the store. {@link SimulatedTest} calls it for you. */
    public void verify() {
        settle(() -> stored().failedTimers().stream()
                .filter(expectedTimers.negate())
                .map(timer -> new Violation(Promise.P10, timer.entity(), timer.described()))
                .toList());
        FinalCheck.judge(cluster().store().rows(), cluster().history(), this::report);
        throwIfBroken();
    }

    /** Randomness for the test's own choices, which follows from the seed too. */
    public RandomGenerator random() {
        return random;
    }

    /** What the store holds now. */
    public StoredWorld stored() {
        return new StoredWorld(cluster().store().rows());
    }

    /** One of the servers, from 1. */
    public SimServer server(int number) {
        return cluster().servers().get(number - 1);
    }

    /** The server whose node the store names as an entity's owner. */
    public SimServer ownerOf(EntityId entity) {
        return cluster()
                .node(stored().row(entity).owner())
                .orElseThrow(() -> new IllegalStateException("No running node owns " + entity + " now."))
                .server();
    }

    /** The network, for partitions and held packets. */
    public SimNetwork network() {
        return cluster().network();
    }

    /** The store, for outages and held commits. */
    public SimStore store() {
        return cluster().store();
    }

    /** The game's handlers, for making them slow, stuck or deadly. */
    public SimHandlers handlers() {
        return cluster().handlers();
    }

    /** The studio's own services: for orders that must not wait, and for answering the game's calls. */
    public SimBackend backend() {
        return cluster().backend();
    }

    /** Gives an order, as the HTTP API would, and lets time pass until it is answered. */
    public Reply order(Order order) {
        CompletableFuture<Reply> reply = backend().send(order);
        await(order + " is answered", reply::isDone);
        return reply.join();
    }

    /**
     * Publishes content with the first server's build, and lets time pass until every live node runs it. {@link
     * SimServer#publishContent} does not wait.
     *
     * @param changed the text of files by name. The others stay as they are in the current version
     * @return the number of the version
     * @throws dev.seamline.api.InvalidContentException if it is refused
     */
    public long publishContent(Map<String, String> changed) {
        long version = server(1).publishContent(changed);
        await(
                "every node runs version " + version + " of the content",
                () -> store().rows().runsContent(version));
        return version;
    }

    /** How often the nodes have taken a branch. */
    @ApiStatus.Internal
    public long count(Branch branch) {
        return cluster().observer().count(branch);
    }

    /** All the simulated parts, for what the other methods do not offer. */
    public Cluster cluster() {
        if (cluster == null) {
            cluster = new Cluster(seed, limits, this::report);
        }
        return cluster;
    }

    /** Fails the run when time next passes, unless something else has failed it first. */
    @ApiStatus.Internal
    public void report(Violation broken) {
        if (violation == null) {
            violation = broken;
        }
    }

    private void throwIfBroken() {
        if (violation != null) {
            throw fail(violation, null);
        }
    }

    /** The failure of a run in which something has thrown, such as a check that met a row which it cannot read. */
    @ApiStatus.Internal
    public SimulationFailure stoppedBy(RuntimeException e) {
        return fail(new Violation(Promise.NO_CRASH, null, "the run stopped with " + e), e);
    }

    private SimulationFailure fail(Violation broken, @Nullable Throwable cause) {
        return new SimulationFailure(seed, broken, cluster().trace().story(broken.entity()), cause);
    }
}
