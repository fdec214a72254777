package dev.seamline.core.feature.order;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Goods;
import dev.seamline.api.Match;
import dev.seamline.api.MatchResult;
import dev.seamline.core.backend.OperationResult;
import dev.seamline.core.backend.Order;
import dev.seamline.core.backend.Orders;
import dev.seamline.core.backend.Reply;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.match.MatchSupervisor;
import dev.seamline.core.port.Env;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.protocol.Json;

/** Carries out an operator's orders to the game's own matches. */
final class OwnMatches {
    private final Env env;
    private final HandlerRunner runner;
    private final MatchSupervisor supervisor;

    OwnMatches(Env env, HandlerRunner runner, MatchSupervisor supervisor) {
        this.env = env;
        this.runner = runner;
        this.supervisor = supervisor;
    }

    Reply steer(Order order, Resident match) {
        MatchStatus before = match.runtime.match;
        if (before == null) {
            return Orders.NOT_FOUND;
        }
        if (order.kind() == Order.Kind.RETRY) {
            if (before.stage() == MatchStatus.Stage.IN_REVIEW) {
                supervisor.review(match, env.nowMs());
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
        Verdict verdict = runner.run(match, Orders.asOperation(order), transaction -> {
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
