package dev.seamline.core.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonAnySetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import dev.seamline.api.Schedule;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Sizes;
import dev.seamline.core.model.Stored;
import dev.seamline.protocol.Json;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A record to handle later.
 *
 * @param number unique within its entity
 * @param dueMs when it fires, or is tried again
 * @param periodMs set if it repeats after a period
 * @param schedule set if it repeats by the calendar: a {@link Schedule} as JSON. It stays a text, so that a time zone
 *     which this server lacks fails the timer, and not the reading of its entity
 * @param failure set once its handler has failed
 * @param unknown the fields of a later release, as in {@link Extensible}
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@ApiStatus.Internal
public record Timer(
        long number,
        long dueMs,
        Stored body,
        @Nullable Long periodMs,
        @Nullable String schedule,
        @Nullable Failure failure,
        @JsonAnySetter @JsonAnyGetter Map<String, JsonNode> unknown) {
    /** The body of the timer that stands for a spawn handler which failed. No game's record can have this name. */
    public static final Stored SPAWN = new Stored("(spawn)", 1, "{}");

    /** The same for the hook of a cell or a match that has lost its ephemeral entities. */
    public static final Stored EPHEMERALS_LOST = new Stored("(ephemerals lost)", 1, "{}");

    /** The type of the timer that stands for a reply's handler which waits for a newer build. */
    public static final String KEPT_REPLY = "(reply)";

    private static final int OVERHEAD_BYTES = 96;

    /** A server with newer rules for a time zone may put a round a little later than the one that set it. */
    private static final long SAME_ROUND_MS = 12 * 3_600_000;

    private static final long FIRST_RETRY_MS = 1_000;
    private static final long LONGEST_RETRY_MS = 3_600_000;

    /**
     * Why a timer is kept.
     *
     * @param sinceMs when it first failed
     * @param node the last to try it. Any other may be a new build, whatever its name, and so tries at once
     */
    public record Failure(String reason, int tries, long sinceMs, long node) {}

    public Timer(long number, long dueMs, Stored body, @Nullable Long periodMs, @Nullable Failure failure) {
        this(number, dueMs, body, periodMs, null, failure, Map.of());
    }

    /** The first round of a timer that repeats by the calendar. */
    public static Timer scheduled(long number, Stored body, Schedule schedule, long nowMs) {
        return new Timer(number, nextMs(schedule, nowMs), body, null, Json.write(schedule), null, Map.of());
    }

    private static long nextMs(Schedule schedule, long afterMs) {
        return schedule.next(Instant.ofEpochMilli(afterMs)).toEpochMilli();
    }

    public boolean hasScheduleOf(Timer other) {
        return Objects.equals(schedule, other.schedule);
    }

    public boolean keepsReply() {
        return body.type().equals(KEPT_REPLY);
    }

    public boolean repeats() {
        return periodMs != null || schedule != null;
    }

    Timer dueAt(long newDueMs) {
        return new Timer(number, newDueMs, body, periodMs, schedule, failure, unknown);
    }

    /** The next round of a timer that repeats. Throws if this server cannot read its schedule. */
    public Timer nextRound(long nextNumber, long nowMs) {
        return new Timer(nextNumber, nextRoundMs(nowMs), body, periodMs, schedule, null, unknown);
    }

    private long nextRoundMs(long nowMs) {
        if (schedule != null) {
            // A failed timer's due time is that of its try, not of its round.
            long afterMs = failure == null ? Math.max(nowMs, dueMs + SAME_ROUND_MS) : nowMs;
            return nextMs(Json.STRICT.readValue(schedule, Schedule.class), afterMs);
        }
        // It keeps the beat unless it has missed a round.
        long period = requireNonNull(periodMs);
        return (dueMs + period > nowMs ? dueMs : nowMs) + period;
    }

    /** This timer after another failure. It waits as long as it has been failing, so waits double, and extra tries lengthen none. */
    public Timer failed(String reason, NodeId node, long nowMs) {
        int tries = failure == null ? 1 : failure.tries() + 1;
        long sinceMs = failure == null ? nowMs : failure.sinceMs();
        long waitMs = Math.min(LONGEST_RETRY_MS, FIRST_RETRY_MS + Math.max(0, nowMs - sinceMs));
        return new Timer(
                number,
                nowMs + waitMs,
                body,
                periodMs,
                schedule,
                new Failure(reason, tries, sinceMs, node.value()),
                unknown);
    }

    public int bytes() {
        return OVERHEAD_BYTES + Sizes.utf8(body.json()) + (schedule == null ? 0 : schedule.length());
    }
}
