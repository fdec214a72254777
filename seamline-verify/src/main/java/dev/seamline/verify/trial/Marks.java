package dev.seamline.verify.trial;

import dev.seamline.api.Entity;
import dev.seamline.core.store.Transfer;
import dev.seamline.testkit.check.Promise;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The evidence that the trial's handlers leave. A mark is an asset that is granted and spent at once, so it is stored
 * exactly when the handler's effects are, under the handler's operation, and stays in the ledger.
 */
final class Marks {
    static final String PREFIX = "#";

    /** The first word of a mark. */
    enum Kind {
        /** An action ran, and replied with this number. */
        DID,
        /** Something was set going that must end exactly once. */
        OWED,
        PAID,
        KEY,
        /** Something that may happen once, or never. */
        CONTACT,
        EVENT,
        /** Inputs of a session were passed over, from one sequence to another. */
        GAP,
        /** A timer that may fail was set. */
        LIT,
        FIRED,
        /** A handler read these numbers in the content. */
        PRICED,
        /** A timer has asked. */
        ASKED,
        /** An ask was granted. */
        SOLD,
        /** Its first asker has had the result, or the refusal. */
        BOUGHT,
        REFUSED,
        /** A handler saw for itself that a promise was broken. */
        WRONG
    }

    private Marks() {}

    static void leave(Entity<?> entity, Kind kind, Object text) {
        String asset = PREFIX + kind + ' ' + text;
        entity.wallet().grant(asset, 1);
        entity.wallet().spend(asset, 1);
    }

    /** The text of the mark that a ledger row leaves, if it leaves one of this kind. */
    static Optional<String> textOf(Kind kind, Transfer transfer) {
        String start = PREFIX + kind + ' ';
        return transfer.to() != null && transfer.asset().startsWith(start)
                ? Optional.of(transfer.asset().substring(start.length()))
                : Optional.empty();
    }

    static void wrongIf(boolean broken, Entity<?> entity, Promise promise, Supplier<String> text) {
        if (broken) {
            leave(entity, Kind.WRONG, promise + " " + text.get());
        }
    }
}
