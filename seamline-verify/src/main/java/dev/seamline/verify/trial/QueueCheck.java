package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.api.RecordName;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.protocol.Json;
import dev.seamline.testkit.StoredWorld;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.util.ArrayList;
import java.util.List;

/** Holds each player's place and open trades against the queue and the trades: one that is left behind would stay for good. */
final class QueueCheck {
    private static final EntityId LINE = EntityId.of("MatchQueue", EconomyRules.MODE);

    @RecordName("Queues.Latest")
    private record Latest(long ticket) {}

    private QueueCheck() {}

    /** Once the bots have stopped, each of them comes to be in no trade that has ended, and in no queue or in line with its latest ticket. */
    static List<Violation> unresolved(StoredWorld stored, List<EntityId> players) {
        List<Violation> open = new ArrayList<>();
        for (EntityId player : players.stream().filter(stored::exists).toList()) {
            Queues.Place place = stored.component(player, Queues.Place.class);
            if (place.stage() != Queues.Stage.IDLE
                    && !(place.stage() == Queues.Stage.WAITING && isInLine(player, stored))) {
                open.add(new Violation(Promise.P8, player, "its place in the queue is still " + place));
            }
            stored.component(player, Trades.Open.class).trades().stream()
                    .filter(trade -> !stored.exists(trade.trade()))
                    .forEach(trade -> open.add(new Violation(Promise.P8, player, "it is still in " + trade)));
        }
        return open;
    }

    private static boolean isInLine(EntityId player, StoredWorld stored) {
        long number = stored.component(player, Latest.class).ticket();
        return stored.exists(LINE)
                && Json.LENIENT
                        .readTree(stored.row(LINE).content().state())
                        .required("tickets")
                        .valueStream()
                        .anyMatch(ticket -> ticket.required("player").asString().equals(player.text())
                                && ticket.required("number").asLong() == number);
    }
}
