package dev.seamline.core.config;

/** Each bound and period of the core, with its default. What happens at each is in docs/limits.md. */
public enum Limit {
    /** How long a node may go without a commit before its peers evict it. */
    LEASE_MS(3_000),
    /** How often a node looks for work in the store. */
    SURVEY_MS(250),
    /** The IDs that one survey returns. */
    SURVEY_IDS(2_048),
    /** How long a commit may take before the world pauses. */
    STORE_AWAY_MS(1_500),
    /** The rows and reads at which a batch takes no new work. */
    BATCH_ROWS(4_096),
    /** The size at which a batch takes no new work. */
    BATCH_BYTES(8 << 20),
    /** The frames that wait for room in a batch. Later ones are dropped, and sent again. */
    BACKLOG_FRAMES(16_384),
    /** How long a change by ticks and inputs alone may stay unstored. */
    CHECKPOINT_MS(5_000),
    /** The entities that one node holds. At it, spawns fail and logins wait. */
    NODE_ENTITIES(200_000),
    /** How long an entity with nothing to do stays on its node. */
    IDLE_MS(10_000),
    /** How long a tombstone, or a settled match, keeps its row. */
    ENDED_MS(600_000),
    /** The JSON of an entity's state, or of one component. */
    STATE_BYTES(2 << 20),
    /** The JSON of all components of one entity. */
    COMPONENT_BYTES(16 << 20),
    /** The JSON of a message, timer, event or result. */
    RECORD_BYTES(16 << 10),
    /** The JSON of a public view, or of an entity's public components. */
    VIEW_BYTES(2 << 10),
    /** The messages, spawns, events, timers and transfers of one handler, with those of the spawn handlers it causes. */
    HANDLER_EFFECTS(65_536),
    /** The size of one entity's timers. */
    TIMER_BYTES(2 << 20),
    /** The entities attached to one entity. */
    ATTACHED_ENTITIES(64),
    /** The assets in one wallet. */
    WALLET_ASSETS(16_384),
    /** The messages that a node delivers at once without a row. */
    LOCAL_MESSAGES(1_024),
    /** The messages read from one inbox by one batch. */
    INBOX_MESSAGES(256),
    /** How long a message may wait for a receiver that cannot keep up, before it goes back. */
    INBOX_WAIT_MS(60_000),
    /** How long a reward waits in a dormant player's inbox before it is moved to the wallet. */
    REWARD_FOLD_MS(60_000),
    /** The unanswered actions of one session. */
    ACTION_WINDOW(64),
    /** The size of one player's receipts. */
    RECEIPT_BYTES(64 << 10),
    /** The sessions that one player remembers. */
    SESSIONS(4),
    /** How long a session, with its receipts, is remembered after its last use. */
    SESSION_MS(3_600_000),
    /** How long a missing input, or a missing action of an in-sequence kind, is waited for. */
    GAP_MS(2_000),
    /** The size of one player's unacknowledged events. One that is logged in may have twice as much. */
    EVENT_BYTES(16 << 20),
    /** The unstored inputs of one session. */
    INPUT_WINDOW(256),
    /** How much time a client can save up and then move for at once. */
    INPUT_BURST_MS(1_000),
    /** How long a player stays in the world after its client's last frame. */
    LOGOUT_MS(10_000),
    /** How long a gateway or a node waits for a peer before it asks again. */
    RETRY_MS(200),
    /** How long each step of a handoff before the cutover may take. */
    HANDOFF_STEP_MS(600),
    /** The handoffs that a node has open, in each direction. */
    OPEN_HANDOFFS(1_024),
    /** How long a node that is leaving tries to hand off its entities, before it leaves the rest to failover. */
    DRAIN_MS(20_000),
    /** The handler runs and snapshots per second and node below which load moves no cell. */
    QUIET_LOAD(1_000),
    /** The bodies in one snapshot. The nearest go first. */
    SNAPSHOT_BODIES(256),
    /** What the bodies of one snapshot may take, so that it fits in a datagram. */
    SNAPSHOT_BYTES(1_000),
    /** The same for a snapshot with no base, as after a login or a handoff. */
    FULL_SNAPSHOT_BYTES(16 << 10),
    /** The JSON of a signal. */
    SIGNAL_BYTES(512),
    /** The signals that one player is sent in one tick. */
    TICK_SIGNALS(32),
    /** The ephemeral entities of one cell. */
    CELL_EPHEMERALS(4_096),
    /** The tiles that a node's searches for ways take in one tick. */
    PATH_STEPS(100_000),
    /** The memory of a node's searches for ways. One may take a quarter. */
    PATH_BYTES(80 << 20),
    /** How long a hit may be on its way. It covers a failover. */
    HIT_MS(5_000),
    /** The contacts of named attacks that one target remembers. */
    CONTACTS(1_024),
    /** The JSON of a unique item's data. */
    ITEM_BYTES(1_024),
    /** The unanswered orders of one gateway. */
    OPEN_ORDERS(16_384),
    /** How long a gateway tries to get an order answered. It covers a failover. */
    ORDER_MS(5_000);

    private final int byDefault;

    Limit(int byDefault) {
        this.byDefault = byDefault;
    }

    public int byDefault() {
        return byDefault;
    }
}
