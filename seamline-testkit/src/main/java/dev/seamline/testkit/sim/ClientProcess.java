package dev.seamline.testkit.sim;

import dev.seamline.api.EntityId;
import dev.seamline.client.ClientListener;
import dev.seamline.client.ClientMachine;
import dev.seamline.client.ClientOptions;
import dev.seamline.client.PlayerStatus;
import dev.seamline.client.SavedSession;
import dev.seamline.client.Transport;
import dev.seamline.protocol.ClientFrame;
import dev.seamline.protocol.ServerFrame;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.random.RandomGenerator;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** One run of a client program: the real state machine, on a simulated connection. */
@ApiStatus.Internal
public final class ClientProcess extends Actor implements Transport {
    private final EntityId player;
    private final Supplier<SimServer> entrance;
    private final ClientMachine machine;
    private SimGateway.@Nullable Line line;
    private final boolean repeatsInputs;
    private final RandomGenerator random;
    private int oneWayMs;
    private double lostShare;
    private long offlineUntilMs;

    /** {@code entrance} picks the server for each new connection. */
    public ClientProcess(
            Cluster cluster,
            ClientOptions options,
            Supplier<SimServer> entrance,
            ClientListener listener,
            @Nullable SavedSession saved) {
        super(cluster, new SimClock(cluster.scheduler(), cluster.nextSeed() >> 24));
        player = EntityId.player(options.token());
        this.entrance = entrance;
        ClientListener witness = cluster.history().witness(player, listener);
        random = new SplittableRandom(cluster.nextSeed());
        repeatsInputs = random.nextBoolean();
        machine = saved == null
                ? new ClientMachine(options, this, witness, clock, random)
                : new ClientMachine(options, this, witness, clock, random, saved);
        cluster.trace().note(player, () -> saved == null ? "a new client starts" : "a client starts from " + saved);
        pollSoon();
    }

    EntityId player() {
        return player;
    }

    /** For reading. Whatever changes the machine goes through {@link #call}. */
    public ClientMachine machine() {
        return machine;
    }

    public <R> R call(Function<ClientMachine, R> call) {
        R result = call.apply(machine);
        pollNow();
        return result;
    }

    /** Breaks its connection, and refuses new ones for a time. */
    public void goOffline(long forMs) {
        cluster.trace().note(player, () -> "its client is offline for " + forMs + " ms");
        offlineUntilMs = cluster.scheduler().nowMs() + forMs;
        if (line != null) {
            disconnect();
            machine.disconnected();
            pollSoon();
        }
    }

    /** Gives its link to the gateway a round trip and a share of lost packets, on top of the weather. */
    public void link(int roundTripMs, double lost) {
        oneWayMs = roundTripMs / 2;
        lostShare = lost;
    }

    /** Has a packet cross its link, in either direction. */
    void carry(Actor to, Runnable arrival) {
        if (!Weather.happens(lostShare, random)) {
            cluster.network().carry(to, oneWayMs, arrival);
        }
    }

    /** Ends the program without a goodbye. */
    public void crash() {
        cluster.trace().note(player, () -> "its client crashes");
        disconnect();
        kill();
    }

    @Override
    long poll() {
        return machine.poll();
    }

    @Override
    public void connect() {
        SimGateway gateway = entrance.get().gateway();
        if (gateway == null || cluster.scheduler().nowMs() < offlineUntilMs) {
            machine.disconnected("the connection was refused");
            return;
        }
        SimGateway.Line opened = gateway.accept(this);
        line = opened;
        cluster.network().signal(this, () -> {
            if (line == opened) {
                machine.connected();
                pollNow();
            }
        });
    }

    @Override
    public boolean losesInputs() {
        return repeatsInputs;
    }

    /** Also for a test that sends what the client itself never would. */
    @Override
    public void send(ClientFrame frame) {
        SimGateway.Line current = line;
        if (current != null) {
            carry(current.gateway, () -> current.gateway.fromClient(current, frame));
        }
    }

    @Override
    public void disconnect() {
        SimGateway.Line ended = line;
        line = null;
        if (ended != null) {
            cluster.network().signal(ended.gateway, () -> ended.gateway.hangUp(ended));
        }
    }

    @SuppressWarnings(
            "ReferenceEquality") // Each status that the client puts together is judged, though it equals the last.
    void receive(SimGateway.Line from, ServerFrame frame) {
        if (from == line) {
            Optional<PlayerStatus> before = machine.status();
            machine.receive(frame);
            machine.status()
                    .filter(status -> status != before.orElse(null))
                    .ifPresent(status -> cluster.liveCheck().player(player).shown(status));
            if (frame instanceof ServerFrame.Snapshot) {
                machine.snapshot().ifPresent(cluster.liveCheck().player(player)::decoded);
            }
            pollNow();
        }
    }

    void lost(SimGateway.Line ended) {
        if (ended == line) {
            line = null;
            machine.disconnected();
            pollNow();
        }
    }
}
