package dev.seamline.core.feature.match;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.MatchLeft;
import dev.seamline.api.MatchResult;
import dev.seamline.api.MatchSettled;
import dev.seamline.api.Standing;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Transaction;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Env;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.state.MatchStatus;
import dev.seamline.core.state.RuntimeData;
import dev.seamline.core.state.TimerQueue;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.OutboxEvent;
import dev.seamline.core.store.ResultRow;
import dev.seamline.core.store.SettlementRows;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Json;
import java.util.ArrayList;
import java.util.List;

/** Lays out a result, its rewards and its outbox event for one batch, so that all of them happen or none. */
final class Settlement {
    private Settlement() {}

    /** Gives a match of the game its new status, and settles it if that is its end. Its own row fences it. */
    static void advance(Resident match, MatchStatus status, Env env, OpenBatch batch) {
        RuntimeData runtime = match.runtime;
        boolean endsNow = status.hasEnded() && !requireNonNull(runtime.match).hasEnded();
        runtime.match = status;
        if (endsNow) {
            MatchResult result = withReplayDigest(requireNonNull(status.result()), runtime);
            runtime.match = status.ended(result);
            runtime.expiresAtMs = env.nowMs() + env.limit(Limit.ENDED_MS);
            write(result, runtime.content, env, batch);
        }
        if (status.hasEnded()) {
            runtime.timers = TimerQueue.EMPTY;
        }
    }

    /** Tells a player that it no longer plays in a match, if the game listens for that. */
    static void tellLeft(Transaction transaction, EntityId player, EntityId match) {
        if (transaction.env.rules().kindOf(player).handler(Trigger.MESSAGE, MatchLeft.class) != null) {
            Stored body = transaction.env.rules().codecOf(MatchLeft.class).store(new MatchLeft(match));
            transaction.send(match, player, Message.Kind.ORDINARY, body, Goods.NONE, 0);
        }
    }

    private static MatchResult withReplayDigest(MatchResult result, RuntimeData runtime) {
        return new MatchResult(
                result.match(),
                result.ruleVersion(),
                result.serverBuild(),
                result.firstTick(),
                result.lastTick(),
                result.players(),
                result.voidReason(),
                runtime.steps == 0 ? null : Long.toHexString(runtime.stepsDigest));
    }

    private static void write(MatchResult result, long contentVersion, Env env, OpenBatch batch) {
        SettlementRows report = reportOf(result, contentVersion, env);
        report.book(batch.writes());
        report.rewards().forEach(batch::post);
        env.reached(result.isVoid() ? Branch.MATCH_VOIDED : Branch.MATCH_SETTLED, result.match());
    }

    static SettlementRows reportOf(MatchResult result, long contentVersion, Env env) {
        long nowMs = env.nowMs();
        EntityId match = result.match();
        String json = Json.write(result);
        Cause cause = new Cause(OperationId.RESULT.of(match), match.kind(), null, contentVersion);
        RecordCodec notices = env.rules().codecOf(MatchSettled.class);
        List<Transfer> transfers = new ArrayList<>();
        List<Message> messages = new ArrayList<>();
        for (Standing standing : result.players()) {
            Goods rewards = standing.rewards();
            rewards.amounts()
                    .forEach((asset, amount) ->
                            transfers.add(new Transfer(null, standing.player(), asset, amount, cause, nowMs)));
            MatchSettled notice = new MatchSettled(match, standing.outcome(), standing.score(), rewards);
            // The reward is the player's from now on, so a dormant one need not be woken for it.
            messages.add(new Message(
                    new Message.Key(standing.player(), env.self(), env.nextNumber()),
                    match,
                    Message.Kind.REWARD,
                    notices.store(notice),
                    rewards,
                    0,
                    nowMs + env.limit(Limit.REWARD_FOLD_MS)));
        }
        String type = result.isVoid() ? OutboxEvent.MATCH_VOIDED : OutboxEvent.MATCH_SETTLED;
        return new SettlementRows(
                new ResultRow(match, json, nowMs),
                transfers,
                messages,
                new OutboxEvent(cause.operation(), type, json, nowMs));
    }
}
