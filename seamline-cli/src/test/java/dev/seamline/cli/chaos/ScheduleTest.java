package dev.seamline.cli.chaos;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ScheduleTest {
    @Test
    void eachKindStrikesOnceFirstAndAShortRunHasAPromotionAndAHostileEntity() {
        List<Fault> first = faults(rounds(Fault.values()), Fault.values().length);

        assertThat(first).containsExactlyInAnyOrder(Fault.values());
        assertThat(first.stream().filter(Fault::isTimed)).startsWith(Fault.KILL, Fault.PROMOTE_AFTER_CRASH, Fault.LOOP);
    }

    @Test
    void stormsHaveEveryKindButHalt() {
        assertThat(faults(rounds(Fault.values()).filter(round -> !round.isTimed()), 1_000).stream()
                        .distinct())
                .doesNotContain(Fault.HALT)
                .hasSize(Fault.values().length - 1);
    }

    @ParameterizedTest
    @EnumSource(names = {"HALT", "CUT", "KILL"})
    void oneKindIsEnoughForARun(Fault fault) {
        assertThat(faults(rounds(fault), 100)).containsOnly(fault);
    }

    private static Stream<Schedule.Round> rounds(Fault... kinds) {
        return Stream.generate(new Schedule(List.of(kinds), TestCluster.HOSTS, new SplittableRandom(1))::next);
    }

    private static List<Fault> faults(Stream<Schedule.Round> rounds, int count) {
        return rounds.flatMap(round -> round.strikes().stream())
                .map(Schedule.Strike::fault)
                .limit(count)
                .toList();
    }
}
