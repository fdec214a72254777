package dev.seamline.core.feature.match;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Match;
import dev.seamline.api.MatchResult;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Position;
import dev.seamline.api.Standing;
import dev.seamline.api.Travel;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.EntityContext;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.store.Message;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A match, as a handler sees it. */
final class MatchContext<S extends Record> extends EntityContext<S> implements Match<S> {
    private final MatchTransaction transaction;
    private final Env env;
    private final Resident resident;

    MatchContext(MatchTransaction transaction) {
        super(transaction);
        this.transaction = transaction;
        env = transaction.env;
        resident = transaction.resident;
    }

    private MatchStatus status() {
        transaction.checkOpen();
        return requireNonNull(transaction.status);
    }

    @Override
    public void despawn(EntityId heir) {
        throw new IllegalStateException("A match cannot despawn. Settle or void it, and it goes by itself.");
    }

    @Override
    public boolean fits(Record value) {
        transaction.checkOpen();
        if (transaction.isRepeatable()) {
            throw new IllegalStateException("A recorded match cannot ask what fits. Bound its records by counting.");
        }
        return super.fits(value);
    }

    @Override
    public Travel moveToward(Position target, double speed) {
        transaction.checkOpen();
        if (transaction.isRepeatable()) {
            // How soon a way is found depends on what else its node searches for.
            throw new IllegalStateException(
                    "A recorded match cannot itself call moveToward. Give the body to an entity in its space.");
        }
        return super.moveToward(target, speed);
    }

    @Override
    public long elapsedTicks() {
        return Math.max(0, transaction.nowMs / env.rules().tickMs() - status().firstTick());
    }

    @Override
    public List<EntityId> players() {
        return status().entrants().stream().map(MatchStatus.Entrant::player).toList();
    }

    @Override
    public List<EntityId> leavers() {
        requireSpace();
        return status().entrants().stream()
                .filter(each -> !each.present())
                .map(MatchStatus.Entrant::player)
                .toList();
    }

    @Override
    public Position at(double x, double y) {
        requireSpace();
        return grid().clamp(Position.of(x, y).in(id().text()));
    }

    private void requireSpace() {
        if (requireNonNull(resident.kind.match()).space() == null) {
            throw new IllegalStateException(
                    resident.kind.name() + " has no private space. Give its rules .space(...).");
        }
    }

    @Override
    public void admit(EntityId player, Position position) {
        transaction.count(1);
        String rule = "Only a player can be admitted, and only to a position from at(x, y).";
        if (!InvalidValueException.requirePresent("An entity ID", player).kind().equals(EntityId.PLAYER)) {
            throw new InvalidValueException(rule, player.text());
        }
        if (!position.space().equals(id().text())) {
            throw new IllegalArgumentException(rule);
        }
        transaction.send(new Envelope.Admit(player, position));
    }

    @Override
    public MatchResult finish(List<Standing> players) {
        MatchResult first = status().result();
        if (first != null) {
            env.reached(Branch.MATCH_FINISHED_AGAIN, id());
            return first;
        }
        if (resident.kind.handler(Trigger.REVIEW, MatchResult.class) == null) {
            return settle(players);
        }
        MatchResult played = resultOf(counted(players), null);
        long deadlineMs =
                transaction.nowMs + requireNonNull(resident.kind.match()).reviewMs();
        transaction.status = status().inReview(played, deadlineMs, 0);
        players().forEach(player -> Settlement.tellLeft(transaction, player, id()));
        return played;
    }

    @Override
    public MatchResult settle(List<Standing> players) {
        if (status().hasEnded()) {
            env.reached(Branch.MATCH_FINISHED_AGAIN, id());
            return requireNonNull(status().result());
        }
        MatchResult result = resultOf(counted(players), null);
        status().entrants().forEach(entrant -> transaction.burn(transaction.asMuchAsHeld(entrant.fee())));
        Set<EntityId> listed = players.stream().map(Standing::player).collect(Collectors.toSet());
        for (EntityId player : players()) {
            if (!listed.contains(player)) {
                tell(player, MatchSettled.UNLISTED, Goods.NONE);
            }
        }
        transaction.status = status().ended(result);
        return result;
    }

    @Override
    public MatchResult voidAndRefund(String reason) {
        if (status().hasEnded()) {
            env.reached(Branch.MATCH_FINISHED_AGAIN, id());
            return requireNonNull(status().result());
        }
        MatchResult result = resultOf(List.of(), Sizes.brief(reason));
        for (MatchStatus.Entrant entrant : status().entrants()) {
            tell(entrant.player(), MatchSettled.VOID, transaction.take(transaction.asMuchAsHeld(entrant.fee())));
        }
        transaction.status = status().ended(result);
        return result;
    }

    /** For a player that has no standing, and so gets no notice with the result. */
    private void tell(EntityId player, String outcome, Goods refund) {
        MatchSettled notice = new MatchSettled(id(), outcome, 0, new Goods(refund.amounts()));
        Stored body = env.rules().codecOf(MatchSettled.class).store(notice);
        transaction.send(id(), player, Message.Kind.REWARD, body, refund, 0);
    }

    private List<Standing> counted(List<Standing> players) {
        transaction.count(players.stream()
                .mapToInt(player -> 1 + player.rewards().amounts().size())
                .sum());
        return players;
    }

    /** The last tick is that of the play, however long the review takes. */
    private MatchResult resultOf(List<Standing> players, @Nullable String voidReason) {
        MatchStatus status = status();
        long lastTick = status.result() == null
                ? status.firstTick() + elapsedTicks()
                : status.result().lastTick();
        Rulebook rules = env.rules();
        return new MatchResult(
                id(),
                rules.ruleVersion(),
                rules.serverBuild(),
                status.firstTick(),
                lastTick,
                players,
                voidReason,
                null);
    }
}
