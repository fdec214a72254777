package dev.seamline.core.feature.match;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Match;
import dev.seamline.api.MatchResult;
import dev.seamline.api.spec.Handler;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.MatchStatus;

/** Sees each match to its end, whatever a crash or a broken handler has left: it runs the review, or voids in time. */
public final class MatchSupervisor {
    private static final int REVIEWS = 10;

    private final Pipeline pipeline;
    private final HandlerRunner runner;

    public MatchSupervisor(Pipeline pipeline, HandlerRunner runner) {
        this.pipeline = pipeline;
        this.runner = runner;
    }

    public void upkeep(Resident match, long nowMs) {
        MatchStatus status = match.runtime.match;
        if (status == null || nowMs < status.dueMs()) {
            return;
        }
        if (nowMs < status.deadlineMs()) {
            review(match, nowMs);
            return;
        }
        String reason = (status.stage() == MatchStatus.Stage.PLAYING ? "Play" : "The review")
                + " went past its time limit." + (status.reason() == null ? "" : " " + status.reason());
        Operation operation = new Operation(Trigger.TIMER, match.kind.name(), () -> OperationId.VOID.of(match.id));
        runner.run(match, operation, transaction -> ((Match<?>) transaction.context()).voidAndRefund(reason));
    }

    /** Runs the review of a match that is in review. A build that has none settles the match as played. */
    public void review(Resident match, long nowMs) {
        MatchStatus status = requireNonNull(match.runtime.match);
        MatchResult played = requireNonNull(status.result());
        long againMs = Math.max(1, requireNonNull(match.kind.match()).reviewMs() / REVIEWS);
        match.runtime.match = status.inReview(played, status.deadlineMs(), nowMs + againMs);
        pipeline.open().join(match);
        Handler handler = match.kind.handler(Trigger.REVIEW, MatchResult.class);
        long version = match.commit.version;
        runner.run(
                match,
                new Operation(Trigger.REVIEW, match.kind.name(), () -> OperationId.REVIEW.of(match.id, version)),
                transaction -> {
                    if (handler == null) {
                        ((Match<?>) transaction.context()).settle(played.players());
                    } else {
                        transaction.call(new HandlerCall(handler, played));
                    }
                });
    }
}
