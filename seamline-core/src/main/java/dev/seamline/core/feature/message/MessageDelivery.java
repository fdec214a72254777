package dev.seamline.core.feature.message;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.Delivery;
import dev.seamline.api.EntityId;
import dev.seamline.api.KindRules.Handler;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.ReturnCause;
import dev.seamline.api.queue.Queues;
import dev.seamline.api.spec.Trigger;
import dev.seamline.api.trade.Trades;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.engine.combat.HitClaim;
import dev.seamline.core.engine.combat.HitValidator;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.engine.handler.Transaction;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Branch;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.store.Message;
import dev.seamline.protocol.Outcome;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Decides what a message does to the entity that it reaches. */
final class MessageDelivery extends Feature {
    /** Heirs can form a ring. */
    private static final int MAX_HOPS = 8;

    private static final Verdict NOBODY = Verdict.rejected(ReturnCause.NO_RECEIVER, "There is no such entity.");

    private static final Set<String> LIBRARIES = Set.of(Trades.class.getPackageName(), Queues.class.getPackageName());

    private static final Verdict BUSY = Verdict.rejected(ReturnCause.BUSY, "The receiver cannot keep up.");
    private static final Envelope.Returned UNEXPLAINED = new Envelope.Returned(ReturnCause.UNKNOWN, "It was refused.");

    /**
     * A message, out of its envelope if it had one.
     *
     * @param keeper the entity whose row takes it in: the addressee, or the cell of an ephemeral one
     * @param to null for an ephemeral entity that is gone
     */
    private record Letter(
            Message message,
            Resident keeper,
            EntityId addressee,
            @Nullable Resident to,
            @Nullable Stored body,
            @Nullable Envelope envelope) {
        @Nullable
        HitClaim claim() {
            return envelope instanceof Envelope.Deliver sent ? sent.claim() : null;
        }

        /** Why it has come back, if it has. */
        Envelope.@Nullable Returned returned() {
            if (envelope instanceof Envelope.Reply reply) {
                return reply.returned();
            } else if (envelope instanceof Envelope.Deliver sent && sent.returned() != null) {
                return sent.returned();
            }
            return message.kind() == Message.Kind.RETURN ? UNEXPLAINED : null;
        }

        Delivery delivery() {
            Envelope.Returned why = returned();
            return why == null
                    ? new Delivery(message.from(), message.goods())
                    : new Delivery(message.from(), message.goods(), why.cause(), why.reason());
        }
    }

    private final HitValidator hitValidator = new HitValidator(env, scene);

    private final AskDelivery asks;
    private final KeptReplies keptReplies;
    private final BiConsumer<Resident, Envelope.Reply> actions;

    MessageDelivery(Engine engine, AskDelivery asks, BiConsumer<Resident, Envelope.Reply> actions) {
        super(engine);
        this.asks = asks;
        keptReplies = new KeptReplies(engine);
        this.actions = actions;
    }

    /**
     * Hands a message to its receiver. Returns false, having done nothing, if it would be refused for lack of goods
     * while the receiver's inbox may hold some.
     */
    boolean deliver(Resident keeper, Message message, @Nullable Envelope envelope, boolean inboxRead) {
        if (!(envelope instanceof Envelope.SystemMessage work)) {
            Letter letter = letter(keeper, message, envelope);
            return deliver(letter, inboxRead);
        }
        // If it meets a limit, the runner reports that.
        if (keeper.state != null) {
            Letter letter = new Letter(message, keeper, keeper.id, keeper, work.body(), work);
            Operation operation = operation(Trigger.MESSAGE, letter);
            Consumer<Transaction> body = transaction -> work.apply(transaction, message.from());
            if (work instanceof Envelope.Spawn) {
                runner.run(keeper, operation, body);
            } else {
                runner.runOwn(keeper, operation, body);
            }
        }
        return true;
    }

    /** Whether a receiver that cannot keep up may send a message back unread. */
    boolean mayPushBack(Message message, @Nullable Envelope envelope) {
        Stored body = message.body();
        if (!message.kind().mayBeRefused() || body == null || envelope instanceof Envelope.SystemMessage) {
            return false;
        }
        // A trade or a queue asks for what can be refused. Its messages tell of what has happened, often as their
        // sender ends.
        RecordCodec codec = env.rules().codecNamed(body.type());
        return codec == null || !LIBRARIES.contains(codec.spec().type().getPackageName());
    }

    /** Sends such a message back. */
    void pushBack(Resident keeper, Message message, @Nullable Envelope envelope) {
        env.reached(Branch.SENDER_PUSHED_BACK, keeper.id);
        sendBack(letter(keeper, message, envelope), BUSY);
    }

    private Letter letter(Resident keeper, Message message, @Nullable Envelope envelope) {
        if (envelope == null) {
            return new Letter(message, keeper, keeper.id, keeper, message.body(), null);
        }
        Resident to = envelope.to().equals(keeper.id)
                ? keeper
                : keeper.ephemerals == null ? null : keeper.ephemerals.get(envelope.to());
        Stored body = envelope.body();
        if (body != null && envelope instanceof Envelope.Reply) {
            body = env.rules().clientRecords().underPresentName(body);
        }
        // The goods of an ephemeral asker that is gone are its keeper's.
        return to == null
                        && envelope instanceof Envelope.Reply
                        && !message.goods().isEmpty()
                ? new Letter(message, keeper, keeper.id, keeper, null, null)
                : new Letter(message, keeper, envelope.to(), to, body, envelope);
    }

    private void sendBack(Letter letter, Verdict why) {
        if (letter.envelope() instanceof Envelope.Ask ask) {
            asks.refuse(letter.keeper(), letter.message(), ask, why);
        } else if (letter.claim() == null || wantsItBack(letter)) {
            env.reached(Branch.MESSAGE_RETURNED, letter.addressee());
            passOn(
                    letter,
                    transaction -> transaction.sendBack(letter.addressee(), letter.message(), letter.body(), why));
        }
    }

    private boolean deliver(Letter letter, boolean inboxRead) {
        Message message = letter.message();
        Resident to = letter.to();
        boolean erased = letter.addressee().isPseudonym();
        if (message.kind().mayBeRefused()) {
            // A cell that an earlier build had still has its state.
            boolean gone = erased || !env.rules().mayExist(letter.keeper().id);
            Verdict verdict = to == null || to.state == null || gone ? NOBODY : offer(letter, to, inboxRead);
            if (verdict instanceof Verdict.Deferred deferred && deferred.reason() instanceof Verdict.Unread) {
                return false;
            }
            if (!verdict.applied()) {
                sendBack(letter, verdict);
            }
        } else if (to != null && !erased && (to.state != null || comesToLife(letter, to))) {
            impose(letter, to);
        } else if (to != null && !message.goods().isEmpty()) {
            inherit(letter, to);
        }
        return true;
    }

    /** Whoever has asked was alive then, so one that has no state now was erased. */
    private boolean comesToLife(Letter letter, Resident to) {
        return to.kind.initial() != null
                && env.rules().mayExist(to.id)
                && !(letter.envelope() instanceof Envelope.Reply);
    }

    private void inherit(Letter letter, Resident ended) {
        Message message = letter.message();
        env.reached(Branch.MESSAGE_INHERITED, ended.id);
        if (message.hops() >= MAX_HOPS) {
            env.exceeded(
                    ended.id,
                    "passing goods to an heir",
                    WorkLimit.HEIRS,
                    "Goods have been passed on " + MAX_HOPS + " times, so they go to the lost-and-found.");
        }
        EntityId heir =
                ended.runtime.heir == null || message.hops() >= MAX_HOPS ? EntityId.LOST_AND_FOUND : ended.runtime.heir;
        passOn(
                letter,
                transaction -> transaction.send(
                        letter.addressee(), heir, Message.Kind.REWARD, null, message.goods(), message.hops() + 1));
    }

    private static String reasonOf(Branch objection) {
        return switch (objection) {
            case HIT_TOO_OLD -> "The hit came too late.";
            case HIT_ON_EARLIER_LIFE -> "The target has left the world, or begun a new life.";
            case HIT_REPEATED -> "This contact has landed already.";
            default -> "The target was not there.";
        };
    }

    private Verdict offer(Letter letter, Resident to, boolean inboxRead) {
        if (letter.envelope() instanceof Envelope.Ask ask) {
            return asks.offer(to, letter.message(), ask, inboxRead);
        }
        HitClaim claim = letter.claim();
        Branch objection = claim == null ? null : hitValidator.objection(to, claim);
        if (objection != null) {
            env.reached(objection, to.id);
            return Verdict.rejected(ReturnCause.MISSED, reasonOf(objection));
        }
        Trigger trigger = claim == null ? Trigger.MESSAGE : Trigger.HIT;
        Verdict verdict = runner.attempt(to, operation(trigger, letter), inboxRead, transaction -> {
            transaction.accept(letter.message().goods());
            handle(transaction, to, trigger, letter, HandlerCall::handler);
        });
        if (claim != null && verdict.applied()) {
            env.reached(Branch.HIT_LANDED, to.id);
            hitValidator.landed(to, claim);
        }
        return verdict;
    }

    /** A hit carries no goods, so its return is worth a row only if the attacker would handle it. */
    private boolean wantsItBack(Letter letter) {
        return takesBack(letter.message().from(), requireNonNull(letter.body()));
    }

    private boolean takesBack(EntityId sender, Stored body) {
        KindSpec kind = env.rules().kindNamed(sender.kind());
        return kind == null || HandlerCall.exists(env.rules(), kind, Trigger.RETURN, body.type());
    }

    /** The goods and a match's notice arrive first, on their own, so that no handler can turn them away. */
    private void impose(Letter letter, Resident to) {
        Stored body = letter.body();
        boolean reward = letter.message().kind() == Message.Kind.REWARD;
        Trigger trigger = reward ? Trigger.MESSAGE : letter.returned() == null ? Trigger.REPLY : Trigger.RETURN;
        boolean alive = runner.bringToLife(to);
        runner.runSurely(to, operation(trigger, letter), transaction -> {
            transaction.force(letter.message().goods());
            if (reward && body != null) {
                transaction.emit(body);
            }
        });
        if (to.wallet.hasPending()) {
            env.reached(Branch.REWARD_PENDING, to.id);
        }
        Verdict handled = null;
        if (alive
                && body != null
                && HandlerCall.exists(env.rules(), to.kind, trigger, body.type())
                && !(letter.envelope() instanceof Envelope.Reply
                        && keptReplies.keepIfTooNew(to, trigger, body, letter.delivery()))) {
            Class<?> type =
                    requireNonNull(env.rules().codecNamed(body.type())).spec().type();
            for (Handler part : HandlerCall.handler(to.kind, trigger, type).parts()) {
                handled = runner.run(
                        to,
                        operation(trigger, letter),
                        transaction -> handle(transaction, to, trigger, letter, any -> part));
            }
        }
        if (letter.envelope() instanceof Envelope.Reply reply && reply.action() != null) {
            actions.accept(to, reworded(reply, handled));
        }
    }

    /** The asker knows what a refusal means to its player, so its handler's rejection gives the action its reason. */
    private static Envelope.Reply reworded(Envelope.Reply reply, @Nullable Verdict handled) {
        Envelope.Returned refusal = reply.returned();
        if (refusal == null || !(handled instanceof Verdict.Decided) || handled.outcome() != Outcome.REJECTED) {
            return reply;
        }
        return new Envelope.Reply(
                reply.to(), reply.action(), reply.body(), new Envelope.Returned(refusal.cause(), handled.detail()));
    }

    private void handle(
            Transaction transaction,
            Resident to,
            Trigger trigger,
            Letter letter,
            Function<HandlerCall, Handler> which) {
        if (letter.body() != null) {
            HandlerCall call = HandlerCall.stored(env.rules(), to.kind, trigger, letter.body());
            if (letter.message().kind() == Message.Kind.FROM_CLIENT) {
                transaction.fromClient(call.argument());
            }
            transaction.call(which.apply(call), call.argument(), letter.delivery());
        }
    }

    private void passOn(Letter letter, Consumer<Transaction> sending) {
        runner.runSurely(letter.keeper(), operation(Trigger.MESSAGE, letter), sending);
    }

    private static Operation operation(Trigger trigger, Letter letter) {
        Message.Key key = letter.message().key();
        String rule = letter.body() == null ? "goods" : letter.body().type();
        return new Operation(trigger, rule, () -> OperationId.ofMessage(key.origin(), key.number()));
    }
}
