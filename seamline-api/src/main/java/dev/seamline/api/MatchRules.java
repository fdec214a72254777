package dev.seamline.api;

import dev.seamline.api.WorldRules.WorldSpec;
import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import java.time.Duration;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** The handlers of a kind of match. */
public final class MatchRules<S extends Record> extends KindRules<S, Match<S>, MatchRules<S>> {
    private WorldSpec.@Nullable Space space;
    private long playMs = Duration.ofHours(2).toMillis();
    private long reviewMs = Duration.ofMinutes(10).toMillis();
    private boolean recorded;

    MatchRules(Records records, Class<S> state) {
        super(records, Role.MATCH, state, null);
    }

    /** Gives each match a map of its own. All the bodies in it are handed to the match's node. */
    public MatchRules<S> space(double width, double height, Terrain terrain) {
        space = WorldRules.checkedSpace("", width, height, terrain);
        return this;
    }

    /**
     * Runs after {@link Match#finish}, before any reward, with the result as played. It calls {@link Match#settle} or
     * {@link Match#voidAndRefund}, or {@linkplain Entity#call asks a service} and leaves that to the reply's handler.
     * While the match stays in review, it runs again after each tenth of the review limit.
     */
    public MatchRules<S> onReview(BiConsumer<Match<S>, MatchResult> handler) {
        return on(Trigger.REVIEW, MatchResult.class, (match, played, delivery) -> handler.accept(match, played));
    }

    /** Runs if the match's server stops and no other can take it. Unless this ends it, it goes on at the next start. */
    public MatchRules<S> onShutdown(Consumer<Match<S>> handler) {
        return on(Trigger.SHUTDOWN, state, (match, none, delivery) -> handler.accept(match));
    }

    /** Sets how long play and review may each take before the match is voided. The defaults are 2 hours and 10 minutes. */
    public MatchRules<S> timeLimits(Duration play, Duration review) {
        DefinitionException.unless(
                play.toMillis() > 0
                        && review.toMillis() > 0
                        && play.plus(review).toDays() <= 365,
                "The time limits of " + state.getSimpleName() + " must be above zero, and a year at most.");
        playMs = play.toMillis();
        reviewMs = review.toMillis();
        return this;
    }

    /** Logs each match, so that it can be played again and checked against its result. */
    public MatchRules<S> recorded() {
        recorded = true;
        return this;
    }

    @Override
    KindSpec build() {
        KindSpec kind = build(Map.of(), null, null, new MatchSpec(space, playMs, reviewMs, recorded));
        DefinitionException.unless(
                space != null || kind.handler(Trigger.EPHEMERALS_LOST, state) == null,
                state.getSimpleName() + " has onEphemeralsLost, but no space for them. Give its rules .space(...).");
        return kind;
    }

    /** These rules, as the engine reads them. */
    @ApiStatus.Internal
    public record MatchSpec(WorldSpec.@Nullable Space space, long playMs, long reviewMs, boolean recorded) {}
}
