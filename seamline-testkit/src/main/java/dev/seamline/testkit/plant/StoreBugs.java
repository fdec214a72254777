package dev.seamline.testkit.plant;

import dev.seamline.api.Goods;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.CommitReads;
import dev.seamline.core.store.CommitResult;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.UsedKey;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.sim.Cluster;
import dev.seamline.testkit.store.MemoryStore;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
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
                (node, writes) -> writes.sent().replaceAll(message -> {
                    Goods goods = message.goods();
                    for (Map.Entry<String, Long> held :
                            message.goods().amounts().entrySet()) {
                        goods = message.kind().mayBeRefused() ? goods.and(held.getKey(), held.getValue()) : goods;
                    }
                    return message.with(goods);
                }));
    }

    static void keyForgotten(Cluster cluster) {
        edit(cluster, (node, writes) -> writes.keys().removeIf(StoreBugs::isOfAnAction));
    }

    private static boolean isOfAnAction(UsedKey key) {
        return OperationId.ACTION.matches(key.operation());
    }

    /** A cutover leaves no message for the new owner, which so depends on the notice. */
    static void noWakeMessage(Cluster cluster) {
        edit(cluster, (node, writes) -> writes.sent().removeIf(message -> message.kind() == Message.Kind.WAKE));
    }

    /** A tombstone goes dormant with no time to wake up and be deleted. */
    static void endedRowsKept(Cluster cluster) {
        edit(
                cluster,
                (node, writes) -> writes.updated().replaceAll(update -> {
                    EntityRow row = update.row();
                    Long wakeAtMs = row.content().state() == null ? null : row.wakeAtMs();
                    return new Writes.Update(
                            update.epoch(),
                            new EntityRow(
                                    row.id(),
                                    row.owner(),
                                    row.epoch(),
                                    row.leader(),
                                    row.handoff(),
                                    wakeAtMs,
                                    row.problem(),
                                    row.content()));
                }));
    }

    /** A row is written without its failed timers. */
    static void failedTimerDropped(Cluster cluster) {
        edit(
                cluster,
                (node, writes) -> writes.updated().replaceAll(update -> {
                    EntityRow.Content was = update.row().content();
                    if (was.timerFailedOn() == null) {
                        return update;
                    }
                    JsonNode runtime = Json.LENIENT.readTree(was.runtime());
                    runtime.withArray("timers").removeIf(timer -> timer.has("failure"));
                    return new Writes.Update(
                            update.epoch(),
                            update.row()
                                    .with(new EntityRow.Content(
                                            was.version(),
                                            was.state(),
                                            was.stateVersion(),
                                            was.wallet(),
                                            was.pending(),
                                            runtime.toString())));
                }));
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
}
