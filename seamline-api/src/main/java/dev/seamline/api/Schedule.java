package dev.seamline.api;

import static dev.seamline.api.InvalidValueException.requirePresent;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Set;

/**
 * A time of day in a time zone, on each day, on some weekdays or once a month. These times divide all time into periods.
 * Make one with {@link #daily}, {@link #weekly} or {@link #monthly}. A game's records may hold it.
 *
 * <p>A time that the clocks skip comes as much later as they jump: 02:30 becomes 03:30. One that they pass twice counts
 * the first time.
 *
 * @param weekdays empty unless it is weekly
 * @param dayOfMonth 0 unless it is monthly
 * @param time such as {@code 04:00}, to the millisecond at most
 * @param zone such as {@code Europe/Berlin}
 */
public record Schedule(List<DayOfWeek> weekdays, int dayOfMonth, String time, String zone) {
    private static final int LONGEST_MONTH = 31;

    /** A jump of the clocks can move a day's time into the next day, or bring back the day before. */
    private static final int MARGIN_DAYS = 1;

    public Schedule {
        requirePresent("A list of weekdays", weekdays).forEach(day -> requirePresent("A weekday", day));
        weekdays = weekdays.stream().distinct().sorted().toList();
        if (dayOfMonth != 0) {
            checkDayOfMonth(dayOfMonth);
            if (!weekdays.isEmpty()) {
                throw new InvalidValueException("A schedule has weekdays or a day of the month, not both.", weekdays);
            }
        }
        try {
            time = LocalTime.parse(requirePresent("A time of day", time))
                    .truncatedTo(ChronoUnit.MILLIS)
                    .toString();
        } catch (DateTimeException e) {
            throw new InvalidValueException("A schedule's time must be like 04:00, but is " + time + ".", time);
        }
        try {
            zone = ZoneId.of(requirePresent("A time zone", zone)).getId();
        } catch (DateTimeException e) {
            throw new InvalidValueException(
                    "This Java knows no time zone " + zone + ". Use one like Europe/Berlin, or a newer Java.", zone);
        }
    }

    public static Schedule daily(LocalTime time, ZoneId zone) {
        return of(List.of(), 0, time, zone);
    }

    public static Schedule weekly(Set<DayOfWeek> days, LocalTime time, ZoneId zone) {
        if (requirePresent("A set of weekdays", days).isEmpty()) {
            throw new InvalidValueException("A weekly schedule needs at least one day.", days);
        }
        return of(days.stream().toList(), 0, time, zone);
    }

    /** A month that is too short has it on its last day, so 31 is the end of each month. */
    public static Schedule monthly(int day, LocalTime time, ZoneId zone) {
        checkDayOfMonth(day);
        return of(List.of(), day, time, zone);
    }

    private static Schedule of(List<DayOfWeek> weekdays, int dayOfMonth, LocalTime time, ZoneId zone) {
        return new Schedule(
                weekdays,
                dayOfMonth,
                requirePresent("A time of day", time).toString(),
                requirePresent("A time zone", zone).getId());
    }

    private static void checkDayOfMonth(int day) {
        if (day < 1 || day > LONGEST_MONTH) {
            throw new InvalidValueException("A day of the month must be 1 to 31, but is " + day + ".", (long) day);
        }
    }

    /** The first of its times after an instant: the end of that instant's period. */
    public Instant next(Instant after) {
        return nearest(after, /* later= */ true);
    }

    /** The last of its times up to an instant. It is the same throughout a period, so it makes a once-only key for one. */
    public Instant periodStart(Instant within) {
        return nearest(within, /* later= */ false);
    }

    private Instant nearest(Instant instant, boolean later) {
        ZoneId place = ZoneId.of(zone);
        LocalTime timeOfDay = LocalTime.parse(time);
        int step = later ? 1 : -1;
        LocalDate today = LocalDate.ofInstant(requirePresent("An instant", instant), place);
        for (LocalDate day = today.minusDays((long) step * MARGIN_DAYS); ; day = day.plusDays(step)) {
            if (isOn(day)) {
                Instant candidate = day.atTime(timeOfDay).atZone(place).toInstant();
                if (candidate.isAfter(instant) == later) {
                    return candidate;
                }
            }
        }
    }

    private boolean isOn(LocalDate day) {
        return dayOfMonth == 0
                ? weekdays.isEmpty() || weekdays.contains(day.getDayOfWeek())
                : day.getDayOfMonth() == Math.min(dayOfMonth, day.lengthOfMonth());
    }
}
