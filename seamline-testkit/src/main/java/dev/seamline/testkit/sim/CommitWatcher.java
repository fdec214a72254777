package dev.seamline.testkit.sim;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Batch;
import dev.seamline.core.store.EntityRow;
import dev.seamline.core.store.Fenced;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.Writes;
import dev.seamline.protocol.ServerFrame;
import dev.seamline.testkit.check.LiveCheck;
import dev.seamline.testkit.store.MemoryStore;
import java.util.function.Consumer;

/** Shows each commit, and each frame that a client is sent, to the live checks and to the trace. */
final class CommitWatcher {
    private final Trace trace;
    private final MemoryStore rows;
    private final LiveCheck check;

    CommitWatcher(Trace trace, MemoryStore rows, LiveCheck check, Consumer<OutboxEvent> outbox) {
        this.trace = trace;
        this.rows = rows;
        this.check = check;
        rows.beforeWrite((node, writes) -> {
            writing(node, writes);
            writes.outbox().forEach(outbox);
        });
    }

    private void writing(NodeId node, Writes writes) {
        check.writing(node, writes, rows::row);
        writes.created().forEach(row -> note(row, node + " creates it"));
        for (Writes.Update update : writes.updated()) {
            EntityRow row = update.row();
            if (row.owner() == null) {
                note(row, node + " lets it go dormant");
            } else if (!node.equals(row.owner())) {
                note(row, node + " cuts over to " + row.owner());
            } else {
                trace.addToHash(row.content().hashCode());
                trace.note(
                        row.id(),
                        () -> node + " stores version " + row.content().version() + " at epoch " + row.epoch());
            }
        }
        writes.deleted().forEach(fence -> trace.note(fence.entity(), () -> node + " deletes its row"));
        for (Transfer transfer : writes.transfers()) {
            trace.addToHash(transfer.hashCode());
            if (transfer.to() != null) {
                trace.note(
                        transfer.to(),
                        () -> "gains " + transfer.amount() + " " + transfer.asset() + " by "
                                + transfer.cause().operation());
            }
        }
    }

    private void note(EntityRow row, String what) {
        trace.addToHash(row.hashCode());
        trace.note(row.id(), () -> what + ", version " + row.content().version() + ", epoch " + row.epoch());
    }

    void refused(Batch batch, Fenced fenced) {
        trace.note("the store refuses batch " + batch.number() + " of " + batch.node() + ". " + fenced.reason());
        check.refused(batch, fenced);
    }

    void told(EntityId player, long session, ServerFrame frame) {
        check.told(player, session, frame);
        if (frame instanceof ServerFrame.Answer
                || frame instanceof ServerFrame.Welcome
                || frame instanceof ServerFrame.Close) {
            trace.note(player, () -> "session " + session + " is sent " + frame);
        }
    }
}
