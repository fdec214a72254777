package dev.seamline.core.feature.audit;

import dev.seamline.core.model.Digest;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.store.Cause;
import dev.seamline.core.store.Transfer;
import dev.seamline.core.store.UsedKey;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/** A once-only key pays once: in the operation that used it, with one ledger row per sender, receiver and asset. */
final class KeyCheck {
    private static final long[] NO_FLOWS = {};

    private final Consumer<String> violations;

    /** For each use of a key, what it has moved. Both are digests, since a store keeps its keys for good. */
    private final Map<Long, long[]> flows = new HashMap<>();

    KeyCheck(Consumer<String> violations) {
        this.violations = violations;
    }

    void key(UsedKey key) {
        flows.put(Digest.of(key.operation(), key.name().key()), NO_FLOWS);
    }

    void transfer(Transfer transfer) {
        Cause cause = transfer.cause();
        // A match's rewards are held against its result instead.
        if (cause.key() == null || OperationId.RESULT.matches(cause.operation())) {
            return;
        }
        long use = Digest.of(cause.operation(), cause.key());
        long flow = Digest.of(transfer.from() + "\0" + transfer.to(), transfer.asset());
        long[] seen = flows.get(use);
        if (seen == null) {
            report(transfer, "in " + cause.operation() + ", which is not the operation that used it");
        } else if (Arrays.stream(seen).anyMatch(earlier -> earlier == flow)) {
            report(transfer, "more than once in " + cause.operation());
        } else {
            long[] more = Arrays.copyOf(seen, seen.length + 1);
            more[seen.length] = flow;
            flows.put(use, more);
        }
    }

    private void report(Transfer transfer, String how) {
        violations.accept("The once-only key " + transfer.cause().key() + " moved " + transfer.asset() + " for "
                + (transfer.to() == null ? transfer.from() : transfer.to()) + " " + how + ".");
    }
}
