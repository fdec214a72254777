package dev.seamline.testkit.plant;

import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.store.MemoryStore;
import java.util.List;

/** Bugs in how a hit crosses a border. */
final class CombatBugs {
    private CombatBugs() {}

    /** A hit for another node is written twice, under two numbers. */
    static void hitDoubled(Cluster cluster) {
        StoreBugs.edit(cluster, (node, writes) -> {
            for (Message hit : hitsIn(writes)) {
                Message.Key second = new Message.Key(hit.to(), node, -hit.key().number());
                writes.sent().add(hit.postponed(second, hit.wakeAtMs()));
            }
        });
    }

    /** The attacker's node writes the row of a target that it has only as a ghost. */
    static void ghostWrites(Cluster cluster) {
        MemoryStore rows = cluster.store().rows();
        StoreBugs.edit(cluster, (node, writes) -> {
            for (Message hit : hitsIn(writes)) {
                EntityRow row = rows.row(hit.to());
                if (row != null && row.owner() != null && !node.equals(row.owner())) {
                    Writes wound = Writes.open();
                    wound.updated().add(new Writes.Update(row.epoch(), row));
                    wound.transfers()
                            .add(new Transfer(null, row.id(), "wound", 1, new Cause("tick:ghost", "hit", null), 0));
                    rows.write(node, wound);
                }
            }
        });
    }

    private static List<Message> hitsIn(Writes writes) {
        return writes.sent().stream()
                .filter(message -> Envelope.in(message) instanceof Envelope.Deliver sent && sent.claim() != null)
                .toList();
    }
}
