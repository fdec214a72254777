package dev.seamline.api;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId.Names;

/**
 * One player's part in a match result.
 *
 * @param outcome the game's own word, such as {@code win}
 * @param rewards new goods for the player. If an amount may come to 0, make them with {@link Goods#withoutZeros}
 */
public record Standing(EntityId player, String outcome, long score, Goods rewards) {
    public Standing {
        if (!InvalidValueException.requirePresent("A player's ID", player)
                .kind()
                .equals(EntityId.PLAYER)) {
            throw new InvalidValueException(
                    "A standing is for a player, but " + player + " is not one.", player.text());
        }
        Names.check("A match outcome", outcome);
        requireNonNull(rewards, "rewards").requireNoItems();
    }
}
