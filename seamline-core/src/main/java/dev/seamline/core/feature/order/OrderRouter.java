package dev.seamline.core.feature.order;

import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Orders;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.feature.match.OutsideMatches;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.store.UsedKey;

/** Takes an order to its entity's owner, and there reads what it depends on before it is carried out. */
public final class OrderRouter extends Feature {
    private final OrderExecutor orderExecutor;
    private final OutsideMatches outsideMatches;
    private final CommandRouter commands;

    public OrderRouter(Engine engine, OrderExecutor orderExecutor, OutsideMatches outsideMatches) {
        super(engine);
        this.orderExecutor = orderExecutor;
        this.outsideMatches = outsideMatches;
        commands = new CommandRouter(engine);
    }

    /** An order that cannot be served now is dropped, and its gateway sends it again. */
    public void receive(PeerMessage.PlaceOrder placed) {
        Order order = placed.order();
        if (order.kind() == Order.Kind.COMMAND) {
            commands.receive(placed, owner -> forward(placed, owner));
            return;
        }
        if (order.entity().kind().equals(Order.OUTSIDE_MATCH)) {
            outsideMatches.receive(order, reply -> env.send(placed.gateway(), answer(placed, reply)));
            return;
        }
        if (env.rules().kindNamed(order.entity().kind()) == null || env.rules().isEphemeral(order.entity())) {
            env.send(placed.gateway(), answer(placed, Orders.NOT_FOUND));
            return;
        }
        OpenBatch batch = pipeline.open();
        Resident entity = residents.running(order.entity());
        if (entity != null) {
            entity.activity.busyMs = env.nowMs();
            batch.readInbox(entity);
        }
        UsedKey.Name key = Orders.usedKey(order);
        if (key != null) {
            batch.readKey(key);
        }
        if (order.kind() == Order.Kind.REVERSE) {
            batch.readKey(Orders.operationKey(order));
        }
        owners.findOrClaim(order.entity(), owner -> forward(placed, owner), found -> serve(placed, found));
    }

    private static PeerMessage answer(PeerMessage.PlaceOrder placed, Reply reply) {
        return new PeerMessage.OrderAnswered(placed.number(), reply);
    }

    private void forward(PeerMessage.PlaceOrder placed, NodeId owner) {
        if (!placed.forwarded()) {
            env.reached(Branch.ORDER_FORWARDED, placed.order().entity());
            env.send(owner, new PeerMessage.PlaceOrder(placed.gateway(), placed.number(), placed.order(), true));
        }
    }

    private void serve(PeerMessage.PlaceOrder placed, BatchReads found) {
        Resident entity = residents.running(placed.order().entity());
        if (entity == null || slices.holdsInbox(entity)) {
            return;
        }
        if (!found.emptiedInbox(entity)) {
            // Another node may have used the key after it was read, or goods may still be in the inbox.
            receive(placed);
        } else {
            pipeline.tell(placed.gateway(), answer(placed, orderExecutor.carryOut(placed.order(), entity, found)));
        }
    }
}
