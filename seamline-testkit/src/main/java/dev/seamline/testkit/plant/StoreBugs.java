package dev.seamline.testkit.plant;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.store.MemoryStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/** Bugs in how batches reach the store. */
final class StoreBugs {
    private StoreBugs() {}

    /** An evicted node's writes go in. */
    static void noFence(Cluster cluster) {
        MemoryStore rows = cluster.store().rows();
        cluster.store().tamper(batch -> {
            CommitResult result = rows.commit(batch);
            if (result instanceof Fenced && rows.lastBatch(batch.node()) < batch.number()) {
                rows.write(batch.node(), batch.writes());
            }
            return result;
        });
    }

    /** A batch that reads nothing is reported as done at once, and is written with the node's next. */
    static void ackBeforeCommit(Cluster cluster) {
        MemoryStore rows = cluster.store().rows();
        Map<NodeId, Batch> behind = new HashMap<>();
        cluster.store().tamper(batch -> {
            Batch earlier = behind.remove(batch.node());
            if (earlier != null) {
                rows.commit(earlier);
            }
            if (!batch.reads().isEmpty() || !batch.reports().isEmpty() || !rows.alive(batch.node())) {
                return rows.commit(batch);
            }
            behind.put(batch.node(), batch);
            return CommitReads.NOTHING;
        });
    }

    /** The first batch that consumes a message does not delete it. */
    static void messageConsumedTwice(Cluster cluster) {
        Set<Message> spared = new HashSet<>();
        edit(cluster, (node, writes) -> writes.consumed().removeIf(spared::add));
    }

    /** A message without goods is never written, so that no total shows the loss. */
    static void messageLost(Cluster cluster) {
        edit(
                cluster,
                (node, writes) -> writes.sent()
                        .removeIf(message ->
                                message.kind().mayBeRefused() && message.goods().isEmpty()));
    }

    /** A message arrives with twice the goods that left its sender. */
    static void goodsDuped(Cluster cluster) {
        edit(
                cluster,
                (node, writes) -> writes.sent()
                        .replaceAll(message -> message.kind().mayBeRefused()
                                ? message.with(message.goods().and(message.goods()))
                                : message));
    }

    static void keyForgotten(Cluster cluster) {
        edit(cluster, (node, writes) -> writes.keys().removeIf(key -> OperationId.ACTION.matches(key.operation())));
    }

    /** What is set aside is gone before a node can read it. */
    static void setAsideForgotten(Cluster cluster) {
        MemoryStore rows = cluster.store().rows();
        edit(cluster, (node, writes) -> rows.setAside().forEach(work -> rows.release(work.handler())));
    }

    /** A cutover leaves no message for the new owner, which so depends on the notice. */
    static void noWakeMessage(Cluster cluster) {
        edit(cluster, (node, writes) -> writes.sent().removeIf(message -> message.kind() == Message.Kind.WAKE));
    }

    /** A tombstone goes dormant with no time to wake up and be deleted. */
    static void endedRowsKept(Cluster cluster) {
        editRows(cluster, row -> {
            Long wakeAtMs = row.content().state() == null ? null : row.wakeAtMs();
            return new EntityRow(
                    row.id(),
                    row.owner(),
                    row.epoch(),
                    row.leader(),
                    row.handoff(),
                    wakeAtMs,
                    row.problem(),
                    row.content(),
                    row.chunks());
        });
    }

    /** A row is written without its failed timers, unless they are in chunks. */
    static void failedTimerDropped(Cluster cluster) {
        editRows(cluster, row -> {
            EntityRow.Content was = row.content();
            if (was.timerFailedOn() == null
                    || !cluster.store()
                            .rows()
                            .afterWriting(row)
                            .content()
                            .runtime()
                            .equals(was.runtime())) {
                return row;
            }
            JsonNode runtime = Json.LENIENT.readTree(was.runtime());
            runtime.withArray("timers").removeIf(timer -> timer.has("failure"));
            return row.with(new EntityRow.Content(
                    was.version(), was.state(), was.stateVersion(), was.wallet(), was.pending(), runtime.toString()));
        });
    }

    static void editRows(Cluster cluster, UnaryOperator<EntityRow> change) {
        edit(
                cluster,
                (node, writes) -> writes.updated()
                        .replaceAll(update -> new Writes.Update(update.epoch(), change.apply(update.row()))));
    }

    /** A match's rewards follow its result in a second transaction, if the node lives to send it. */
    static void resultAndRewardSplit(Cluster cluster) {
        MemoryStore rows = cluster.store().rows();
        edit(cluster, (node, writes) -> {
            Writes second = Writes.open();
            writes.transfers().stream()
                    .filter(transfer ->
                            OperationId.RESULT.matches(transfer.cause().operation()))
                    .forEach(second.transfers()::add);
            if (writes.transfers().removeAll(second.transfers())) {
                cluster.scheduler().after(200, () -> cluster.node(node).ifPresent(running -> rows.write(node, second)));
            }
        });
    }

    /** Changes each batch once, just before it first goes in. */
    static void edit(Cluster cluster, BiConsumer<NodeId, Writes> change) {
        MemoryStore rows = cluster.store().rows();
        cluster.store().tamper(batch -> {
            if (rows.alive(batch.node()) && rows.lastBatch(batch.node()) < batch.number()) {
                change.accept(batch.node(), batch.writes());
            }
            return rows.commit(batch);
        });
    }

    /** A hit for another node is written twice, under two numbers. */
    static void hitDoubled(Cluster cluster) {
        edit(cluster, (node, writes) -> {
            for (Message hit : hitsIn(writes)) {
                Message.Key second = new Message.Key(hit.to(), node, -hit.key().number());
                writes.sent().add(hit.postponed(second, hit.wakeAtMs()));
            }
        });
    }

    /** The attacker's node writes the row of a target that it has only as a ghost. */
    static void ghostWrites(Cluster cluster) {
        MemoryStore rows = cluster.store().rows();
        edit(cluster, (node, writes) -> {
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

    /** Whoever empties a chest gets its goods twice. */
    static void pickupDoubled(Cluster cluster) {
        edit(cluster, (node, writes) -> {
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

    /** The ledger names the version that is current at the commit, and not the one that the handler read. */
    static void ledgerNamesNewestContent(Cluster cluster) {
        edit(
                cluster,
                (node, writes) -> writes.transfers().replaceAll(row -> {
                    Cause was = row.cause();
                    long current = cluster.store().rows().content().current();
                    Cause cause = new Cause(was.operation(), was.rule(), was.key(), current);
                    return new Transfer(row.from(), row.to(), row.asset(), row.amount(), cause, row.atMs());
                }));
    }

    /** A match that is settled gives its entry fees back too. */
    static void settledAndVoided(Cluster cluster) {
        edit(cluster, (node, writes) -> {
            for (Transfer reward : List.copyOf(writes.transfers())) {
                String paidBy = OperationId.RESULT.subjectOf(reward.cause().operation());
                if (reward.to() != null && paidBy != null && paidBy.startsWith("Bout/")) {
                    EntityId match = new EntityId(paidBy);
                    payAgain(writes, node, reward, match, reward.to(), Goods.of(reward.asset(), 2));
                }
            }
        });
    }

    /** It keeps the ledger in step, so that no sum shows it. */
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
