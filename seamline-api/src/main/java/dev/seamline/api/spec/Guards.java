package dev.seamline.api.spec;

import dev.seamline.api.Entity;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * See {@link dev.seamline.api.ActionRules}.
 *
 * @param keyScope the name of the action, if its keys are its own
 */
public record Guards(
        List<Permission> permissions,
        @Nullable BiFunction<Entity<?>, Record, String> key,
        @Nullable String keyScope,
        boolean inSequence,
        boolean guardedByRevision) {
    /** A check, and the reason given when it fails. */
    public record Permission(BiFunction<Entity<?>, Record, Boolean> check, String reason) {}
}
