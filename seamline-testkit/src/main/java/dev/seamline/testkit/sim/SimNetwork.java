package dev.seamline.testkit.sim;

import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.model.Address;
import dev.seamline.core.port.Network;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import org.jetbrains.annotations.ApiStatus;

/** Carries packets between nodes, gateways and clients, as well as the weather and the partitions allow. */
public final class SimNetwork {
    /** A node or a gateway, as the network sees it. */
    record Port(Actor actor, SimServer server, Consumer<PeerMessage> receiver) {}

    private record Cut(SimServer from, SimServer to, long untilMs) {}

    private final Cluster cluster;
    private final RandomGenerator random;
    private final Map<Address, Port> ports = new HashMap<>();
    private final List<Cut> cuts = new ArrayList<>();
    private final List<Hold<Packet>> holds = new ArrayList<>();
    private Function<Packet, PeerMessage> tamper = Packet::message;

    SimNetwork(Cluster cluster, RandomGenerator random) {
        this.cluster = cluster;
        this.random = random;
    }

    /** Loses all that one server sends to another, for a time. */
    public void cut(SimServer from, SimServer to, long forMs) {
        cluster.trace().note(from + " cannot reach " + to + " for " + forMs + " ms");
        cuts.add(new Cut(from, to, cluster.scheduler().nowMs() + forMs));
    }

    public Hold<Packet> hold(Predicate<Packet> condition) {
        return Hold.addTo(holds, condition);
    }

    /** Has each packet's message replaced, to plant a bug. */
    @ApiStatus.Internal
    public void tamper(Function<Packet, PeerMessage> replacement) {
        tamper = replacement;
    }

    void heal() {
        cuts.clear();
        holds.forEach(Hold::release);
        holds.clear();
    }

    void listen(Address address, Port port) {
        ports.put(address, port);
    }

    void close(Address address) {
        ports.remove(address);
    }

    /** The network as one node or gateway uses it. */
    Network from(Address address, SimServer server) {
        return (to, sent) -> {
            Packet packet = new Packet(address, to, sent);
            PeerMessage message = tamper.apply(packet);
            // A message's simple name is data, which the links send. Its package is not, so a move leaves the hash.
            cluster.trace()
                    .addToHash(31L * to.hashCode()
                            + message.getClass().getSimpleName().hashCode());
            if (message instanceof PeerMessage.SkipInputs skip) {
                cluster.history().skipped(skip.ticket().player(), skip.first(), skip.last());
            }
            if (holds.isEmpty() || !Hold.takes(holds, packet, () -> send(server, to, message))) {
                send(server, to, message);
            }
        };
    }

    private void send(SimServer from, Address to, PeerMessage message) {
        Port port = ports.get(to);
        if (port != null && !isCut(from, port.server())) {
            carry(port.actor(), 0, () -> port.receiver().accept(message));
        }
    }

    private boolean isCut(SimServer from, SimServer to) {
        long nowMs = cluster.scheduler().nowMs();
        return cuts.stream().anyMatch(cut -> cut.from() == from && cut.to() == to && cut.untilMs() > nowMs);
    }

    /** Has a packet arrive once, twice or never. */
    void carry(Actor to, int extraMs, Runnable arrival) {
        Weather weather = cluster.weather();
        if (!Weather.happens(weather.lost(), random)) {
            to.post(extraMs + weather.delayMs(random), arrival);
        }
        if (Weather.happens(weather.repeated(), random)) {
            to.post(extraMs + Weather.lateMs(random), arrival);
        }
    }

    /** Has news arrive that cannot be lost, such as the end of a connection. */
    void signal(Actor to, Runnable arrival) {
        to.post(cluster.weather().delayMs(random), arrival);
    }
}
