package dev.seamline.core.feature.action;

import dev.seamline.api.ReturnCause;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.engine.handler.Envelope;
import dev.seamline.core.model.Stored;
import dev.seamline.core.port.Env;
import dev.seamline.core.state.Receipt;
import dev.seamline.core.state.WaitingAction;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Outcome;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** The actions that have asked: the keys that they hold, and the answers that their replies make. */
record WaitingActions(Env env, Pipeline pipeline) {
    /** An action's answer, and the number of its session. */
    record Ended(long session, Receipt receipt) {}

    /** Whether one of them may yet use a key, or the other form of it that an action of this type would count. */
    static boolean holdKey(Resident player, UsedKey.Name key, UsedKey.Name otherForm, String type) {
        for (WaitingAction action : player.sessions().waiting()) {
            WaitingAction.Key held = action.key();
            if (held != null
                    && (held.name().equals(key.key())
                            || (held.name().equals(otherForm.key())
                                    && held.action().equals(type)))) {
                return true;
            }
        }
        return false;
    }

    /** Ends an action's wait, and uses its key unless it was refused. Returns null if the player was erased since it asked. */
    @Nullable
    Ended end(Resident player, Envelope.Reply reply) {
        WaitingAction action = remove(player, reply);
        if (action == null) {
            return null;
        }
        pipeline.open().join(player);
        Envelope.Returned refusal = reply.returned();
        if (refusal != null) {
            return ended(
                    action,
                    refusal.cause() == ReturnCause.FAILED ? Outcome.FAILED : Outcome.REJECTED,
                    refusal.reason());
        }
        Stored result = action.result() == null ? reply.body() : action.result();
        if (action.key() != null) {
            pipeline.open().useKey(action.usedKey(player.id, result));
        }
        return ended(action, Outcome.APPLIED, result == null ? "" : upgraded(player, result));
    }

    private static @Nullable WaitingAction remove(Resident player, Envelope.Reply reply) {
        for (Iterator<WaitingAction> each = player.sessions().waiting().iterator(); each.hasNext(); ) {
            WaitingAction action = each.next();
            if (action.name().equals(reply.action())) {
                each.remove();
                return action;
            }
        }
        return null;
    }

    private static Ended ended(WaitingAction action, Outcome outcome, String detail) {
        return new Ended(action.session(), new Receipt(action.sequence(), action.digest(), outcome, detail));
    }

    /** The decision stands whatever the game's upgrade does, so a result that it fails on is passed on as it was made. */
    private String upgraded(Resident player, Stored result) {
        try {
            return env.rules().clientRecords().upgradedResult(result);
        } catch (Throwable e) {
            env.failed(player.id, "upgrading the result of an ask", e);
            return result.json();
        }
    }
}
