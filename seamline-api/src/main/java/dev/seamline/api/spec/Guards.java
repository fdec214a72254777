package dev.seamline.api.spec;

import dev.seamline.api.Entity;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * See {@link dev.seamline.api.ActionRules}.
 *
 * @param ownKeys whether its keys are its own, and not shared with other actions
 */
public record Guards(
        List<Permission> permissions,
        @Nullable BiFunction<Entity<?>, Record, String> key,
        boolean ownKeys,
        boolean inSequence,
        boolean guardedByRevision) {
    /** A check, and the reason given when it fails. */
    public record Permission(BiFunction<Entity<?>, Record, Boolean> check, String reason) {}
}
