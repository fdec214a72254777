package dev.seamline.store.query;

import dev.seamline.api.EntityId;
import dev.seamline.api.MatchResult;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.protocol.Json;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * What the store says of a match.
 *
 * @param reason why it was voided, or what last went wrong
 * @param deadlineMs when a match that has not ended will be voided
 * @param result as played while it is in review, and as it stands once it has ended
 */
public record MatchState(
        EntityId id,
        MatchStatus.Stage stage,
        @Nullable String reason,
        @Nullable Long deadlineMs,
        List<MatchStatus.Entrant> entrants,
        @Nullable MatchResult result) {
    /** A match that has ended with this result, which is JSON. */
    public static MatchState ended(String json) {
        return ended(Json.LENIENT.readValue(json, MatchResult.class));
    }

    public static MatchState ended(MatchResult result) {
        MatchStatus.Stage stage = result.isVoid() ? MatchStatus.Stage.VOIDED : MatchStatus.Stage.SETTLED;
        return new MatchState(result.match(), stage, result.voidReason(), null, List.of(), result);
    }

    /** A match that still has its row. */
    public static MatchState of(EntityId id, MatchStatus status, @Nullable String problem) {
        return new MatchState(
                id,
                status.stage(),
                problem == null ? status.reason() : "Its row is set aside: " + problem,
                status.hasEnded() ? null : status.deadlineMs(),
                status.entrants(),
                status.result());
    }

    public boolean hasEnded() {
        return deadlineMs == null;
    }

    /** The stage as users read it. */
    public String state() {
        return stage.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
