package dev.seamline.core.state;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchResult;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Where a match stands. It is in the match's row, so it shows through any failure.
 *
 * @param reason what last went wrong, or why it was voided
 * @param deadlineMs when it is voided if it is still in this stage
 * @param reviewAtMs when its review is run next
 * @param result as played while it is in review, and as it stands once it has ended
 * @param unknown the fields of a later release, as in {@link Extensible}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ApiStatus.Internal
public record MatchStatus(
        Stage stage,
        @Nullable String reason,
        long firstTick,
        long deadlineMs,
        long reviewAtMs,
        List<Entrant> entrants,
        @Nullable MatchResult result,
        @JsonAnySetter @JsonAnyGetter Map<String, JsonNode> unknown) {
    /** Stored by name. */
    public enum Stage {
        PLAYING,
        IN_REVIEW,
        SETTLED,
        VOIDED
    }

    /**
     * A player that the match was spawned with.
     *
     * @param asOf the version of the player at which {@code present} was true, since news of it may come out of order
     */
    public record Entrant(EntityId player, Goods fee, boolean present, long asOf) {}

    public static MatchStatus playing(long firstTick, long deadlineMs, List<Entrant> entrants) {
        return new MatchStatus(Stage.PLAYING, null, firstTick, deadlineMs, 0, entrants, null, Map.of());
    }

    public boolean hasEnded() {
        return stage == Stage.SETTLED || stage == Stage.VOIDED;
    }

    /** When it next needs looking at. */
    public long dueMs() {
        return switch (stage) {
            case PLAYING -> deadlineMs;
            case IN_REVIEW -> Math.min(deadlineMs, reviewAtMs);
            case SETTLED, VOIDED -> Long.MAX_VALUE;
        };
    }

    public MatchStatus inReview(MatchResult played, long newDeadlineMs, long newReviewAtMs) {
        return new MatchStatus(
                Stage.IN_REVIEW, reason, firstTick, newDeadlineMs, newReviewAtMs, entrants, played, unknown);
    }

    public MatchStatus ended(MatchResult stands) {
        return new MatchStatus(
                stands.isVoid() ? Stage.VOIDED : Stage.SETTLED,
                stands.voidReason(),
                firstTick,
                0,
                0,
                entrants,
                stands,
                unknown);
    }

    /** Out of time, so that it is voided at once. */
    public MatchStatus expired(String why) {
        return new MatchStatus(stage, why, firstTick, 0, 0, entrants, result, unknown);
    }

    public MatchStatus failed(String why) {
        return new MatchStatus(stage, why, firstTick, deadlineMs, reviewAtMs, entrants, result, unknown);
    }

    public MatchStatus attended(EntityId player, boolean present, long asOf) {
        int at = 0;
        while (at < entrants.size() && !entrants.get(at).player().equals(player)) {
            at++;
        }
        if (at == entrants.size() || entrants.get(at).asOf() >= asOf) {
            return this;
        }
        List<Entrant> next = new ArrayList<>(entrants);
        next.set(at, new Entrant(player, entrants.get(at).fee(), present, asOf));
        return withEntrants(next);
    }

    public MatchStatus withEntrants(List<Entrant> next) {
        return new MatchStatus(stage, reason, firstTick, deadlineMs, reviewAtMs, next, result, unknown);
    }
}
