package dev.seamline.verify.trial;

import static dev.seamline.verify.trial.TrialGame.COIN;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import dev.seamline.api.Standing;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Reply;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;

/** The orders of a studio's backend in the trial, and what it was told. Keys are few, so many repeat or clash. It is thread-safe. */
public final class BackendBot {
    /** An order, and a reply that was not unknown. */
    record Answered(Order order, Reply reply) {}

    private final List<EntityId> players;
    private final RandomGenerator random;
    private final List<Answered> answers = new ArrayList<>();
    private long made;

    public BackendBot(List<EntityId> players, long seed) {
        this.players = players;
        random = new SplittableRandom(seed);
    }

    /** A wallet operation, a reversal, a command, or the end of an outside match. */
    public synchronized Order next() {
        long number = made++ / 6 + random.nextInt(2);
        String key = "k" + number;
        EntityId player = players.get((int) (number % players.size()));
        EntityId match = EntityId.of(Order.OUTSIDE_MATCH, player.name() + '-' + key);
        long amount = random.nextInt(6) == 0 ? 500 : 2;
        return switch (random.nextInt(12)) {
            case 8, 9, 10, 11 -> CommandRules.draw(player, key, random);
            case 0, 1, 2 -> Order.operate(player, key, Goods.of(COIN, amount), Goods.of("token", 5));
            case 3 -> Order.reverse(player, key);
            case 4 -> Order.voidMatch(match, "An operator said so.");
            default -> Order.settle(resultOf(match, List.of(player), amount));
        };
    }

    /** What an operator might do to one of the game's matches. */
    synchronized Order meddle(EntityId match, List<EntityId> entrants) {
        return switch (random.nextInt(3)) {
            case 0 -> Order.voidMatch(match, "An operator said so.");
            case 1 -> Order.retry(match);
            default -> Order.settle(resultOf(match, entrants, 1));
        };
    }

    private static MatchResult resultOf(EntityId match, List<EntityId> winners, long coins) {
        return new MatchResult(
                match,
                "1",
                "outside",
                0,
                0,
                winners.stream()
                        .map(player -> new Standing(player, "win", 0, Goods.of(COIN, coins)))
                        .toList());
    }

    public synchronized void answered(Order order, Reply reply) {
        answers.add(new Answered(order, reply));
    }

    synchronized List<Answered> answers() {
        return List.copyOf(answers);
    }
}
