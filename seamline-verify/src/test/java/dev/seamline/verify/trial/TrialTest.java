package dev.seamline.verify.trial;

import static org.assertj.core.api.Assertions.assertThat;

import dev.seamline.testkit.SimulationFailure;
import dev.seamline.testkit.campaign.Campaign;
import dev.seamline.testkit.check.Promise;
import dev.seamline.testkit.check.Violation;
import dev.seamline.testkit.plant.Plant;
import dev.seamline.testkit.sim.Cluster;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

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
            Map.entry(Plant.FAILED_TIMER_DROPPED, Promise.P10));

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
        assertThat(violations(plant::into).anyMatch(found -> found.promise() == BREAKS.get(plant)))
                .isTrue();
    }

    /** A real cluster is judged without the live check. */
    @ParameterizedTest
    @EnumSource
    void aPlantedBugIsFoundFromTheHistoryAndTheFinalStoreAlone(Plant plant) {
        Consumer<Cluster> blind = cluster -> cluster.liveCheck().disable();

        assertThat(violations(blind.andThen(plant::into)).findFirst()).isPresent();
    }

    private static Stream<Violation> violations(Consumer<Cluster> prepare) {
        return LongStream.rangeClosed(1, 200)
                .mapToObj(seed -> {
                    Trial trial = new Trial(seed);
                    prepare.accept(trial.cluster());
                    return trial.run().failure();
                })
                .filter(Objects::nonNull)
                .map(SimulationFailure::violation);
    }
}
