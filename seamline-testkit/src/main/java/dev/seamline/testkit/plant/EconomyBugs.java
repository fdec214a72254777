package dev.seamline.testkit.plant;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import dev.seamline.testkit.sim.Cluster;
import java.util.List;

/** Bugs that pay twice, and keep the ledger in step so that no sum shows it. */
final class EconomyBugs {
    private EconomyBugs() {}

    /** Whoever empties a chest gets its goods twice. */
    static void pickupDoubled(Cluster cluster) {
        StoreBugs.edit(cluster, (node, writes) -> {
            for (Transfer loot : List.copyOf(writes.transfers())) {
                EntityId chest = loot.from();
                if (chest != null
                        && loot.to() != null
                        && chest.kind().equals("Chest")
                        && loot.cause().rule().equals("Parcel")) {
                    payAgain(writes, node, loot, chest, loot.to(), Goods.of(loot.asset(), loot.amount()));
                }
            }
        });
    }

    /** A match that is settled gives its entry fees back too. */
    static void settledAndVoided(Cluster cluster) {
        StoreBugs.edit(cluster, (node, writes) -> {
            for (Transfer reward : List.copyOf(writes.transfers())) {
                String paidBy = OperationId.RESULT.subjectOf(reward.cause().operation());
                if (reward.to() != null && paidBy != null && paidBy.startsWith("Bout/")) {
                    EntityId match = new EntityId(paidBy);
                    payAgain(writes, node, reward, match, reward.to(), Goods.of(reward.asset(), 2));
                }
            }
        });
    }

    private static void payAgain(Writes writes, NodeId node, Transfer first, EntityId from, EntityId to, Goods goods) {
        long number = Digest.of(first.cause().operation(), from + " " + to) | Long.MIN_VALUE;
        Cause cause = new Cause(OperationId.TIMER.of(from, number), "again", null);
        long amount = goods.amount(first.asset());
        writes.transfers().add(new Transfer(null, from, first.asset(), amount, cause, first.atMs()));
        writes.transfers().add(new Transfer(from, to, first.asset(), amount, cause, first.atMs()));
        writes.sent()
                .add(new Message(
                        new Message.Key(to, node, number), from, Message.Kind.REWARD, null, goods, 0, first.atMs()));
    }
}
