package dev.seamline.api.trade;

import static java.util.Objects.requireNonNullElse;

import dev.seamline.api.DefinitionException;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.PlayerRules;
import dev.seamline.api.RecordName;
import dev.seamline.api.Rules;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The actions, the events and the component of trades. An action that is applied has the {@link TradeUpdate} that it
 * caused as its result. Offers are held in escrow, so neither side can spend what it has offered. When
 * both have confirmed the same revision, the goods change hands in one transaction, and neither can refuse them.
 */
public final class Trades {
    /** An action: starts a trade. It is rejected if the other player is not online. */
    public record OpenTrade(EntityId with) {}

    /** An action: replaces this player's offer, whose goods count towards the new one, and withdraws both confirmations. */
    public record OfferTrade(EntityId trade, Goods goods) {}

    /** An action: accepts the offers as they were at a revision. It is rejected if they have changed since. */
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
     * @param endsAt when it is cancelled if it is still open. Null once it has ended, and in a trade that 0.1.0 opened
     * @param reason why it was cancelled
     */
    public record TradeUpdate(
            EntityId trade,
            long number,
            long revision,
            Stage stage,
            List<Side> sides,
            @Nullable Instant endsAt,
            @Nullable String reason) {
        public TradeUpdate(EntityId trade, long number, long revision, Stage stage, List<Side> sides) {
            this(trade, number, revision, stage, sides, null, null);
        }
    }

    /** A component that the player's client is shown: the latest update of each of its open trades, the oldest trade first. */
    @RecordName("Trades.Open")
    public record Open(List<TradeUpdate> trades) {}

    /** An event: the trade has refused an offer or a confirmation. The action's answer says so too. */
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
        Traders.define(players, lifetime);
    }
}
