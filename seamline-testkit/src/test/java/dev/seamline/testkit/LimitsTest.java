package dev.seamline.testkit;

import static dev.seamline.testkit.ClientStories.burstReaches;
import static dev.seamline.testkit.HandlerStories.fails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.port.Branch;
import dev.seamline.testkit.Sandbox.Go;
import dev.seamline.testkit.Sandbox.Hero;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Each limit has a story that meets it when it is tight and does not at its default, and that keeps every promise both
 * times. A limit with no story does not compile.
 */
class LimitsTest {
    private record Case(int tight, Predicate<Simulation> meetsIt) {}

    private static final Hero LONG = new Hero("x".repeat(200));

    @ParameterizedTest
    @EnumSource
    void aStoryMeetsTheLimitOnlyWhenItIsTight(Limit limit) {
        Case story = caseOf(limit);
        for (int value : List.of(story.tight(), limit.byDefault())) {
            Simulation sim = new Simulation(1).limit(limit, value);

            Set<String> reported = new HashSet<>();
            sim.expectFailures(failure -> {
                reported.add(String.valueOf(failure.limit()));
                return true;
            });
            assertThat(story.meetsIt().test(sim))
                    .as("whether %s = %d is met", limit, value)
                    .isEqualTo(value == story.tight());
            sim.verify();
            boolean isFailure = value == story.tight()
                    && Stream.of(WorkLimit.values())
                            .anyMatch(each -> each.name().equals(limit.name()));
            assertThat(reported).isEqualTo(isFailure ? Set.of(limit.name()) : Set.of());
        }
    }

    private static Case caseOf(Limit limit) {
        return switch (limit) {
            case LEASE_MS -> new Case(600, ClusterStories::aFrozenNodeIsEvicted);
            case SURVEY_MS -> new Case(5_000, ClusterStories::aLostNudgeDelaysALetter);
            case SURVEY_IDS -> new Case(1, ClusterStories::sleepersAreWokenAFewAtATime);
            case STORE_AWAY_MS -> new Case(100, sim -> burstReaches(sim, Branch.WORLD_PAUSED));
            case BATCH_ROWS -> new Case(2, sim -> burstReaches(sim, Branch.BATCH_FULL));
            case BATCH_BYTES -> new Case(100, sim -> burstReaches(sim, Branch.BATCH_FULL));
            case BACKLOG_FRAMES ->
                new Case(2, sim -> burstReaches(sim.limit(Limit.BATCH_ROWS, 4), Branch.BACKLOG_FULL));
            case CHECKPOINT_MS -> new Case(200, ClientStories::anInputIsStoredWithinASecond);
            case NODE_ENTITIES -> new Case(12, fails("", 9, me -> me.spawn(new Sandbox.Chest())));
            case IDLE_MS -> new Case(200, sim -> ClusterStories.aBenchsEndReaches(sim, Branch.WENT_DORMANT));
            case ENDED_MS ->
                new Case(
                        200,
                        sim -> ClusterStories.aBenchsEndReaches(sim.limit(Limit.IDLE_MS, 200), Branch.ROW_DELETED));
            case STATE_BYTES -> new Case(100, fails("the limit is 100", 1, me -> me.set(LONG)));
            case COMPONENT_BYTES -> new Case(100, ComponentsTest::aLongComponentFails);
            case RECORD_BYTES -> new Case(100, fails("the limit is 100", 1, me -> me.emit(LONG)));
            case SIGNAL_BYTES -> new Case(100, fails("the limit is 100", 1, me -> me.signal(LONG)));
            case ITEM_BYTES ->
                new Case(
                        100, fails("the limit is 100", 1, me -> me.wallet().mint(new HandoffGame.Letter(LONG.note()))));
            case HANDLER_EFFECTS -> new Case(2, fails("at most 2 messages", 3, me -> me.emit(new Go())));
            case TIMER_BYTES -> new Case(10, fails("at most 10 bytes", 1, me -> me.after(Duration.ZERO, new Go())));
            case ATTACHED_ENTITIES ->
                new Case(1, fails("At most 1 entities", 2, me -> me.spawnAttached(new Sandbox.Chest())));
            case WALLET_ASSETS ->
                new Case(
                        1,
                        fails(
                                "cannot hold",
                                2,
                                me -> me.wallet().grant("a" + me.random().nextLong(), 1)));
            case CELL_EPHEMERALS ->
                new Case(
                        1, fails("at most 1 ephemeral", 2, me -> me.spawnEphemeral(new Sandbox.Boss(), me.position())));
            case PATH_STEPS -> new Case(1, ChaseTest::aCourierWaitsForItsWay);
            case PATH_BYTES -> new Case(100, ChaseTest::aCourierGivesUp);
            case VIEW_BYTES -> new Case(100, HandlerStories::aLongViewIsLeftOut);
            case LOCAL_MESSAGES -> new Case(1, HandlerStories::messagesToOneselfBecomeRows);
            case INBOX_MESSAGES -> new Case(1, HandlerStories::anInboxTakesSeveralReads);
            case INBOX_WAIT_MS -> new Case(200, HandlerStories::aSenderIsPushedBack);
            case TICK_SIGNALS -> new Case(1, HandlerStories::signalsAreDropped);
            case CONTACTS -> new Case(1, HandlerStories::aThirdContactIsRefused);
            case HIT_MS -> new Case(300, HandlerStories::aSlowHitIsRefused);
            case REWARD_FOLD_MS -> new Case(500, ClusterStories::aRewardIsFoldedSoon);
            case ACTION_WINDOW -> new Case(2, ClientStories::actionsWaitInTheClient);
            case RECEIPT_BYTES -> new Case(100, sim -> burstReaches(sim, Branch.RECEIPTS_FULL));
            case SESSIONS -> new Case(1, ClientStories::anOlderSessionIsForgotten);
            case SESSION_MS -> new Case(500, ClientStories::anOlderSessionIsForgotten);
            case GAP_MS -> new Case(100, ClientStories::aGapIsGivenUpOn);
            case EVENT_BYTES -> new Case(100, HandlerStories::eventsAreDropped);
            case INPUT_WINDOW -> new Case(4, ClientStories::anInputIsDropped);
            case INPUT_BURST_MS -> new Case(50, ClientStories::aBurstOfStepsFallsShort);
            case LOGOUT_MS -> new Case(1_200, ClientStories::aSilentPlayerLeavesSoon);
            case SNAPSHOT_BODIES -> new Case(1, ClientStories::aViewLacksSomebody);
            case SNAPSHOT_BYTES, FULL_SNAPSHOT_BYTES -> new Case(1, ClientStories::aSnapshotIsRationed);
            case RETRY_MS -> new Case(2_000, ClusterStories::aLostQuestionDelaysALogin);
            case HANDOFF_STEP_MS -> new Case(100, ClusterStories::aSlowHandoffIsGivenUpOn);
            case OPEN_HANDOFFS -> new Case(1, ClusterStories::handoffsWaitTheirTurn);
            case DRAIN_MS -> new Case(200, ClusterStories::aDrainThatIsStuckEnds);
            case QUIET_LOAD -> new Case(1, ClusterStories::aSmallCrowdMovesCells);
            case OPEN_ORDERS -> new Case(1, sim -> ClusterStories.ordersArePutOff(sim, 5));
            case ORDER_MS -> new Case(100, sim -> ClusterStories.ordersArePutOff(sim, 1));
        };
    }
}
