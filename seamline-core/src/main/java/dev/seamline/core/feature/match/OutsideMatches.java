package dev.seamline.core.feature.match;

import dev.seamline.api.EntityId;
import dev.seamline.api.MatchResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Orders;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.message.MessageRouter;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.SettlementRows;
import dev.seamline.protocol.Json;
import java.util.List;
import java.util.function.Consumer;

/** Ends the matches that are played elsewhere, in one commit. Any node may, since the store keeps the first result. */
public final class OutsideMatches extends Feature {

    private final MessageRouter messageRouter;

    public OutsideMatches(Engine engine, MessageRouter messageRouter) {
        super(engine);

        this.messageRouter = messageRouter;
    }

    public void receive(Order order, Consumer<Reply> caller) {
        MatchResult result = order.kind() == Order.Kind.VOID
                ? new MatchResult(order.entity(), "", "", 0, 0, List.of(), Sizes.brief(order.text()), null)
                : order.result();
        if (result == null) {
            caller.accept(Orders.NOT_FOUND);
            return;
        }
        SettlementRows report = Settlement.reportOf(result, 0, env);
        SettlementRows first = pipeline.open().report(report);
        pipeline.open().afterCommit(found -> {
            ResultRow stands =
                    found.loaded().earlier().getOrDefault(report.match(), first == null ? null : first.result());
            // An equal result may be this very report, in a batch that was sent again.
            if (stands == null || stands.equals(report.result())) {
                nudgePlayers(report);
            }
            if (stands == null) {
                env.reached(result.isVoid() ? Branch.MATCH_VOIDED : Branch.MATCH_SETTLED, report.match());
                caller.accept(new Reply(Reply.Status.DONE, report.result().json()));
            } else {
                env.reached(Branch.ORDER_REPEATED, report.match());
                boolean same = stands.digest() == report.result().digest() || (result.isVoid() && isVoid(stands));
                caller.accept(new Reply(same ? Reply.Status.REPEATED : Reply.Status.CONFLICT, stands.json()));
            }
        });
    }

    /** Most players of an outside match are dormant, and telling every node costs less than asking the store for each. */
    private void nudgePlayers(SettlementRows report) {
        List<EntityId> players = report.rewards().stream().map(Message::to).toList();
        messageRouter.nudgeIfHere(players);
        for (NodeId node : membership.takers()) {
            if (!node.equals(env.self())) {
                env.send(node, new PeerMessage.Rewarded(players));
            }
        }
    }

    private static boolean isVoid(ResultRow row) {
        return Json.LENIENT.readValue(row.json(), MatchResult.class).isVoid();
    }
}
