package dev.seamline.core.feature.action;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.ActionRules.Guards;
import dev.seamline.api.EntityId.Names;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OnceKeys;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.handler.AttackOrigin;
import dev.seamline.core.engine.handler.Refusal;
import dev.seamline.core.engine.handler.Response;
import dev.seamline.core.engine.handler.Transaction;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.feature.action.Actions.Request;
import dev.seamline.core.model.Digest;
import dev.seamline.core.port.Env;
import dev.seamline.core.record.CanonicalPayload;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.WaitingAction;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Outcome;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of an action's checks and its rule, as one transaction. */
final class Attempt implements Consumer<Transaction> {
    private final Env env;
    private final Pipeline pipeline;
    private final Request request;
    private final HandlerCall call;
    private final AttackOrigin attackOrigin;
    private final Guards guards;
    private final @Nullable BatchReads found;
    private UsedKey.@Nullable Name key;

    /** The same key as {@code oncePer} stores it if this is {@code onceFor}, or the reverse: an earlier build may differ. */
    private UsedKey.@Nullable Name otherForm;

    private long payloadDigest;
    private int version;
    private @Nullable Response response;

    /** {@code found} is what the store said, if the action has waited for it. */
    Attempt(
            Env env,
            Pipeline pipeline,
            Request request,
            HandlerCall call,
            AttackOrigin attackOrigin,
            Guards guards,
            @Nullable BatchReads found) {
        this.env = env;
        this.pipeline = pipeline;
        this.attackOrigin = attackOrigin;
        this.request = request;
        this.call = call;
        this.guards = guards;
        this.found = found;
    }

    @Override
    public void accept(Transaction transaction) {
        transaction.fromClient(call.argument());
        if (guards.key() != null && found != null) {
            // A key outlives its client, so it compares what a payload means. Game code may change that in place.
            payloadDigest = Digest.of(request.type(), CanonicalPayload.of(call.argument()));
            version = env.rules().codecOf(call.argument().getClass()).spec().version();
        }
        for (Guards.Permission permission : guards.permissions()) {
            if (!permission.check().apply(transaction.context(), call.argument())) {
                throw refusal(Outcome.FORBIDDEN, permission.reason());
            }
        }
        if (guards.key() != null) {
            String name = Names.check("A once-only key", guards.key().apply(transaction.context(), call.argument()));
            UsedKey.Name shared = UsedKey.Name.ofGame(request.player().id, name);
            UsedKey.Name own = UsedKey.Name.ofAction(request.player().id, request.type(), name);
            key = guards.ownKeys() ? own : shared;
            otherForm = guards.ownKeys() ? shared : own;
            requireUnused(key, otherForm);
            transaction.underKey(key.key());
        }
        if (guards.guardedByRevision() && !request.player().sessions().waiting().isEmpty()) {
            throw Refusal.deferred(Verdict.Awaited.REPLY);
        }
        long revision = request.player().runtime.revision;
        if (guards.guardedByRevision() && request.act().revision() != revision) {
            throw refusal(
                    Outcome.STALE_REVISION,
                    "The revision is " + revision + ", not " + request.act().revision() + ".");
        }
        transaction.aim(attackOrigin);
        transaction.call(call);
        response = transaction.response();
    }

    private void requireUnused(UsedKey.Name name, UsedKey.Name other) {
        if (WaitingActions.holdKey(request.player(), name, other, request.type())) {
            throw Refusal.deferred(Verdict.Awaited.REPLY);
        }
        if (found == null || !found.keys().knows(name) || !found.keys().knows(other)) {
            throw Refusal.deferred(new Verdict.Unread(/* inbox= */ false, name));
        }
        UsedKey before = found.keys().find(other);
        // Format 1 did not store which action used a key, so it may have been this one.
        boolean carriesOver =
                before != null && (before.action().isEmpty() || before.action().equals(request.type()));
        OnceKeys.EarlierUse earlier = found.keys().check(carriesOver ? other : name, payloadDigest, version);
        if (earlier != null) {
            throw refusal(
                    earlier.sameRequest() ? Outcome.KEY_USED : Outcome.KEY_CONFLICT,
                    env.rules().clientRecords().upgradedResult(earlier.key()));
        }
    }

    Request request() {
        return request;
    }

    UsedKey.@Nullable Name otherForm() {
        return otherForm;
    }

    /** Once it is applied, stores that the action waits, if it has asked. Returns whether it has. */
    boolean awaitReply() {
        String name = requireNonNull(response).waitingAction();
        if (name != null) {
            request.player().activity.askedAtRevision = request.player().runtime.revision;
            request.player()
                    .sessions()
                    .waiting()
                    .add(new WaitingAction(
                            name,
                            request.session().number(),
                            request.sequence(),
                            request.digest(),
                            response.result(),
                            key == null ? null : heldKey(key)));
        }
        return name != null;
    }

    /** Stores the key beside the effect, if there is one. */
    void useKey() {
        if (key != null) {
            UsedKey used = heldKey(key)
                    .used(
                            key.entity(),
                            request.operation(),
                            requireNonNull(response).result());
            requireNonNull(found).keys().use(used, pipeline.open());
        }
    }

    private WaitingAction.Key heldKey(UsedKey.Name name) {
        return new WaitingAction.Key(name.key(), payloadDigest, request.type(), version);
    }

    private static Refusal refusal(Outcome outcome, String detail) {
        return new Refusal(Verdict.of(outcome, detail));
    }
}
