package dev.seamline.verify.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.testkit.SimulationFailure;
import dev.seamline.testkit.campaign.Campaign;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.plant.Plant;
import dev.seamline.testkit.sim.Cluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Execution(ExecutionMode.CONCURRENT)
class TrialTest {
    private static final Map<Plant, Promise> BREAKS = Map.ofEntries(
            Map.entry(Plant.NO_FENCE, Promise.P2),
            Map.entry(Plant.ACK_BEFORE_COMMIT, Promise.P7),
            Map.entry(Plant.RECEIPTS_LEFT_BEHIND, Promise.P1),
            Map.entry(Plant.EXPIRED_ID_RUNS_AGAIN, Promise.P1),
            Map.entry(Plant.INPUTS_RESUME_EARLY, Promise.P3),
            Map.entry(Plant.INPUTS_RESUME_LATE, Promise.P3),
            Map.entry(Plant.STALE_COPY_ACTIVATED, Promise.P2),
            Map.entry(Plant.MESSAGE_CONSUMED_TWICE, Promise.P4),
            Map.entry(Plant.MESSAGE_LOST, Promise.P8),
            Map.entry(Plant.GOODS_DUPED, Promise.P5),
            Map.entry(Plant.KEY_FORGOTTEN, Promise.P6),
            Map.entry(Plant.RESULT_AND_REWARD_SPLIT, Promise.P6),
            Map.entry(Plant.LOST_NOTICE_NEVER_RECOVERED, Promise.P8),
            Map.entry(Plant.ENDED_ROWS_KEPT, Promise.P9),
            Map.entry(Plant.HIT_DOUBLED, Promise.P4),
            Map.entry(Plant.GHOST_WRITES, Promise.P2),
            Map.entry(Plant.PICKUP_DOUBLED, Promise.P5),
            Map.entry(Plant.MATCH_SETTLED_AND_VOIDED, Promise.P6),
            Map.entry(Plant.FAILED_TIMER_DROPPED, Promise.P10),
            Map.entry(Plant.PATCH_ON_WRONG_BASE, Promise.P7),
            Map.entry(Plant.CHUNK_WRITE_LOST, Promise.P7),
            Map.entry(Plant.FINAL_STATE_LACKS_CHUNK, Promise.P7),
            Map.entry(Plant.LEDGER_NAMES_NEWEST_CONTENT, Promise.P12),
            Map.entry(Plant.ASK_ANSWERED_TWICE, Promise.P4),
            Map.entry(Plant.REFUSED_ASK_KEEPS_GOODS, Promise.P1),
            Map.entry(Plant.SET_ASIDE_FORGOTTEN, Promise.P11));

    /** Only the live check sees a second writer. Without it, these show by the harm that they do. */
    private static final Map<Plant, Promise> BREAKS_IN_TURN = Map.of(
            Plant.NO_FENCE, Promise.P4,
            Plant.STALE_COPY_ACTIVATED, Promise.P1,
            Plant.GHOST_WRITES, Promise.P5);

    @Test
    void threeHundredSeedsKeepEveryPromiseAndReachEveryBranch() {
        Campaign campaign = Campaign.run(1, 300, seed -> new Trial(seed).run());

        assertThat(campaign.failures())
                .map(report -> report.failure().getMessage())
                .isEmpty();
        assertThat(campaign.unreached()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsNamedByThePromiseThatItBreaks(Plant plant) {
        assertBreaks(BREAKS.get(plant), plant::into);
    }

    /** A real cluster is judged without the live check. */
    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsFoundFromTheHistoryAndTheFinalStoreAlone(Plant plant) {
        Consumer<Cluster> blind = cluster -> cluster.liveCheck().disable();

        assertBreaks(BREAKS_IN_TURN.getOrDefault(plant, BREAKS.get(plant)), blind.andThen(plant::into));
    }

    private static void assertBreaks(Promise promise, Consumer<Cluster> prepare) {
        List<Promise> broken = new ArrayList<>();
        for (long seed = 1; seed <= 200 && !broken.contains(promise); seed++) {
            Trial trial = new Trial(seed);
            prepare.accept(trial.cluster());
            SimulationFailure failure = trial.run().failure();
            if (failure != null) {
                broken.add(failure.violation().promise());
            }
        }
        assertThat(broken).contains(promise);
    }
}
