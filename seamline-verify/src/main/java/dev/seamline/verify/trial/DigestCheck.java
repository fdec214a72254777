package dev.seamline.verify.trial;

import dev.seamline.api.EntityId;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.Payload;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds the journal and the charms of one character against their digests. What it has just seen, it does not read again. */
final class DigestCheck {
    private static final String JOURNAL = "\"journal\":";

    private record Keeper(Journal journal) {}

    private final EntityId entity;
    private final Consumer<Violation> violations;
    private CharSequence lastState = "";
    private String lastJournal = JOURNAL;

    DigestCheck(EntityId entity, Consumer<Violation> violations) {
        this.entity = entity;
        this.violations = violations;
    }

    /** Returns whether the state is right. {@code where} names what holds it. */
    boolean state(CharSequence state, Promise promise, String where) {
        if (state == lastState) {
            return true;
        }
        String json = state.toString();
        String journal = json.substring(Math.max(0, json.indexOf(JOURNAL)));
        boolean right = journal.equals(lastJournal)
                || holds(() ->
                        Json.LENIENT.readValue(json, Keeper.class).journal().matchesDigest());
        if (right) {
            lastState = state;
            lastJournal = journal;
        } else {
            violations.accept(new Violation(promise, entity, "the journal in " + where + " does not match its digest"));
        }
        return right;
    }

    void item(String id, @Nullable Payload data, String where) {
        if (data != null
                && data.type().equals(Payload.typeOf(ItemRules.Charm.class))
                && !holds(() -> Json.LENIENT
                        .readValue(data.json(), ItemRules.Charm.class)
                        .matchesDigest())) {
            violations.accept(new Violation(Promise.P5, entity, id + " in " + where + " does not match its digest"));
        }
    }

    /** A text that was put together wrongly need not be JSON, nor have every field. */
    private static boolean holds(BooleanSupplier test) {
        try {
            return test.getAsBoolean();
        } catch (RuntimeException e) {
            return false;
        }
    }
}
