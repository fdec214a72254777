package dev.seamline.core.engine.handler;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Goods;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Branch;
import dev.seamline.core.state.WalletState;
import dev.seamline.core.store.Message;
import dev.seamline.protocol.Json;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a handler says to whoever waits for it: its reply, and the ask that it leaves the decision to, if any. */
public final class Response {
    /** The most entities that may wait for one ask. */
    private static final int MAX_ASKERS = 4;
    /** Sessions come and go while their actions wait, so the window of one does not bound them. */
    private static final int MAX_WAITING_ACTIONS = 256;

    private record Question(EntityId to, Stored body, Goods goods) {}

    private final Transaction transaction;
    /** The ask that the handler runs for, unless this is a replay. */
    private Envelope.@Nullable Ask incoming;

    private Goods carried = Goods.NONE;
    private @Nullable Record result;
    private String resultJson = "";
    private Goods resultGoods = Goods.NONE;
    private @Nullable Question question;
    private @Nullable String action;
    /** The wallet as it is if the handler has only moved goods into its reply and its ask. */
    private @Nullable WalletState expectedWallet;

    Response(Transaction transaction) {
        this.transaction = transaction;
        expectedWallet = transaction.resident.keeper().wallet;
    }

    /** Takes in what an ask offers, and returns that. */
    public Goods accept(Envelope.Ask ask, Goods goods) {
        incoming = ask;
        carried = goods;
        Goods offered = AskReplies.offered(ask, goods);
        transaction.accept(offered);
        expectedWallet = transaction.wallet;
        return offered;
    }

    /** The result as JSON, or empty. */
    String json() {
        return resultJson;
    }

    /** The result with its record's name and version, for storing. */
    public @Nullable Stored result() {
        return result == null ? null : transaction.env.rules().clientRecords().result(result.getClass(), resultJson);
    }

    /** The name under which the action waits, if it has asked. */
    public @Nullable String waitingAction() {
        return action;
    }

    void reply(Record value, Goods goods) {
        Trigger trigger = transaction.operation.trigger();
        if (!trigger.isAnswered()) {
            throw new IllegalStateException(
                    "Nobody waits for a reply of this handler. Use send, or emit to tell a client something.");
        }
        if (trigger != Trigger.ASK && !goods.isEmpty()) {
            throw new IllegalStateException("Only the reply to an ask has goods.");
        }
        if (!resultGoods.isEmpty()) {
            throw new IllegalStateException("The handler has replied with goods already, and cannot reply again.");
        }
        String json = transaction.within(Limit.RECORD_BYTES, "The reply", Json.writeRecord(value));
        // First, since a handler may catch the rejection and go on.
        resultGoods = take(goods);
        resultJson = json;
        result = value;
    }

    void ask(EntityId to, Stored body, Goods goods) {
        Trigger trigger = transaction.operation.trigger();
        if (!trigger.isAnswered()) {
            send(new Question(to, body, transaction.take(goods)), null);
        } else if (trigger != Trigger.ACTION && trigger != Trigger.ASK) {
            throw new IllegalStateException("A command is answered at once, so its handler cannot ask. Use send.");
        } else if (question != null) {
            throw new IllegalStateException(
                    "An action or an ask has one answer, so its handler can ask once. The asked entity may ask on.");
        } else {
            requireRoom(trigger);
            question = new Question(to, body, take(goods));
        }
    }

    private void requireRoom(Trigger trigger) {
        if (incoming != null && incoming.askers().size() >= MAX_ASKERS) {
            throw transaction.exceed(WorkLimit.ASK_DEPTH, "At most " + MAX_ASKERS + " entities may wait for one ask.");
        }
        if (trigger == Trigger.ACTION
                && transaction.resident.sessions().waiting().size() >= MAX_WAITING_ACTIONS) {
            throw transaction.exceed(
                    WorkLimit.WAITING_ACTIONS,
                    "At most " + MAX_WAITING_ACTIONS + " of a player's actions may wait for their asks.");
        }
    }

    private Goods take(Goods goods) {
        if (goods.isEmpty()) {
            return Goods.NONE;
        }
        // Taking keeps what was changed in place in the items that leave, which a refusal would not undo.
        transaction.keepItemChanges(goods);
        boolean untouched = transaction.wallet == expectedWallet;
        Goods taken = transaction.take(goods);
        expectedWallet = untouched ? transaction.wallet : null;
        return taken;
    }

    /** The handler has returned, and all its changes are known. Sends its ask, or the replies to the one that it has decided. */
    void conclude(boolean stateChanged) {
        if (question != null) {
            requireNoOtherChange(stateChanged);
            if (incoming != null) {
                askOn(incoming, question);
            } else if (transaction.operation.trigger() == Trigger.ACTION) {
                action = transaction.env.nextName();
                // Its key is not used yet, and may never be.
                transaction.key = null;
                send(question, action);
            }
        } else if (incoming != null) {
            AskReplies.granted(incoming, carried, result(), resultGoods).forEach(transaction::send);
        }
    }

    private void requireNoOtherChange(boolean stateChanged) {
        if (stateChanged || transaction.wallet != expectedWallet || transaction.hasOtherEffects()) {
            throw new IllegalStateException("A handler that leaves its answer to an ask may change nothing else, since"
                    + " a refusal could not undo it. Move the other changes to an onReply handler.");
        }
    }

    private void send(Question asked, @Nullable String forAction) {
        Asker self = Asker.first(transaction.resident.id, forAction, returnable(asked));
        send(asked, List.of(self), asked.goods());
    }

    private void send(Question asked, List<Asker> askers, Goods goods) {
        Envelope ask = new Envelope.Ask(asked.to(), asked.body(), askers, transaction.sentByClient != null);
        transaction.send(ask, Message.Kind.ASK, goods);
    }

    /** What was offered leaves again with the ask, so that nothing can spend it before the decision. */
    private void askOn(Envelope.Ask ask, Question asked) {
        transaction.env.reached(Branch.ASKED_ON, transaction.resident.id);
        Goods offered = AskReplies.offered(ask, carried);
        Goods committed = asked.goods().and(resultGoods);
        Goods stake = committed.without(offered);
        Goods takings = transaction.take(offered.without(committed));
        List<Asker> askers = new ArrayList<>(ask.askers());
        askers.add(new Asker(
                transaction.resident.id,
                null,
                returnable(asked),
                Asker.share(stake),
                Asker.share(takings),
                result(),
                Asker.share(resultGoods)));
        send(asked, askers, carried.and(stake));
    }

    private @Nullable Stored returnable(Question asked) {
        Class<?> type = requireNonNull(
                        transaction.env.rules().codecNamed(asked.body().type()))
                .spec()
                .type();
        return transaction.resident.kind.handler(Trigger.RETURN, type) == null ? null : asked.body();
    }
}
