package dev.seamline.server.edge.http;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.core.backend.CommandResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.node.ObjectNode;

/** The calls that give an entity one of the game's own records. Only its owner's build judges the record. */
record CommandCalls(Orders orders) {
    static final String TO_ENTITY = "/v1/entities/{kind}/{id}/commands/{key}";

    private static final Logger LOG = LoggerFactory.getLogger(CommandCalls.class);

    List<Route> routes() {
        return List.of(
                Route.of("PUT /v1/players/{id}/commands/{key}?ids", call -> send(call, call.player())),
                Route.of("PUT " + TO_ENTITY, call -> send(call, Problem.checked("kind", () -> entity(call)))));
    }

    private static EntityId entity(ApiRequest call) {
        String kind = call.text("kind");
        if (kind.contains("/")) {
            throw new IllegalArgumentException("It is the part of an ID before the first slash.");
        }
        return call.id(kind);
    }

    private CompletableFuture<Answer> send(ApiRequest call, EntityId entity) {
        Field body = call.body().only("type", "fields");
        String type = body.get("type").text();
        Field fields = body.get("fields");
        String json = fields.isAbsent() || fields.names().isEmpty() ? "{}" : Json.write(fields.value());
        Order order = Order.command(entity, call.key(), new Payload(type, json));
        return orders.place(order).thenApply(reply -> {
            // Without the fields and the reply, which may be personal.
            LOG.atInfo()
                    .addKeyValue("entity", entity.text())
                    .addKeyValue("record", type)
                    .addKeyValue("key", order.key())
                    .addKeyValue("status", reply.status())
                    .log("A backend or an operator has sent a command.");
            return answer(order, reply);
        });
    }

    private static Answer answer(Order order, Reply reply) {
        CommandResult result = CommandResult.of(reply);
        ObjectNode stored = Json.LENIENT.createObjectNode().put("key", order.key());
        stored.setAll(Json.LENIENT.<ObjectNode>valueToTree(result));
        return switch (reply.status()) {
            case DONE -> Answer.of(201, stored);
            case REPEATED -> Answer.of(200, stored);
            case CONFLICT -> Answer.problem(409, "The key was used for another command, which stands.", stored);
            case REFUSED -> Answer.problem(422, reply.reason(), stored);
            case NOT_FOUND -> Answer.problem(404, reply.reason());
            case INVALID -> throw Problem.malformed(requireNonNull(result.field()), requireNonNull(result.problem()));
            case FAILED ->
                Answer.problem(500, "The key is unused, so send the same call again after a fix. " + reply.reason());
            case UNKNOWN -> throw Problem.unknownOutcome();
        };
    }
}
