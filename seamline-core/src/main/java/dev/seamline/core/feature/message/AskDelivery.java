package dev.seamline.core.feature.message;

import dev.seamline.api.Delivery;
import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.ReturnCause;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.entity.Ephemerals;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.AskReplies;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.port.Branch;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Message;
import dev.seamline.core.store.Transfer;
import dev.seamline.protocol.Outcome;

/** Decides each ask, in the batch that takes it out of its inbox. Whatever happens, its askers get their replies. */
final class AskDelivery extends Feature {
    private static final Verdict UNREADABLE = new Verdict.Decided(
            Outcome.FAILED,
            "The entity that was asked cannot be loaded. The server's log has the cause.",
            ReturnCause.FAILED,
            null);

    private static final Verdict MATCH_ENDED = Verdict.rejected(ReturnCause.NO_RECEIVER, "The match has ended.");

    AskDelivery(Engine engine) {
        super(engine);
    }

    /** Runs the ask's handler, which sends the replies unless it refuses. */
    Verdict offer(Resident to, Message message, Envelope.Ask ask, boolean inboxRead) {
        // Its handlers still run, but what it took would only go to the lost-and-found.
        if (to.runtime.match != null
                && to.runtime.match.hasEnded()
                && !AskReplies.offered(ask, message.goods()).isEmpty()) {
            return MATCH_ENDED;
        }
        return runner.attempt(to, operation(message, ask.body().type()), inboxRead, transaction -> {
            Goods offered = transaction.response().accept(ask, message.goods());
            HandlerCall call = HandlerCall.stored(env.rules(), to.kind, Trigger.ASK, ask.body());
            if (ask.fromClient()) {
                transaction.fromClient(call.argument());
            }
            transaction.call(call.handler(), call.argument(), new Delivery(message.from(), offered));
        });
    }

    void refuse(Resident keeper, Message message, Envelope.Ask ask, Verdict why) {
        env.reached(Branch.ASK_REFUSED, ask.to());
        runner.runSurely(
                keeper,
                refusal(message, ask),
                transaction -> AskReplies.refused(ask, message.goods(), why).forEach(transaction::send));
    }

    /** Refuses for an entity that has no resident. The open batch must write its row, which is the fence. */
    void refuseUnloaded(Message message, Envelope.Ask ask) {
        env.reached(Branch.ASK_REFUSED, ask.to());
        OpenBatch batch = pipeline.open();
        Operation operation = refusal(message, ask);
        for (AskReplies.Outgoing outgoing : AskReplies.refused(ask, message.goods(), UNREADABLE)) {
            EntityId asker = outgoing.reply().to();
            EntityId account = env.rules().isEphemeral(asker) ? Ephemerals.homeOf(asker) : asker;
            Message.Key key = new Message.Key(account, env.self(), env.nextNumber());
            // Under the reply's own number, since two askers may have one account.
            Cause cause = new Cause(OperationId.ofMessage(key.origin(), key.number()), operation.rule(), null);
            outgoing.goods()
                    .amounts()
                    .forEach((asset, amount) -> batch.writes()
                            .transfers()
                            .add(new Transfer(message.to(), account, asset, amount, cause, env.nowMs())));
            batch.post(new Message(
                    key,
                    outgoing.from(),
                    Message.Kind.RETURN,
                    outgoing.reply().sealed(),
                    outgoing.goods(),
                    0,
                    env.nowMs()));
        }
    }

    private static Operation refusal(Message message, Envelope.Ask ask) {
        return operation(message, Cause.REFUSED + ask.body().type());
    }

    private static Operation operation(Message message, String rule) {
        Message.Key key = message.key();
        return new Operation(Trigger.ASK, rule, () -> OperationId.ofMessage(key.origin(), key.number()));
    }
}
