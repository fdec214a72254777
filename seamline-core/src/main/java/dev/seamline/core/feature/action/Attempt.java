package dev.seamline.core.feature.action;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.spec.Guards;
import dev.seamline.api.spec.Names;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.OpenBatch;
import dev.seamline.core.engine.handler.AttackOrigin;
import dev.seamline.core.engine.handler.Refusal;
import dev.seamline.core.engine.handler.Transaction;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.model.Digest;
import dev.seamline.core.model.Stored;
import dev.seamline.core.record.CanonicalPayload;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.rules.Rulebook;
import dev.seamline.core.store.UsedKey;
import dev.seamline.protocol.Outcome;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One run of an action's checks and its rule, as one transaction. */
final class Attempt implements Consumer<Transaction> {
    private final Request request;
    private final HandlerCall call;
    private final AttackOrigin attackOrigin;
    private final Guards guards;
    private final @Nullable BatchReads found;
    private UsedKey.@Nullable Name key;
    private boolean keyUnread;
    private long meaning;
    private int version;
    private @Nullable Stored keyResult;

    /** {@code found} is what the store said, if the action has waited for it. */
    Attempt(Request request, HandlerCall call, AttackOrigin attackOrigin, Guards guards, @Nullable BatchReads found) {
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
            meaning = Digest.of(request.type(), CanonicalPayload.of(call.argument()));
            version = transaction
                    .rules()
                    .codecOf(call.argument().getClass())
                    .spec()
                    .version();
        }
        for (Guards.Permission permission : guards.permissions()) {
            if (!permission.check().apply(transaction.context(), call.argument())) {
                throw refusal(Outcome.FORBIDDEN, permission.reason());
            }
        }
        if (guards.key() != null) {
            String name = Names.check("A once-only key", guards.key().apply(transaction.context(), call.argument()));
            key = guards.keyScope() == null
                    ? UsedKey.Name.ofGame(request.player().id, name)
                    : UsedKey.Name.ofAction(request.player().id, guards.keyScope(), name);
            requireUnused(key, transaction.rules());
            transaction.underKey(key.key());
        }
        long revision = request.player().runtime.revision;
        if (guards.guardedByRevision() && request.act().revision() != revision) {
            throw refusal(
                    Outcome.STALE_REVISION,
                    "The revision is " + revision + ", not " + request.act().revision() + ".");
        }
        transaction.aim(attackOrigin);
        transaction.call(call);
        keyResult = transaction.keyResult();
    }

    private void requireUnused(UsedKey.Name name, Rulebook rules) {
        if (found == null || !found.knows(name)) {
            keyUnread = true;
            throw refusal(Outcome.NOT_APPLIED, "The key has not been read.");
        }
        UsedKey used = found.used(name);
        if (used != null) {
            // A digest cannot be upgraded, so a payload of another version is given the benefit of the doubt.
            boolean same = used.digest() == meaning || Math.max(1, used.actionVersion()) != version;
            throw refusal(
                    same ? Outcome.KEY_USED : Outcome.KEY_CONFLICT,
                    rules.clientRecords().upgradedResult(used));
        }
    }

    UsedKey.@Nullable Name key() {
        return key;
    }

    /** Whether it stopped only because the store must first say if its key is used. */
    boolean keyUnread() {
        return keyUnread;
    }

    /** Stores the key beside the effect, if there is one. */
    void useKey(OpenBatch batch, String result) {
        if (key != null) {
            UsedKey used = new UsedKey(
                    key,
                    meaning,
                    request.operation(),
                    result,
                    version,
                    keyResult == null ? "" : keyResult.type(),
                    keyResult == null ? 0 : keyResult.version());
            batch.writes().keys().add(used);
            requireNonNull(found).use(used);
        }
    }

    private static Refusal refusal(Outcome outcome, String detail) {
        return new Refusal(Verdict.of(outcome, detail));
    }
}
