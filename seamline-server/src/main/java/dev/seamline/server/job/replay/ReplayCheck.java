package dev.seamline.server.job.replay;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.MatchResult;
import dev.seamline.core.feature.match.Replay;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.state.ReplayPage;
import dev.seamline.protocol.Json;
import dev.seamline.store.JdbcStore;
import dev.seamline.store.query.LedgerQueries;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Whether a match's stored log leads to its stored result.
 *
 * @param steps how many were run again
 * @param skippedSteps how many are missing from the start of the log
 * @param mismatch why it does not, or null if it does
 */
public record ReplayCheck(
        String match,
        long steps,
        long skippedSteps,
        @Nullable String mismatch) {
    /**
     * Plays the match again.
     *
     * @param partial whether a log may lack its start. A page that a crash lost looks the same as one that was deleted
     */
    public static ReplayCheck of(Game game, JdbcStore store, String match, boolean partial) {
        EntityId id;
        try {
            id = new EntityId(match);
        } catch (IllegalArgumentException e) {
            return failed(match, String.valueOf(e.getMessage()));
        }
        Optional<String> storesGame = store.game();
        if (storesGame.isPresent() && !storesGame.get().equals(game.name())) {
            return failed(match, "The store belongs to " + storesGame.get() + ", not to " + game.name() + ".");
        }
        LedgerQueries.ReplayLog log = store.ledgerQueries().replayLog(id);
        if (log.result() == null) {
            return failed(match, "It has no result: it has not ended, or there is no such match.");
        }
        try {
            return play(new Rulebook(game, "replay"), store, id, log.result(), log.pages(), partial);
        } catch (JacksonException e) {
            return failed(match, "Its result or a page of its log cannot be read.");
        }
    }

    private static ReplayCheck play(
            Rulebook rules, JdbcStore store, EntityId id, String json, List<String> pages, boolean partial) {
        String match = id.text();
        MatchResult result = Json.LENIENT.readValue(json, MatchResult.class);
        if (result == null || !id.equals(result.match())) {
            return failed(match, "Its stored result is not that of this match.");
        }
        if (result.replayDigest() == null) {
            return failed(match, "It was not recorded.");
        }
        if (pages.isEmpty()) {
            return failed(match, "Its log is gone: cleaned up or erased.");
        }
        if (rules.kindNamed(id.kind()) == null) {
            return failed(match, "This build of the game has no such kind of match.");
        }
        Replay.Finding verdict = Replay.of(
                rules,
                result,
                pages.stream()
                        .map(page -> Json.LENIENT.readValue(page, ReplayPage.class))
                        .toList(),
                store.content()::files);
        String mismatch = verdict.mismatch() == null && verdict.skippedSteps() > 0 && !partial
                ? "Its first " + verdict.skippedSteps()
                        + " steps cannot be checked, since a page is missing. The rest leads to the result, which --partial accepts."
                : verdict.mismatch();
        return new ReplayCheck(match, verdict.steps(), verdict.skippedSteps(), mismatch);
    }

    private static ReplayCheck failed(String match, String mismatch) {
        return new ReplayCheck(match, 0, 0, mismatch);
    }

    /** The finding, for a person. */
    public String sentence() {
        if (mismatch != null) {
            return match + " does not replay to its result. " + mismatch;
        }
        return match + " replays to its stored result in " + steps + " steps"
                + (skippedSteps == 0 ? "." : ", from a snapshot after step " + skippedSteps + ".");
    }

    public int exitStatus() {
        return mismatch == null ? 0 : 1;
    }
}
