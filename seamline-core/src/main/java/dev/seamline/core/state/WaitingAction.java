package dev.seamline.core.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.EntityId;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.store.UsedKey;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * An action that has run, and waits for the reply to its ask. It outlives its session, since the reply may use its key.
 *
 * @param name unique for good, unlike a session's number, which starts anew after an erasure
 * @param digest of the action's payload, as in its {@link Receipt}
 * @param result what its handler replied, which stands in place of the asked entity's result
 * @param key held for it until the reply
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ApiStatus.Internal
public record WaitingAction(
        String name,
        long session,
        long sequence,
        long digest,
        @Nullable Stored result,
        @Nullable Key key) {
    /** The use of its key, which it must have. */
    public UsedKey usedKey(EntityId player, @Nullable Stored answer) {
        return requireNonNull(key).used(player, OperationId.ACTION.of(player, session, sequence), answer);
    }

    /** A once-only key, with what a {@link UsedKey} says of the action. */
    public record Key(String name, long digest, String action, int version) {
        public UsedKey used(EntityId player, String operation, @Nullable Stored result) {
            Stored kept = result == null ? new Stored("", 0, "") : result;
            return new UsedKey(
                    new UsedKey.Name(player, name),
                    digest,
                    operation,
                    kept.json(),
                    action,
                    version,
                    kept.type(),
                    kept.version(),
                    null);
        }
    }
}
