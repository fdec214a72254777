package dev.seamline.core.port;

/** The turns that the core reports. The simulator must reach every one, so none is code that never runs. */
public enum Branch {
    HANDOFF_STARTED,
    HANDOFF_HALTED,
    HANDOFF_CUT_OVER,
    HANDOFF_RESENT,
    HANDOFF_ABORTED,
    /** The new owner activated its prepared copy. */
    HANDOFF_COMPLETED_FROM_COPY,
    /** The new owner had no notice or no copy, and activated the row. */
    HANDOFF_COMPLETED_FROM_ROW,
    HANDOFF_WITH_ATTACHED,
    /** The group was too large to send, so the new owner reads it from the store. */
    HANDOFF_THROUGH_STORE,
    /** Chunks changed between the prepared copy and the final state. */
    HANDOFF_WITH_CHANGED_CHUNKS,
    PREPARED_COPY_EXPIRED,
    PREPARED_COPY_REFUSED,
    COMMIT_RESENT,
    BATCH_FULL,
    BACKLOG_FULL,
    /** An action or an order found its node busy, and waits. */
    WORK_QUEUED,
    /** One was dropped, since too many waited or it had waited too long. */
    WORK_SHED,
    /** An entity has used up its slice of time, and its work waits in line. */
    BUSY_ENTITY_WAITED,
    /** A message went back since its receiver could not keep up. */
    SENDER_PUSHED_BACK,
    /** After repeated crashes, a node stored what it was about to run. */
    SUSPECTS_NAMED,
    WORLD_PAUSED,
    NODE_FENCED,
    NODE_EVICTED,
    CLAIM_LOST,
    ROW_SET_ASIDE,
    /** An entity had read newer content than this node has, and was not taken in yet. */
    CONTENT_AWAITED,
    WENT_DORMANT,
    ROW_DELETED,
    STALE_ROUTE_REFUSED,
    STALE_ATTACH_REFUSED,
    STALE_CONNECTION_REFUSED,
    SESSION_FORGOTTEN,
    ACTION_REPEATED,
    ACTION_EXPIRED,
    ACTION_ID_REUSED,
    ACTION_TOMBSTONED,
    ACTION_GAP_AWAITED,
    ACTION_OUT_OF_SEQUENCE,
    ACTION_REVISION_STALE,
    ACTION_AWAITED_INBOX,
    /** It had to wait for the reply to another action's ask. */
    ACTION_AWAITED_REPLY,
    /** It was sent again, or looked up, while it waited for the reply to its own ask. */
    WAITING_ACTION_REPEATED,
    ASKED_ON,
    ASK_REFUSED,
    REPLY_OUTLIVED_SESSION,
    RECEIPTS_FULL,
    KEY_REPEATED,
    INPUT_GAP_SKIPPED,
    INPUT_FORCED_CHECKPOINT,
    EVENTS_RESENT,
    /** More events were due than may be on their way at once. */
    EVENTS_AWAITED_ACK,
    STATUS_RESENT,
    STATUS_IN_PARTS,
    /** A status has more parts than may be on their way at once. */
    STATUS_AWAITED_ACK,
    STATUS_PARTS_RESENT,
    /** A client that was stuck got a patch against the status that it had acknowledged. */
    STATUS_REBASED,
    EVENT_DROPPED,
    MESSAGE_RETURNED,
    MESSAGE_INHERITED,
    INBOX_BEHIND,
    REWARD_PENDING,
    MATCH_SETTLED,
    MATCH_FINISHED_AGAIN,
    SNAPSHOT_RATIONED,
    /** A snapshot's state was written against a status, and not against its base view. */
    SNAPSHOT_AGAINST_STATUS,
    /** A state changed by too much for a snapshot, and must come as a status. */
    SNAPSHOT_AWAITED_STATUS,
    RESTING_GHOSTS_ASKED_ANEW,
    SLEEPER_WOKE,
    ATTACK_AWAITED_INPUT,
    HIT_LANDED,
    HIT_MISSED,
    HIT_REPEATED,
    HIT_TOO_OLD,
    HIT_ON_EARLIER_LIFE,
    EPHEMERAL_SPAWNED_BY_MESSAGE,
    MATCH_VOIDED,
    SENT_HOME_FROM_MATCH,
    ORDER_FORWARDED,
    ORDER_REPEATED
}
