package dev.seamline.core.feature.order;

import dev.seamline.api.spec.Trigger;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Orders;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.entity.Phase;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.ResidentRows;
import dev.seamline.core.engine.handler.Transaction;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.ConnectionRef;
import dev.seamline.core.model.Invariant;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.state.WaitingAction;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.CloseCode;
import java.util.function.Consumer;

/** The owners' part in erasing a player. The store's history is rewritten afterwards, by whoever gave the orders. */
final class Eraser extends Feature {
    private final Consumer<Resident> logOut;

    Eraser(Engine engine, Consumer<Resident> logOut) {
        super(engine);
        this.logOut = logOut;
    }

    Reply erase(Order order, Resident player) {
        if (!player.isPlayer()) {
            return Orders.NOT_FOUND;
        }
        if (player.phase != Phase.ACTIVE) {
            return Reply.UNKNOWN;
        }
        ConnectionRef connection = player.connection();
        if (connection != null) {
            pipeline.tell(
                    connection.gateway(),
                    PeerMessage.ToClient.closing(connection, CloseCode.UNAUTHORIZED, "The player was erased."));
            // Its match, its queue and its trading partners must hear of it while it still has a row.
            logOut.accept(player);
        }
        useHeldKeys(player);
        for (Resident member : player.group()) {
            Operation operation =
                    new Operation(Trigger.MESSAGE, "erase", () -> OperationId.ofErasure(player.id, env.nextName()));
            runner.runOwn(member, operation, Transaction::unlockAll);
            // Each round makes room for more of what is pending.
            while (!member.wallet.isEmpty()) {
                Invariant.check(
                        runner.runOwn(member, operation, transaction -> transaction.burn(transaction.balances()))
                                .applied(),
                        "what a wallet holds can be burned");
            }
            pipeline.open().leave(member, null);
        }
        return new Reply(Reply.Status.DONE, "");
    }

    /** Their asks may yet be granted, and the replies will find nobody to use the keys. */
    private void useHeldKeys(Resident player) {
        for (WaitingAction action : player.sessions().waiting()) {
            if (action.key() != null) {
                pipeline.open().useKey(action.usedKey(player.id, null));
            }
        }
    }

    /** The group is stored with the other ID and goes dormant, so that it is read afresh. */
    Reply forget(Order order, Resident entity) {
        if (entity.phase != Phase.ACTIVE) {
            return Reply.UNKNOWN;
        }
        for (Resident member : entity.groupLeader().group()) {
            member.runtime.statusVersion = member.isPlayer() ? member.commit.version + 1 : 0;
            // Whole, since an ID may lie across two chunks.
            EntityRow row = ResidentRows.dormant(member, env.nowMs()).toWriteWhole(member);
            EntityRow.Content was = row.content();
            pipeline.open()
                    .leave(
                            member,
                            row.with(new EntityRow.Content(
                                    was.version() + 1,
                                    was.state() == null ? null : Orders.renamedIn(order, was.state()),
                                    was.stateVersion(),
                                    was.wallet(),
                                    was.pending(),
                                    Orders.renamedIn(order, was.runtime()),
                                    was.timerFailedOn())));
        }
        silence(entity.groupLeader());
        return new Reply(Reply.Status.DONE, "");
    }

    /** What is still in memory is not what the store will hold, so the client must be told none of it. */
    private void silence(Resident leader) {
        if (leader.connection() != null) {
            leader.sessions().detach(env.nowMs());
        }
    }
}
