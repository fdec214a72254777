package dev.seamline.testkit.sim;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.ServiceReply;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ServiceCall;
import dev.seamline.protocol.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.random.RandomGenerator;

/** A studio's own services: they give orders through any gateway, and answer the game's calls. */
public final class SimBackend {
    /** How long it waits for a gateway, which may have died, before it tries another. */
    private static final int RETRY_MS = 2_000;

    private final Cluster cluster;
    private final RandomGenerator random;
    private final Map<String, Function<ServiceCall, String>> services = new HashMap<>();
    private final List<Order> open = new ArrayList<>();

    SimBackend(Cluster cluster, RandomGenerator random) {
        this.cluster = cluster;
        this.random = random;
    }

    /** Sends an order, again and again, until its outcome is known. No time passes. */
    public CompletableFuture<Reply> send(Order order) {
        CompletableFuture<Reply> reply = new CompletableFuture<>();
        open.add(order);
        attempt(order, reply);
        cluster.scheduler().every(RETRY_MS, () -> attempt(order, reply));
        return reply;
    }

    private boolean attempt(Order order, CompletableFuture<Reply> result) {
        SimGateway gateway =
                cluster.servers().get(random.nextInt(cluster.servers().size())).gateway();
        if (gateway != null && !result.isDone()) {
            gateway.order(order, reply -> {
                if (reply.status() != Reply.Status.UNKNOWN && result.complete(reply)) {
                    cluster.trace().note(order.entity(), () -> order.kind() + " " + order.key() + " gets " + reply);
                    open.remove(order);
                }
            });
        }
        return !result.isDone();
    }

    /** The orders that have no answer yet. */
    public List<Order> unanswered() {
        return List.copyOf(open);
    }

    /** Answers the game's calls of a service. One that throws, or that has no such function, gives a failed reply. */
    public void service(String name, Function<ServiceCall, String> answer) {
        services.put(name, answer);
    }

    /** An outbox event is stored. A call is answered twice, as a worker that crashes in between would. */
    void announced(OutboxEvent event) {
        if (event.type().equals(OutboxEvent.SERVICE_CALL)) {
            ServiceCall call = Json.LENIENT.readValue(event.json(), ServiceCall.class);
            for (int delayMs : List.of(5, 500)) {
                cluster.scheduler().after(delayMs, () -> {
                    var unused = send(Order.reply(call.caller(), replyTo(call, event.id())));
                });
            }
        }
    }

    private ServiceReply replyTo(ServiceCall call, String key) {
        try {
            String body = requireNonNull(services.get(call.service()), "There is no such service.")
                    .apply(call);
            return new ServiceReply(call.service(), key, true, body);
        } catch (RuntimeException e) {
            return new ServiceReply(call.service(), key, false, String.valueOf(e.getMessage()));
        }
    }
}
