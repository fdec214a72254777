package dev.seamline.verify.trial;

import dev.seamline.core.config.Limit;
import dev.seamline.testkit.Simulation;
import java.util.List;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Shrinks some of the limits for one run, so that a few players meet what it takes thousands to meet otherwise. */
final class SmallLimits {
    private record Range(Limit limit, int least, int most) {}

    private static final List<Range> SOMETIMES = List.of(
            new Range(Limit.LEASE_MS, 600, 2_000),
            new Range(Limit.SURVEY_MS, 40, 500),
            new Range(Limit.SURVEY_IDS, 1, 6),
            new Range(Limit.STORE_AWAY_MS, 50, 500),
            new Range(Limit.BATCH_ROWS, 1, 30),
            new Range(Limit.BATCH_BYTES, 300, 4_000),
            new Range(Limit.BACKLOG_FRAMES, 2, 40),
            new Range(Limit.CHECKPOINT_MS, 100, 2_000),
            new Range(Limit.TIMER_BYTES, 200, 600),
            new Range(Limit.ATTACHED_ENTITIES, 1, 3),
            new Range(Limit.LOCAL_MESSAGES, 1, 3),
            new Range(Limit.INBOX_MESSAGES, 1, 3),
            new Range(Limit.ACTION_WINDOW, 1, 8),
            new Range(Limit.RECEIPT_BYTES, 100, 800),
            new Range(Limit.SESSIONS, 1, 2),
            new Range(Limit.SESSION_MS, 300, 5_000),
            new Range(Limit.GAP_MS, 40, 500),
            new Range(Limit.EVENT_BYTES, 60, 400),
            new Range(Limit.INPUT_WINDOW, 2, 32),
            new Range(Limit.LOGOUT_MS, 1_200, 3_000),
            new Range(Limit.RETRY_MS, 20, 200),
            new Range(Limit.HANDOFF_STEP_MS, 60, 300),
            new Range(Limit.OPEN_HANDOFFS, 1, 3),
            new Range(Limit.DRAIN_MS, 200, 3_000),
            new Range(Limit.QUIET_LOAD, 1, 40),
            new Range(Limit.SNAPSHOT_BODIES, 1, 4),
            new Range(Limit.SNAPSHOT_BYTES, 1, 60),
            new Range(Limit.FULL_SNAPSHOT_BYTES, 1, 200),
            new Range(Limit.TICK_SIGNALS, 1, 2),
            new Range(Limit.HIT_MS, 200, 2_000),
            new Range(Limit.CONTACTS, 1, 3));

    /** By default these last longer than a run. */
    private static final List<Range> ALWAYS = List.of(
            new Range(Limit.IDLE_MS, 50, 3_000),
            new Range(Limit.ENDED_MS, 50, 3_000),
            new Range(Limit.INBOX_WAIT_MS, 50, 3_000),
            new Range(Limit.REWARD_FOLD_MS, 50, 3_000));

    /** So many runs have one with the limits that a studio gets. */
    private static final int DEFAULTS_ONE_IN = 8;

    private SmallLimits() {}

    static void draw(RandomGenerator random, Simulation simulation) {
        if (random.nextInt(DEFAULTS_ONE_IN) == 0) {
            return;
        }
        Stream.concat(ALWAYS.stream(), SOMETIMES.stream().filter(range -> random.nextInt(4) == 0))
                .forEachOrdered(
                        range -> simulation.limit(range.limit(), random.nextInt(range.least(), range.most() + 1)));
    }
}
