package dev.seamline.core.model;

import dev.seamline.api.spec.Trigger;
import java.util.Locale;
import java.util.function.Supplier;

/**
 * One run of one handler.
 *
 * @param rule the name of the record that it handles
 * @param id makes its {@link OperationId name} in the ledger, which most runs never need
 */
public record Operation(Trigger trigger, String rule, Supplier<String> id) {
    /** Names the handler, as in {@code action Drink}. */
    public String name() {
        return trigger.name().toLowerCase(Locale.ROOT) + ' ' + rule;
    }
}
