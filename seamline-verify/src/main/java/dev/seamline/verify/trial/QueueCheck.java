package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.core.record.ComponentData;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.StoredWorld;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Holds each player's note of its place against the queue: one that is left behind would bar it from queues for good. */
final class QueueCheck {
    private static final EntityId LINE = EntityId.of("MatchQueue", EconomyRules.MODE);

    private QueueCheck() {}

    /** Once the bots have stopped, each of them comes to be in no queue, or in line with the ticket that it has noted. */
    static List<Violation> unresolved(StoredWorld stored, List<EntityId> players) {
        List<Violation> open = new ArrayList<>();
        for (EntityId player : players.stream().filter(stored::exists).toList()) {
            ComponentData place = RuntimeData.read(stored.row(player).content().runtime())
                    .components
                    .get("Queues.Place");
            if (place != null && !isAtRest(Json.LENIENT.readTree(place.data()), player, stored)) {
                open.add(new Violation(Promise.P8, player, "its place in the queue is still " + place.data()));
            }
        }
        return open;
    }

    private static boolean isAtRest(JsonNode place, EntityId player, StoredWorld stored) {
        return switch (place.required("stage").asString()) {
            case "IDLE" -> true;
            case "WAITING" ->
                stored.exists(LINE)
                        && Json.LENIENT
                                .readTree(stored.row(LINE).content().state())
                                .required("tickets")
                                .valueStream()
                                .anyMatch(ticket ->
                                        ticket.required("player").asString().equals(player.text())
                                                && ticket.required("number").equals(place.required("ticket")));
            default -> false;
        };
    }
}
