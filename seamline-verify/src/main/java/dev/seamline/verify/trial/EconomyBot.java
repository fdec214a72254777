package dev.seamline.verify.trial;

import static dev.seamline.verify.trial.TrialGame.COIN;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.trade.Trades;
import dev.seamline.client.GameEvent;
import dev.seamline.client.PlayerStatus;
import dev.seamline.protocol.Payload;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** A bot's part in trades and queues. These actions are the API's own, so they leave no marks. */
final class EconomyBot {
    private final List<EntityId> players;
    private final RandomGenerator random;
    private final Deque<Record> due = new ArrayDeque<>();
    private final Map<EntityId, Long> updates = new HashMap<>();

    EconomyBot(List<EntityId> players, RandomGenerator random) {
        this.players = players;
        this.random = random;
    }

    static boolean leavesMarks(Payload action) {
        return !action.type().matches(".*(Trade|Queue)|AcceptMatch|Hoard");
    }

    Record start() {
        EntityId other = players.get(random.nextInt(players.size()));
        return switch (random.nextInt(10)) {
            case 0, 1, 2 -> new Trades.OpenTrade(other);
            case 3 -> new Queues.JoinQueue(EconomyRules.MODE, List.of(other));
            case 4, 5 -> new Queues.LeaveQueue(EconomyRules.MODE);
            default -> new Queues.JoinQueue(EconomyRules.MODE, List.of());
        };
    }

    /** The answer to something that the player was shown, if one is due. */
    @Nullable
    Record respond() {
        return due.pollLast();
    }

    void shown(GameEvent event, @Nullable PlayerStatus status) {
        if (event.is(Queues.MatchFound.class) && random.nextInt(8) != 0) {
            due.add(new Queues.AcceptMatch(event.as(Queues.MatchFound.class).readyCheck()));
        } else if (event.is(Trades.TradeUpdate.class)) {
            Trades.TradeUpdate update = event.as(Trades.TradeUpdate.class);
            if (update.stage() == Trades.Stage.OPEN && updates.merge(update.trade(), 1L, Long::sum) <= 6) {
                due.add(move(update, status));
            }
        }
        while (due.size() > 4) {
            due.remove();
        }
    }

    private Record move(Trades.TradeUpdate update, @Nullable PlayerStatus status) {
        if (update.revision() == 0 || random.nextInt(8) == 0) {
            Goods coins = Goods.of(COIN, random.nextInt(1, 4));
            Optional<String> item = status == null
                    ? Optional.empty()
                    : status.itemData().keySet().stream().findFirst();
            return new Trades.OfferTrade(
                    update.trade(), item.map(id -> coins.and(id, 1)).orElse(coins));
        }
        return random.nextInt(10) == 0
                ? new Trades.CancelTrade(update.trade())
                : new Trades.ConfirmTrade(update.trade(), update.revision());
    }
}
