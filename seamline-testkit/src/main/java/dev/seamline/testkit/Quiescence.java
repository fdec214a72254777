package dev.seamline.testkit;

import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.UnresolvedWork;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.sim.SimNode;
import dev.seamline.testkit.sim.SimServer;
import java.util.ArrayList;
import java.util.List;

/** The end of a run: no more faults, and a list of what has not resolved yet. */
final class Quiescence {
    private final Cluster cluster;
    private final List<TestClient> clients;
    private final long sinceMs;

    Quiescence(Cluster cluster, List<TestClient> clients) {
        this.cluster = cluster;
        this.clients = clients;
        cluster.heal();
        sinceMs = Math.max(cluster.store().nowMs(), newestMessageMs());
    }

    /** A node whose clock is ahead dates its messages later than the store would, and they must be waited for too. */
    private long newestMessageMs() {
        return cluster.store().rows().messages().stream()
                .filter(message -> message.kind() != Message.Kind.REWARD || message.body() == null)
                .mapToLong(Message::wakeAtMs)
                .max()
                .orElse(Long.MIN_VALUE);
    }

    /** Servers that are down stay down, as long as one is left. */
    void revive() {
        if (cluster.servers().stream().noneMatch(SimServer::isUp)) {
            cluster.servers().get(0).start();
        }
    }

    List<Violation> unresolved() {
        List<Violation> open = new ArrayList<>();
        clients.forEach(client -> client.unresolved().ifPresent(open::add));
        cluster.backend()
                .unanswered()
                .forEach(order -> open.add(new Violation(Promise.P8, order.entity(), order + " has no answer")));
        return open.isEmpty() ? UnresolvedWork.in(cluster.store().rows(), sinceMs, this::runs) : open;
    }

    private boolean runs(EntityRow row) {
        return cluster.node(row.owner())
                .map(SimNode::node)
                .filter(node -> cluster.store().rows().alive(node.id()) && node.holds(row.id()))
                .isPresent();
    }
}
