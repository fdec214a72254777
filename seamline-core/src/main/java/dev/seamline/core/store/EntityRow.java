package dev.seamline.core.store;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.NodeId;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/**
 * An entity in the store.
 *
 * @param owner null while it is dormant
 * @param epoch rises with each new owner
 * @param leader the entity that this one is attached to; they always have the same owner
 * @param handoff the handoff that made this epoch, if one did
 * @param wakeAtMs when a dormant entity has something to do: a timer, a match's deadline, or a tombstone's end
 * @param problem why the last node that claimed it could not read it
 */
@ApiStatus.Internal
public record EntityRow(
        EntityId id,
        @Nullable NodeId owner,
        long epoch,
        @Nullable EntityId leader,
        @Nullable String handoff,
        @Nullable Long wakeAtMs,
        @Nullable String problem,
        Content content) {
    /**
     * The part of a row that only its owner understands. Each text is JSON.
     *
     * @param version rises with each change
     * @param state the game's record; null if the entity has not come to life, or has ended
     * @param stateVersion the version of that record
     * @param wallet balances by asset
     * @param pending rewards that do not fit in the wallet yet, by asset
     * @param runtime the position, timers, sessions, receipts and events
     * @param timerFailedOn set while it keeps failed timers: the oldest node that was the last to try one
     */
    public record Content(
            long version,
            @Nullable String state,
            int stateVersion,
            String wallet,
            String pending,
            String runtime,
            @Nullable Long timerFailedOn) {
        public static final Content BLANK = new Content(0, null, 0, "{}", "{}", "{}");

        /** With no failed timer. */
        public Content(
                long version, @Nullable String state, int stateVersion, String wallet, String pending, String runtime) {
            this(version, state, stateVersion, wallet, pending, runtime, null);
        }
    }

    /** The row that a claim makes for an entity that has none. */
    public static EntityRow blank(EntityId id, NodeId owner) {
        return new EntityRow(id, owner, 1, null, null, null, null, Content.BLANK);
    }

    public EntityRow with(Content other) {
        return new EntityRow(id, owner, epoch, leader, handoff, wakeAtMs, problem, other);
    }
}
