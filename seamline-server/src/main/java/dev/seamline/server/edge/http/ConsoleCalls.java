package dev.seamline.server.edge.http;

import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.seamline.api.EntityId;
import dev.seamline.protocol.Json;
import dev.seamline.server.edge.console.ClusterView;
import dev.seamline.server.edge.console.StoreView;
import dev.seamline.server.edge.web.ServerSite;
import dev.seamline.store.outbox.Undelivered;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import tools.jackson.databind.node.ObjectNode;

/** The calls of the console's page. They belong to that page, and may change with any build. */
final class ConsoleCalls {
    static final String PREFIX = "/console/api/";

    /** The calls of the API that the console has too, since its local token does not open the API. */
    private static final Set<String> BORROWED = Set.of(
            "/v1/items/{id}/ledger",
            "/v1/game-matches/{kind}/{id}/retry",
            "/v1/game-matches/{kind}/{id}/void",
            CommandCalls.TO_ENTITY,
            ContentCalls.ALL,
            ContentCalls.RESTORE,
            SetAsideCalls.ONE,
            TimerCalls.ONE,
            TimerCalls.ONE + "/retry");

    private final ClusterView cluster;
    private final StoreView store;
    private final boolean development;
    private final Workers readers;
    private final List<Route> common = new ArrayList<>();

    ConsoleCalls(ClusterView cluster, StoreView store, boolean development, Workers readers, List<Route> api) {
        this.cluster = cluster;
        this.store = store;
        this.development = development;
        this.readers = readers;
        for (Route route : api) {
            String path = String.join("/", route.template());
            if (BORROWED.contains(path)) {
                List<String> template = Route.segments(path.replace("/v1/", PREFIX));
                add(new Route(route.method(), template, route.parameters(), route.handler()));
            }
        }
        get("cluster", call -> cluster.status());
        get("timings", call -> cluster.timings());
        get("trouble", call -> store.trouble());
        get("failures", call -> cluster.failures().thenApply(failures -> Map.of("failures", failures)));
        get("audit", call -> completedFuture(store.audits()));
        get("search/{prefix}", call -> readers.run(() -> Map.of("found", store.search(call.text("prefix")))));
        get("commands/{kind}", call -> readers.run(() -> store.commands(call.text("kind"))));
        get("entities/{id}", call -> readers.run(() -> store.entity(entity(call))));
        get(
                "entities/{id}/handoffs",
                call -> cluster.handoffsOf(entity(call)).thenApply(handoffs -> Map.of("handoffs", handoffs)));
        get(
                "entities/{id}/ledger?before&limit",
                call -> readers.run(() -> store.ledger(entity(call), call.before(), call.limit())));
        add(Route.of("POST " + PREFIX + "audit", this::startAudit));
        add(Route.of("POST " + PREFIX + "servers/{id}/drain", this::drain));
        add(Route.of("POST " + PREFIX + "dead-letters/retry", this::redeliver));
    }

    /** The routes that one caller has. */
    List<Route> routes(boolean mayWrite, boolean local) {
        boolean mayPlay = development && local && mayWrite;
        List<Route> routes = new ArrayList<>(common);
        routes.add(Route.of(
                "GET " + PREFIX + "about",
                call -> store.about().thenApply(about -> {
                    ObjectNode body = Json.LENIENT.valueToTree(about);
                    return Answer.of(200, body.put("mayWrite", mayWrite).put("mayPlay", mayPlay));
                })));
        routes.add(Route.of("GET " + PREFIX + "playground", call -> {
            if (!mayPlay) {
                throw new Problem(403, ServerSite.NO_PLAYGROUND);
            }
            return readers.run(() -> Answer.of(200, store.forms()));
        }));
        return routes;
    }

    private void get(String path, Function<ApiRequest, CompletableFuture<?>> read) {
        add(Route.of("GET " + PREFIX + path, call -> read.apply(call).thenApply(body -> Answer.of(200, body))));
    }

    private void add(Route route) {
        Function<ApiRequest, CompletableFuture<Answer>> change =
                route.handler().andThen(answer -> answer.whenComplete((given, failure) -> store.changed()));
        common.add(
                route.method().equals("GET")
                        ? route
                        : new Route(route.method(), route.template(), route.parameters(), change));
    }

    private static EntityId entity(ApiRequest call) {
        return Problem.checked("id", () -> new EntityId(call.text("id")));
    }

    private CompletableFuture<Answer> startAudit(ApiRequest call) {
        call.requireNoBody();
        return completedFuture(Answer.of(202, store.startAudit()));
    }

    private CompletableFuture<Answer> drain(ApiRequest call) {
        call.requireNoBody();
        return cluster.drain(call.text("id")).thenApply(outcome -> switch (outcome) {
            case STARTED -> Answer.of(202, Map.of());
            case NO_SUCH_SERVER -> Answer.problem(404, "No such server is in the cluster. It may have left already.");
            case NO_ANSWER ->
                Answer.problem(503, "That server did not answer. If it is not draining, try again or send it SIGTERM.");
        });
    }

    private CompletableFuture<Answer> redeliver(ApiRequest call) {
        Field body = call.body().only("target", "event");
        String target = body.get("target").text();
        String event = body.get("event").isAbsent() ? Undelivered.ANY : eventId(body.get("event"));
        return readers.run(() -> Answer.of(200, Map.of("deliveries", store.redeliver(target, event))));
    }

    /** One that holds a match's ID may be longer than a name. */
    private static String eventId(Field event) {
        if (!event.value().isString() || !event.value().stringValue().matches("[^\\x00]{1,1024}")) {
            throw event.wrong("It must be the ID of an event, in quotes.");
        }
        return event.value().stringValue();
    }
}
