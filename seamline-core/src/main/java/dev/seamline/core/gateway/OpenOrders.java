package dev.seamline.core.gateway;

import static java.util.Objects.requireNonNull;

import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.cluster.PeerMessage;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.Limits;
import dev.seamline.core.model.GatewayId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/** A gateway's unanswered orders. Each is sent again until it is answered or its time is up. */
final class OpenOrders {
    private static final class Open {
        final Order order;
        final Consumer<Reply> caller;
        final long giveUpAtMs;
        long resendAtMs;

        Open(Order order, Consumer<Reply> caller, long giveUpAtMs) {
            this.order = order;
            this.caller = caller;
            this.giveUpAtMs = giveUpAtMs;
        }
    }

    private final GatewayId gateway;
    private final Limits limits;
    private final Consumer<PeerMessage> toAnyNode;
    private final Map<Long, Open> open = new LinkedHashMap<>();
    private long lastNumber;

    OpenOrders(GatewayId gateway, Limits limits, Consumer<PeerMessage> toAnyNode) {
        this.gateway = gateway;
        this.limits = limits;
        this.toAnyNode = toAnyNode;
    }

    void place(Order order, Consumer<Reply> caller, long nowMs) {
        if (open.size() >= limits.get(Limit.OPEN_ORDERS)) {
            caller.accept(Reply.UNKNOWN);
            return;
        }
        Open placed = new Open(order, caller, nowMs + limits.get(Limit.ORDER_MS));
        open.put(++lastNumber, placed);
        send(lastNumber, placed, nowMs);
    }

    void answered(PeerMessage.OrderAnswered answer) {
        Open done = open.remove(answer.number());
        if (done != null) {
            done.caller.accept(answer.reply());
        }
    }

    void poll(long nowMs) {
        for (long number : List.copyOf(open.keySet())) {
            Open each = requireNonNull(open.get(number));
            if (nowMs >= each.giveUpAtMs) {
                answered(new PeerMessage.OrderAnswered(number, Reply.UNKNOWN));
            } else if (nowMs >= each.resendAtMs) {
                send(number, each, nowMs);
            }
        }
    }

    private void send(long number, Open each, long nowMs) {
        each.resendAtMs = nowMs + 2L * limits.get(Limit.RETRY_MS);
        toAnyNode.accept(new PeerMessage.PlaceOrder(gateway, number, each.order, false));
    }
}
