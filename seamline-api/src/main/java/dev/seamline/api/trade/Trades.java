package dev.seamline.api.trade;

import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.DefinitionException;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.Rules;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The actions and the event of a trade. Offers are held in escrow, so neither side can spend what it has offered. When
 * both have confirmed the same revision, the goods change hands in one transaction, and neither can refuse them.
 */
public final class Trades {
    /** An action: starts a trade. Both players then get a {@link TradeUpdate}. It is cancelled at once if the other is not online. */
    public record OpenTrade(EntityId with) {}

    /** An action: replaces this player's offer, whose goods count towards the new one, and withdraws both confirmations. */
    public record OfferTrade(EntityId trade, Goods goods) {}

    /** An action: accepts the offers as they were at a revision. It does nothing if they have changed since. */
    public record ConfirmTrade(EntityId trade, long revision) {}

    /** An action: ends the trade, and gives each side its offer back. */
    public record CancelTrade(EntityId trade) {}

    /** How far a trade is. */
    public enum Stage {
        OPEN,
        DONE,
        CANCELLED
    }

    /** One player's part in a trade. */
    public record Side(EntityId player, Goods offer, boolean confirmed) {}

    /**
     * The event that both players get after each change.
     *
     * @param number orders the updates of one trade, which may arrive in any order: keep the highest
     * @param revision counts the offers
     * @param sides with no offers once it is cancelled
     * @param reason why it was cancelled
     */
    public record TradeUpdate(
            EntityId trade,
            long number,
            long revision,
            Stage stage,
            List<Side> sides,
            @Nullable String reason) {
        public TradeUpdate(EntityId trade, long number, long revision, Stage stage, List<Side> sides) {
            this(trade, number, revision, stage, sides, null);
        }
    }

    /** An event: an offer was too large, too late or more than the player has, or a confirmation was for offers that have changed. */
    public record TradeRefused(EntityId trade, String reason) {
        public TradeRefused {
            reason = requireNonNullElse(reason, "");
        }

        public TradeRefused(EntityId trade) {
            this(trade, "");
        }
    }

    private Trades() {}

    /** Adds trading to a game. A trade is cancelled when a trader logs out, or if it is still open after its lifetime. */
    public static <S extends Record> void define(Rules rules, PlayerRules<S> players, Duration lifetime) {
        DefinitionException.unless(
                lifetime.compareTo(Duration.ZERO) > 0 && lifetime.toDays() < 365,
                "A trade has a lifetime of " + lifetime + ". Make it positive, and under a year.");
        Escrow.define(rules, lifetime);
        Traders.define(rules, players, lifetime);
    }
}
