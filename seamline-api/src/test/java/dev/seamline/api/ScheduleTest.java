package dev.seamline.api;

import static java.time.DayOfWeek.MONDAY;
import static java.time.DayOfWeek.SUNDAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScheduleTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Duration STEP = Duration.ofMinutes(15);

    /** The zones jump by an hour, half an hour, two hours and a whole day, at night, at midnight and just after it. */
    @ParameterizedTest
    @CsvSource({
        "Europe/Berlin, 2024", "America/New_York, 2023", "Australia/Lord_Howe, 2023", "Antarctica/Troll, 2023",
        "America/Sao_Paulo, 2017", "America/Nuuk, 2024", "Pacific/Apia, 2011", "Asia/Kathmandu, 2024",
        "America/Havana, 2023", "UTC, 2024"
    })
    void itAgreesWithWatchingTheWallClockForAYear(ZoneId zone, int year) {
        SplittableRandom random = new SplittableRandom(year);
        for (String text : List.of("00:00", "00:30", "01:45", "02:00", "02:30", "03:00", "12:00", "23:30")) {
            LocalTime time = LocalTime.parse(text);
            Set<DayOfWeek> days = Set.of(SUNDAY, DayOfWeek.of(random.nextInt(1, 7)));
            int day = random.nextBoolean() ? random.nextInt(28, 32) : random.nextInt(1, 28);
            NavigableSet<Seen> seen = watch(zone, year, time);
            compare(Schedule.daily(time, zone), seen, date -> true, random);
            compare(Schedule.weekly(days, time, zone), seen, date -> days.contains(date.getDayOfWeek()), random);
            compare(
                    Schedule.monthly(day, time, zone),
                    seen,
                    date -> date.getDayOfMonth() == day
                            || (date.getDayOfMonth() < day && date.plusDays(1).getDayOfMonth() == 1),
                    random);
        }
    }

    private record Seen(LocalDate date, Instant at) implements Comparable<Seen> {
        @Override
        public int compareTo(Seen other) {
            return date.compareTo(other.date);
        }
    }

    /** When a clock first shows each day's time. If it jumps over that, a clock that was not set shows it. */
    private static NavigableSet<Seen> watch(ZoneId zone, int year, LocalTime time) {
        NavigableSet<Seen> seen = new TreeSet<>();
        Instant at = LocalDate.of(year, 1, 1).atStartOfDay().toInstant(ZoneOffset.UTC);
        Instant end = at.plus(Duration.ofDays(400));
        LocalDateTime shown = LocalDateTime.ofInstant(at, zone);
        while (at.isBefore(end)) {
            at = at.plus(STEP);
            LocalDateTime now = LocalDateTime.ofInstant(at, zone);
            Instant unset = at;
            for (LocalDateTime passed = shown.plus(STEP); !passed.isAfter(now); passed = passed.plus(STEP)) {
                if (passed.toLocalTime().equals(time)) {
                    seen.add(new Seen(passed.toLocalDate(), passed.equals(now) ? at : unset));
                }
                unset = unset.plus(STEP);
            }
            shown = now;
        }
        return seen;
    }

    private static void compare(Schedule schedule, Set<Seen> seen, Predicate<LocalDate> on, SplittableRandom random) {
        List<Instant> times = seen.stream()
                .filter(each -> on.test(each.date()))
                .map(Seen::at)
                .distinct()
                .toList();
        assertThat(times).hasSizeGreaterThan(11).isSorted();
        for (int i = 1; i < times.size(); i++) {
            Instant start = times.get(i - 1);
            Instant end = times.get(i);
            Instant between = start.plusMillis(random.nextLong(end.toEpochMilli() - start.toEpochMilli()));
            for (Instant at : List.of(start, start.plus(STEP.multipliedBy(3)), between, end.minusNanos(1))) {
                if (!schedule.periodStart(at).equals(start)
                        || !schedule.next(at).equals(end)) {
                    assertThat(List.of(schedule.periodStart(at), schedule.next(at)))
                            .as("%s at %s", schedule, at)
                            .containsExactly(start, end);
                }
            }
        }
    }

    @Test
    void aSkippedTimeComesLaterARepeatedOneComesOnceAndAShortMonthEndsEarly() {
        Schedule night = Schedule.daily(LocalTime.of(2, 30), BERLIN);
        assertThat(night.next(Instant.parse("2024-03-30T12:00:00Z"))).isEqualTo("2024-03-31T01:30:00Z");
        assertThat(night.next(Instant.parse("2024-10-26T12:00:00Z"))).isEqualTo("2024-10-27T00:30:00Z");
        assertThat(night.next(Instant.parse("2024-10-27T00:30:00Z"))).isEqualTo("2024-10-28T01:30:00Z");
        assertThat(Schedule.monthly(31, LocalTime.NOON, ZoneOffset.UTC).next(Instant.parse("2024-02-01T00:00:00Z")))
                .isEqualTo("2024-02-29T12:00:00Z");
    }

    @Test
    void itIsKeptInOneFormAndAsFineAsATimerIs() {
        assertThat(new Schedule(List.of(SUNDAY, MONDAY, SUNDAY), 0, "04:00:00.0000009", "Europe/Berlin"))
                .isEqualTo(Schedule.weekly(Set.of(MONDAY, SUNDAY), LocalTime.of(4, 0), BERLIN));
    }

    @Test
    void whatIsNoScheduleIsRefusedByName() {
        assertThatThrownBy(() -> Schedule.weekly(Set.of(), LocalTime.NOON, BERLIN))
                .hasMessageContaining("at least one day");
        assertThatThrownBy(() -> Schedule.monthly(0, LocalTime.NOON, BERLIN)).hasMessageContaining("1 to 31");
        assertThatThrownBy(() -> new Schedule(List.of(), 32, "04:00", "UTC")).hasMessageContaining("1 to 31");
        assertThatThrownBy(() -> new Schedule(List.of(MONDAY), 1, "04:00", "UTC"))
                .hasMessageContaining("not both");
        assertThatThrownBy(() -> new Schedule(List.of(), 0, "4am", "UTC")).hasMessageContaining("like 04:00");
        assertThatThrownBy(() -> new Schedule(List.of(), 0, "04:00", "Mars/Olympus"))
                .isInstanceOf(InvalidValueException.class)
                .hasMessageContaining("no time zone Mars/Olympus");
    }
}
