package dev.seamline.core.feature.order;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.ownership.Activator;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.peer.PeerMessage;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.store.UsedKey;
import org.jspecify.annotations.Nullable;

/** Takes an order to its entity's owner, and there reads what it depends on before it is carried out. */
public final class OrderRouter {
    private final Env env;
    private final Residents residents;
    private final Pipeline pipeline;
    private final Activator activator;
    private final OrderExecutor orderExecutor;
    private final OutsideMatches outsideMatches;

    public OrderRouter(
            Env env,
            Residents residents,
            Pipeline pipeline,
            Activator activator,
            OrderExecutor orderExecutor,
            OutsideMatches outsideMatches) {
        this.env = env;
        this.residents = residents;
        this.pipeline = pipeline;
        this.activator = activator;
        this.orderExecutor = orderExecutor;
        this.outsideMatches = outsideMatches;
    }

    /** An order that cannot be served now is dropped, and its gateway sends it again. */
    public void receive(PeerMessage.PlaceOrder placed) {
        Order order = placed.order();
        if (order.entity().kind().equals(Order.OUTSIDE_MATCH)) {
            outsideMatches.receive(order, reply -> env.send(placed.gateway(), answer(placed, reply)));
            return;
        }
        if (env.rules().kindNamed(order.entity().kind()) == null || env.rules().isEphemeral(order.entity())) {
            env.send(placed.gateway(), answer(placed, Reply.NOT_FOUND));
            return;
        }
        OpenBatch batch = pipeline.open();
        Resident before = residents.running(order.entity());
        if (before == null) {
            activator.claim(order.entity());
        } else {
            before.activity.busyMs = env.nowMs();
            batch.readInbox(before);
        }
        UsedKey.Name key = order.usedKey();
        if (key != null) {
            batch.readKey(key);
        }
        if (order.kind() == Order.Kind.REVERSE) {
            batch.readKey(order.operationKey());
        }
        batch.afterCommit(found -> serve(placed, before, found));
    }

    private static PeerMessage answer(PeerMessage.PlaceOrder placed, Reply reply) {
        return new PeerMessage.OrderAnswered(placed.number(), reply);
    }

    private void serve(PeerMessage.PlaceOrder placed, @Nullable Resident before, BatchReads found) {
        EntityId id = placed.order().entity();
        Resident entity = residents.running(id);
        if (entity == null) {
            NodeId owner = found.owner(id);
            if (owner != null && !owner.equals(env.self()) && !placed.forwarded()) {
                env.reached(Branch.ORDER_FORWARDED, id);
                env.send(owner, new PeerMessage.PlaceOrder(placed.gateway(), placed.number(), placed.order(), true));
            }
        } else if ((entity != before && !found.claimed(entity)) || entity.inboxBehind) {
            // Another node may have used the key after it was read, or goods may still be in the inbox.
            receive(placed);
        } else {
            pipeline.tell(placed.gateway(), answer(placed, orderExecutor.carryOut(placed.order(), entity, found)));
        }
    }
}
