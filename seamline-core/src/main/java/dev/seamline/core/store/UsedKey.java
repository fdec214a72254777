package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * A once-only key that was used, and so is used forever.
 *
 * @param digest of the payload that used it
 * @param operation the {@link Cause#operation() operation} that used it
 * @param result that operation's result as JSON, or empty
 * @param action the name of the action that used it, or empty if that is not known
 * @param actionVersion the version of the action's record, or 0 if that is not known
 * @param resultType with its version, the result's record; empty if that is not known, or is not the game's
 * @param leader what the entity was attached to when a command used the key. An export or an erasure finds it by that
 */
@ApiStatus.Internal
public record UsedKey(
        Name name,
        long digest,
        String operation,
        String result,
        String action,
        int actionVersion,
        String resultType,
        int resultVersion,
        @Nullable EntityId leader) {
    /** A key that no action of the game used. */
    public UsedKey(Name name, long digest, String operation, String result) {
        this(name, digest, operation, result, "", 0, "", 0, null);
    }

    public UsedKey named(Name other) {
        return new UsedKey(other, digest, operation, result, action, actionVersion, resultType, resultVersion, leader);
    }

    /** A key is unique within its entity. */
    public record Name(EntityId entity, String key) {
        private static final String BACKEND = "api/";
        private static final String GAME = "game/";

        public static Name ofBackend(EntityId entity, String key) {
            return new Name(entity, BACKEND + key);
        }

        /** A key of one type of action. {@link #ofGame} puts only its own two prefixes after this one, so they never meet. */
        public static Name ofAction(EntityId entity, String action, String key) {
            return new Name(entity, GAME + "action/" + action + '/' + key);
        }

        /** A game's key is stored as it is, unless it could then be taken for another. */
        public static Name ofGame(EntityId entity, String key) {
            return new Name(entity, key.startsWith(BACKEND) || key.startsWith(GAME) ? GAME + key : key);
        }
    }
}
