package dev.seamline.server.edge.http;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.Order;
import dev.seamline.protocol.Json;
import dev.seamline.store.query.Holdings;
import dev.seamline.store.query.LedgerPage;
import dev.seamline.store.query.LedgerQueries;
import dev.seamline.store.query.PageQuery;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import tools.jackson.databind.node.ObjectNode;

/** The calls on goods: operations and their reversal, wallets and history. */
final class WalletCalls {
    private static final String OPERATION = "/v1/players/{id}/operations/{key}";
    private static final int WALLETS_PER_TRIP = 256;
    private static final int PAGES_PER_TRIP = 16;

    private final Orders orders;
    private final LedgerQueries ledgerQueries;
    private final Workers readers;
    private final BatchedReads<EntityId, Holdings> wallets;
    private final BatchedReads<PageQuery, LedgerPage> pages;

    WalletCalls(Orders orders, LedgerQueries ledgerQueries, Workers readers, int walletAssets) {
        this.orders = orders;
        this.ledgerQueries = ledgerQueries;
        this.readers = readers;
        wallets =
                new BatchedReads<>(readers, WALLETS_PER_TRIP, players -> ledgerQueries.holdings(players, walletAssets));
        pages = new BatchedReads<>(readers, PAGES_PER_TRIP, queries -> {
            Map<PageQuery, LedgerPage> found = ledgerQueries.histories(queries);
            return query -> requireNonNull(found.get(query));
        });
    }

    List<Route> routes() {
        return List.of(
                Route.of("PUT " + OPERATION + "?ids", call -> place(Bodies.operation(call))),
                Route.of("PUT " + OPERATION + "/reversal?ids", this::reverse),
                Route.of(
                        "GET /v1/players/{id}/wallet?ids",
                        call -> wallets.read(call.player()).thenApply(WalletCalls::wallet)),
                Route.of("GET /v1/players/{id}/ledger?ids&before&limit", this::ledger),
                Route.of(
                        "GET /v1/items/{id}/ledger?before&limit",
                        call -> readers.run(() -> Answer.of(
                                200, ledgerQueries.itemHistory(call.text("id"), call.before(), call.limit())))));
    }

    private CompletableFuture<Answer> reverse(ApiRequest call) {
        call.requireNoBody();
        return place(Order.reverse(call.player(), call.key()));
    }

    private CompletableFuture<Answer> ledger(ApiRequest call) {
        return pages.read(new PageQuery(call.player(), call.before(), call.limit()))
                .thenApply(page -> Answer.of(200, page));
    }

    private static Answer wallet(Holdings holdings) {
        ObjectNode wallet = Json.LENIENT.valueToTree(holdings);
        Stream.of("pending", "items").filter(name -> wallet.get(name).isEmpty()).forEach(wallet::remove);
        return Answer.of(200, wallet);
    }

    private CompletableFuture<Answer> place(Order order) {
        return orders.place(order).thenApply(reply -> {
            // An erased player's key has no result left to show.
            ObjectNode result = reply.json().isEmpty()
                    ? Json.LENIENT.createObjectNode()
                    : Json.LENIENT.readValue(reply.json(), ObjectNode.class);
            ObjectNode stored =
                    Json.LENIENT.createObjectNode().put("key", order.key()).set("result", result);
            return switch (reply.status()) {
                case DONE -> Answer.of(201, stored);
                case REPEATED -> Answer.of(200, stored);
                case CONFLICT -> Answer.problem(409, "The key was used with other content, which stands.", stored);
                case REFUSED -> Answer.problem(422, result.path("refusal").asString(), stored);
                case NOT_FOUND -> Answer.problem(404, "The player has no operation with the key " + order.key() + ".");
                case UNKNOWN, INVALID, FAILED -> throw Problem.unknownOutcome();
            };
        });
    }
}
