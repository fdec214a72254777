package dev.seamline.testkit;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.ContentSpec;
import dev.seamline.api.spec.Variants;
import dev.seamline.client.ActionResult;
import dev.seamline.client.ClientClosedException;
import dev.seamline.client.ClientListener;
import dev.seamline.client.ClientMachine;
import dev.seamline.client.ClientOptions;
import dev.seamline.client.GameEvent;
import dev.seamline.client.PendingAction;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.SavedSession;
import dev.seamline.client.WorldSnapshot;
import dev.seamline.core.content.ContentReader;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Payload;
import dev.seamline.protocol.Pose;
import dev.seamline.testkit.check.StoredRuntime;
import dev.seamline.testkit.check.UnresolvedWork;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.ClientProcess;
import dev.seamline.testkit.sim.SimServer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import java.util.random.RandomGenerator;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** One player's device in a {@link Simulation}. It runs the real client, which a test may cut off, crash and restart. */
public final class TestClient {
    private final Simulation simulation;
    private final ClientListener listener;
    private final RandomGenerator random;
    private ClientOptions options;
    private Runnable onStart = () -> {};
    private @Nullable SimServer preferred;
    private @Nullable ClientProcess process;
    private @Nullable SavedSession saved;
    private long dueStatusVersion;
    private List<PendingAction> savedActions = List.of();
    /** For an action of an earlier run of the program, the same action in the next run. */
    private final Map<PendingAction, PendingAction> resumed = new HashMap<>();

    TestClient(Simulation simulation, String player, ClientListener listener) {
        this.simulation = simulation;
        this.listener = listener;
        random = new SplittableRandom(simulation.cluster().nextSeed());
        options = ClientOptions.of(player);
    }

    public EntityId id() {
        return EntityId.player(options.token());
    }

    /** Changes how the client retries, from its next start on. */
    public TestClient options(UnaryOperator<ClientOptions> change) {
        options = change.apply(options);
        return this;
    }

    /** Makes its next connections go to one server, for as long as that is up. */
    TestClient through(SimServer server) {
        preferred = server;
        return this;
    }

    /** Sets what runs before each start of the program, such as one that a storm causes. */
    public TestClient onStart(Runnable hook) {
        onStart = hook;
        return this;
    }

    /** Starts the program, unless it runs. After a {@link #crash} it resumes the session and its unanswered actions. */
    public TestClient start() {
        if (process == null) {
            onStart.run();
            process = new ClientProcess(simulation.cluster(), options, this::entrance, listener, saved);
            List<PendingAction> restored = process.machine().unanswered();
            for (int i = 0; i < restored.size(); i++) {
                resumed.put(savedActions.get(i), restored.get(i));
            }
            if (saved != null) {
                // Those that never left are in no save, so the player makes them again.
                for (PendingAction unsent : savedActions.subList(restored.size(), savedActions.size())) {
                    resumed.put(unsent, process.call(machine -> machine.act(unsent.payload(), unsent.revision())));
                }
            }
        }
        return this;
    }

    private SimServer entrance() {
        List<SimServer> servers = simulation.cluster().servers();
        return preferred != null && preferred.isUp() ? preferred : servers.get(random.nextInt(servers.size()));
    }

    /** Ends the program without a goodbye. Its session is saved. */
    public TestClient crash() {
        if (process != null) {
            saved = process.machine().save();
            savedActions = process.machine().unanswered();
            process.crash();
            process = null;
        }
        return this;
    }

    /** Starts it again if a server has closed it for good, as when a delayed login displaces a newer one. */
    public void restartIfClosed() {
        if (process != null && process.machine().isClosed()) {
            crash().start();
        }
    }

    /** Lets time pass until a server has closed it for good, as for a disconnect or a refused login. Returns why. */
    public ClientClosedException awaitClosed() {
        simulation.await(this + " is closed", () -> process().machine().isClosed());
        return process().machine().closedBy().orElseThrow();
    }

    /** Throws away the saved session, so that the next start is a new login. */
    public TestClient forget() {
        saved = null;
        return this;
    }

    /** Breaks the connection, and keeps the client from making another for a time. */
    public void goOffline(Duration time) {
        process().goOffline(time.toMillis());
    }

    public boolean isRunning() {
        return process != null;
    }

    /** Makes an action, and lets time pass until it is answered. */
    public ActionResult act(Record action) {
        return await(send(action));
    }

    /** Makes an action. No time passes, so a fault can still get in its way. */
    public PendingAction send(Record action) {
        return process().call(machine -> machine.act(action));
    }

    /** Lets time pass until an action is answered, to this run of the program or to a later one. */
    public ActionResult await(PendingAction action) {
        simulation.await(action + " is answered", () -> latest(action).future().isDone());
        return latest(action).future().join();
    }

    private PendingAction latest(PendingAction action) {
        PendingAction next = resumed.get(action);
        return next == null ? action : latest(next);
    }

    /** Sends an input. No time passes. Returns its sequence, or 0 if the client dropped it. */
    public long input(Record input) {
        return process().call(machine -> machine.input(input));
    }

    /** Sends an input every 50 ms, while this much time passes. */
    public void keepSending(Record input, Duration time) {
        Duration period = Duration.ofMillis(50);
        for (long left = time.dividedBy(period); left > 0; left--) {
            input(input);
            simulation.skip(period);
        }
    }

    boolean hasStatus() {
        return process != null && process.machine().status().isPresent();
    }

    /** The newest stored state and wallet that the client was told. */
    public PlayerStatus status() {
        return process().machine().status().orElseThrow(() -> new IllegalStateException(this + " has no status yet."));
    }

    public long balance(String asset) {
        return status().balance(asset);
    }

    /** What the client sees. If it has had no snapshot yet, time passes until it has. */
    public WorldSnapshot snapshot() {
        simulation.await(
                this + " has a snapshot", () -> process().machine().snapshot().isPresent());
        return process().machine().snapshot().orElseThrow();
    }

    /** The other bodies as the client would draw them now. Attacks in its next actions are judged against this. */
    public List<Pose> show() {
        return process().machine().show();
    }

    /** Public content, in the newest version that the client has heard of. If it has heard of none, time passes until it has. */
    public <C extends Record> C content(Class<C> type) {
        List<ContentSpec> specs = simulation.cluster().servers().stream()
                .flatMap(server -> server.rules().content().specs().stream())
                .filter(spec -> spec.isPublic() && spec.type() == type)
                .limit(1)
                .toList();
        if (specs.isEmpty()) {
            throw new IllegalArgumentException(Payload.typeOf(type) + " is no public content. It needs makePublic.");
        }
        simulation.await(this + " hears of content", () -> process().machine().contentVersion() > 0);
        long version = process().machine().contentVersion();
        return ContentReader.readPast(
                        specs, version, simulation.store().rows().content().files(version))
                .get(type);
    }

    /** The events of one type that this player was shown, in order. */
    public <E> List<E> events(Class<E> type) {
        return simulation.cluster().history().events(id()).entrySet().stream()
                .map(event -> new GameEvent(event.getKey(), event.getValue()))
                .flatMap(event ->
                        Variants.require(type).stream().filter(event::is).map(variant -> type.cast(event.as(variant))))
                .toList();
    }

    /** The running program, for what the other methods do not offer. */
    @ApiStatus.Internal
    public ClientProcess process() {
        return requireNonNull(process, () -> this + " is not running. Call start().");
    }

    /** From now on it is to get the status that is stored now, or a later one. A game may never stop making those. */
    void expectStoredStatus() {
        EntityRow row = simulation.store().rows().row(id());
        dueStatusVersion =
                row == null || process == null ? 0 : StoredRuntime.of(row).statusVersion();
    }

    /** What a running client has yet to get. */
    Optional<Violation> unresolved() {
        if (process == null || process.machine().isClosed()) {
            return Optional.empty();
        }
        ClientMachine machine = process.machine();
        if (!machine.isConnected() || !hasStatus()) {
            return Optional.of(UnresolvedWork.waiting(id(), "a connection"));
        }
        if (status().version() < dueStatusVersion) {
            return Optional.of(UnresolvedWork.waiting(id(), "its status of version " + dueStatusVersion));
        }
        long lastEvent = StoredRuntime.of(simulation.stored().row(id()))
                .player()
                .events()
                .last();
        return UnresolvedWork.ofClient(
                id(), machine.unanswered(), machine.save().eventsSeen(), lastEvent);
    }

    @Override
    public String toString() {
        return "the client of " + id();
    }
}
