package dev.seamline.server.edge.http;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.state.FailedTimer;
import dev.seamline.protocol.Json;
import dev.seamline.store.query.Inspector;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An operator's calls on the timers that are kept because their handlers failed. */
record TimerCalls(Orders orders, Inspector inspector, Workers readers) {
    static final String ONE = "/v1/failed-timers/{kind}/{id}/{number}";

    private static final Logger LOG = LoggerFactory.getLogger(TimerCalls.class);

    List<Route> routes() {
        return List.of(
                Route.of("GET /v1/failed-timers?limit", this::list),
                Route.of("POST " + ONE + "/retry", call -> order(call, Order::retryTimer)),
                Route.of("DELETE " + ONE, call -> order(call, Order::discardTimer)));
    }

    private CompletableFuture<Answer> list(ApiRequest call) {
        int limit = call.limit();
        return readers.run(() -> Answer.of(200, Map.of("timers", inspector.failedTimers(limit))));
    }

    /** The store is asked first, since an order would wake whatever entity has that ID. */
    private CompletableFuture<Answer> order(ApiRequest call, BiFunction<EntityId, Long, Order> making) {
        call.requireNoBody();
        EntityId entity = call.id(call.text("kind"));
        String number = call.text("number");
        return readers.run(() -> inspector.failedTimers(entity)).thenCompose(timers -> {
            for (FailedTimer timer : timers) {
                if (Long.toString(timer.number()).equals(number)) {
                    Order order = making.apply(entity, timer.number());
                    return orders.place(order).thenApply(reply -> answer(order, timer, reply));
                }
            }
            throw new Problem(
                    404,
                    entity + " keeps no failed timer with that number. It may have fired or been discarded since.");
        });
    }

    private static Answer answer(Order order, FailedTimer timer, Reply reply) {
        if (reply.status() == Reply.Status.REFUSED) {
            return Answer.problem(
                    422, Json.LENIENT.readValue(reply.json(), FailedTimer.class).described());
        }
        if (reply.status() != Reply.Status.DONE && reply.status() != Reply.Status.REPEATED) {
            throw Problem.unknownOutcome();
        }
        if (order.kind() == Order.Kind.DISCARD_TIMER) {
            LOG.atWarn()
                    .addKeyValue("entity", timer.entity().text())
                    .addKeyValue("record", timer.type())
                    .addKeyValue("timer", timer.number())
                    .log("An operator has discarded a failed timer.");
        }
        return Answer.of(200, timer);
    }
}
