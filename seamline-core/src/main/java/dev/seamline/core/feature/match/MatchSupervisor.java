package dev.seamline.core.feature.match;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Goods;
import dev.seamline.api.KindRules.Handler;
import dev.seamline.api.Match;
import dev.seamline.api.MatchResult;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.backend.OperationResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Orders;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.engine.entity.Agenda;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.protocol.Json;

/** Sees each match to its end, whatever a crash or a broken handler has left: it runs the review, voids in time, and removes the match at last. */
public final class MatchSupervisor extends Feature {
    private static final int REVIEWS = 10;

    public MatchSupervisor(Engine engine) {
        super(engine);
    }

    /** Returns when it is next due. */
    public long upkeep(Resident match, long nowMs) {
        MatchStatus status = match.runtime.match;
        if (status != null && nowMs >= status.dueMs()) {
            advance(match, status, nowMs);
        }
        if (match.runtime.match != null && match.runtime.match.hasEnded() && match.runtime.expiresAtMs <= nowMs) {
            Operation retire = new Operation(Trigger.TIMER, match.kind.name(), () -> OperationId.RETIRE.of(match.id));
            runner.runOwn(match, retire, transaction -> ((MatchTransaction) transaction).retire());
        }
        status = match.runtime.match;
        if (status == null) {
            return Agenda.NEVER;
        }
        return status.hasEnded() ? Math.min(status.dueMs(), match.runtime.expiresAtMs) : status.dueMs();
    }

    private void advance(Resident match, MatchStatus status, long nowMs) {
        if (nowMs < status.deadlineMs()) {
            review(match, nowMs);
            return;
        }
        String reason = (status.stage() == MatchStatus.Stage.PLAYING ? "Play" : "The review")
                + " went past its time limit." + (status.reason() == null ? "" : " " + status.reason());
        Operation operation = new Operation(Trigger.TIMER, match.kind.name(), () -> OperationId.VOID.of(match.id));
        runner.runOwn(match, operation, transaction -> ((Match<?>) transaction.context()).voidAndRefund(reason));
    }

    /** Runs the review of a match that is in review. A build that has none settles the match as played. */
    private void review(Resident match, long nowMs) {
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

    /** Carries out an operator's order to one of the game's own matches. */
    public Reply carryOut(Order order, Resident match) {
        MatchStatus before = match.runtime.match;
        if (before == null) {
            return Orders.NOT_FOUND;
        }
        if (order.kind() == Order.Kind.RETRY) {
            if (before.stage() == MatchStatus.Stage.IN_REVIEW) {
                review(match, env.nowMs());
            }
            return new Reply(Reply.Status.DONE, Json.write(requireNonNull(match.runtime.match)));
        }
        MatchResult wanted = order.result();
        if (before.hasEnded()) {
            MatchResult stands = requireNonNull(before.result());
            boolean same = wanted == null
                    ? stands.isVoid()
                    : !stands.isVoid() && stands.players().equals(wanted.players());
            return new Reply(same ? Reply.Status.REPEATED : Reply.Status.CONFLICT, Json.write(stands));
        }
        Verdict verdict = runner.runOwn(match, Orders.asOperation(order), transaction -> {
            Match<?> context = (Match<?>) transaction.context();
            if (wanted == null) {
                context.voidAndRefund(order.text());
            } else {
                context.settle(wanted.players());
            }
        });
        return verdict.applied()
                ? new Reply(
                        Reply.Status.DONE,
                        Json.write(requireNonNull(
                                requireNonNull(match.runtime.match).result())))
                : new Reply(
                        Reply.Status.REFUSED,
                        Json.write(new OperationResult(Goods.NONE, Goods.NONE, null, verdict.detail())));
    }
}
