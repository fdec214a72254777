package dev.seamline.server.edge.http;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.CompletableFuture.completedFuture;

import dev.seamline.api.EntityId;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.protocol.Json;
import dev.seamline.store.query.LedgerQueries;
import dev.seamline.store.query.MatchState;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The calls on matches: those played elsewhere, and an operator's on the game's own. */
record MatchCalls(Orders orders, LedgerQueries ledgerQueries, Workers readers) {
    private static final Pattern WHOLE_ID = Pattern.compile("[^/]+/.+", Pattern.DOTALL);

    List<Route> routes() {
        return List.of(
                Route.of(
                        "PUT /v1/matches/{id}/result?ids",
                        call -> endOutside(Order.settle(Bodies.result(outside(call), call)))),
                Route.of("PUT /v1/matches/{id}/void", call -> endOutside(voiding(outside(call), call))),
                Route.of("GET /v1/matches/{id}", call -> unlessMistaken(outside(call), () -> show(outside(call)))),
                Route.of("GET /v1/game-matches/{kind}/{id}", call -> show(own(call))),
                Route.of("PUT /v1/game-matches/{kind}/{id}/result?ids", this::settleOwn),
                Route.of("PUT /v1/game-matches/{kind}/{id}/void", call -> endOwn(voiding(own(call), call))),
                Route.of("POST /v1/game-matches/{kind}/{id}/retry", this::retry));
    }

    private static Order voiding(EntityId match, ApiRequest call) {
        return Order.voidMatch(match, call.body().only("reason").get("reason").text());
    }

    private static EntityId outside(ApiRequest call) {
        return call.id(Order.OUTSIDE_MATCH);
    }

    private CompletableFuture<Answer> endOutside(Order order) {
        return unlessMistaken(order.entity(), () -> end(order));
    }

    /**
     * Events show a match's whole ID. Taken for a caller's own, it would name a second match, which would be paid again
     * or voided in vain. Only the store can tell, since a caller's ID may hold a slash too.
     */
    private CompletableFuture<Answer> unlessMistaken(EntityId match, Supplier<CompletableFuture<Answer>> call) {
        if (!WHOLE_ID.matcher(match.name()).matches()) {
            return call.get();
        }
        EntityId other = new EntityId(match.name());
        return readers.run(() -> ledgerQueries.match(other).isPresent()
                        && ledgerQueries.match(match).isEmpty())
                .thenCompose(mistaken -> {
                    if (mistaken) {
                        String path = other.kind().equals(Order.OUTSIDE_MATCH)
                                ? "/v1/matches/" + other.name()
                                : "/v1/game-matches/" + other;
                        throw Problem.malformed(
                                "id",
                                "It is the whole ID of the match at " + path
                                        + ", so call that, or give a new match another ID.");
                    }
                    return call.get();
                });
    }

    private static EntityId own(ApiRequest call) {
        return call.id(call.text("kind"));
    }

    private CompletableFuture<Answer> show(EntityId match) {
        return stored(match).thenApply(state -> Answer.of(200, view(state)));
    }

    private CompletableFuture<Answer> end(Order order) {
        return orders.place(order).thenCompose(reply -> switch (reply.status()) {
            case DONE -> completedFuture(Answer.of(201, view(endedBy(order, reply))));
            case REPEATED, CONFLICT ->
                completedFuture(judge(order, MatchState.ended(reply.json()), reply.status() == Reply.Status.REPEATED));
            case NOT_FOUND -> stored(order.entity()).thenApply(state -> judge(order, state, false));
            case REFUSED ->
                completedFuture(Answer.problem(
                        422, Json.LENIENT.readTree(reply.json()).path("refusal").asString()));
            case UNKNOWN, INVALID, FAILED -> throw Problem.unknownOutcome();
        });
    }

    /** An outside match's result is stored as it was given, so it need not be read back. */
    private static MatchState endedBy(Order order, Reply reply) {
        MatchResult given = order.result();
        return given != null && given.match().kind().equals(Order.OUTSIDE_MATCH)
                ? MatchState.ended(given)
                : MatchState.ended(reply.json());
    }

    private CompletableFuture<Answer> settleOwn(ApiRequest call) {
        List<Standing> players = Bodies.standings(call.body().only("players").get("players"), call);
        return endOwn(Order.settle(new MatchResult(own(call), "", "", 0, 0, players)));
    }

    /** The store is asked first, since an order would wake whatever entity has that ID. */
    private CompletableFuture<Answer> endOwn(Order order) {
        return stored(order.entity())
                .thenCompose(state ->
                        state.hasEnded() ? completedFuture(judge(order, state, isSame(order, state))) : end(order));
    }

    private static boolean isSame(Order order, MatchState ended) {
        MatchResult stands = requireNonNull(ended.result());
        MatchResult wanted = order.result();
        return wanted == null ? stands.isVoid() : stands.players().equals(wanted.players());
    }

    private static Answer judge(Order order, MatchState state, boolean same) {
        if (!state.hasEnded()) {
            // The owner's build does not know this kind of match, and another's may.
            throw Problem.unknownOutcome();
        }
        return same
                ? Answer.of(200, view(state))
                : Answer.problem(
                        409,
                        "The match " + order.entity().name() + " is " + state.state()
                                + " with other content, which stands.",
                        view(state));
    }

    private CompletableFuture<Answer> retry(ApiRequest call) {
        call.requireNoBody();
        EntityId match = own(call);
        return stored(match)
                .thenCompose(state -> state.hasEnded()
                        ? completedFuture(Answer.of(200, view(state)))
                        : orders.place(Order.retry(match)).thenCompose(reply -> {
                            if (reply.status() != Reply.Status.DONE) {
                                throw Problem.unknownOutcome();
                            }
                            return show(match);
                        }));
    }

    private CompletableFuture<MatchState> stored(EntityId match) {
        return readers.run(() -> ledgerQueries
                .match(match)
                .orElseThrow(() -> new Problem(404, "There is no match " + match.name() + " in the store.")));
    }

    private static ObjectNode view(MatchState state) {
        ObjectNode view =
                Json.LENIENT.createObjectNode().put("id", state.id().name()).put("state", state.state());
        if (state.reason() != null) {
            view.put("reason", state.reason());
        }
        if (state.deadlineMs() != null) {
            view.put("deadlineMs", state.deadlineMs());
            ArrayNode entrants = view.putArray("entrants");
            state.entrants()
                    .forEach(entrant -> entrants.addObject()
                            .put("id", entrant.player().name())
                            .put("present", entrant.present())
                            .putPOJO("fee", entrant.fee().amounts()));
        }
        MatchResult result = state.result();
        if (result != null && !result.isVoid()) {
            ArrayNode players = view.putObject("result")
                    .put("ruleVersion", result.ruleVersion())
                    .put("serverBuild", result.serverBuild())
                    .put("firstTick", result.firstTick())
                    .put("lastTick", result.lastTick())
                    .putArray("players");
            for (Standing standing : result.players()) {
                players.addObject()
                        .put("id", standing.player().name())
                        .put("outcome", standing.outcome())
                        .put("score", standing.score())
                        .putPOJO("rewards", standing.rewards().amounts());
            }
        }
        return view;
    }
}
