package dev.seamline.core.state;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.core.store.EntityRow;
import dev.seamline.protocol.Json;
import java.util.Comparator;
import java.util.List;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.ObjectReader;

/**
 * A timer that is kept because its handler failed, as an operator or a test sees it.
 *
 * @param number tells it from the entity's other timers
 * @param type the name of its record, or {@code (spawn)}, {@code (reply)} or {@code (ephemerals lost)} for such a handler
 * @param sinceMs when it first failed
 * @param retryAtMs when it is tried next, unless a new build or an operator comes first
 */
public record FailedTimer(
        EntityId entity, long number, String type, String reason, int tries, long sinceMs, long retryAtMs) {
    private static final ObjectReader READER = Json.LENIENT.readerFor(TimersOnly.class);

    private record TimersOnly(@Nullable List<Timer> timers) {}

    /** Those of a row's {@code runtime} column, by number. A column that cannot be read has none. */
    @ApiStatus.Internal
    public static List<FailedTimer> in(EntityId entity, String runtimeJson) {
        TimersOnly runtime;
        try {
            runtime = READER.readValue(runtimeJson);
        } catch (JacksonException e) {
            return List.of();
        }
        return runtime == null || runtime.timers() == null
                ? List.of()
                : runtime.timers().stream()
                        .filter(timer -> timer.failure() != null)
                        .map(timer -> of(entity, timer))
                        .sorted(Comparator.comparingLong(FailedTimer::number))
                        .toList();
    }

    /** Those of a row. */
    @ApiStatus.Internal
    public static List<FailedTimer> in(EntityRow row) {
        return row.content().timerFailedOn() == null
                ? List.of()
                : in(row.id(), row.content().runtime());
    }

    @ApiStatus.Internal
    public static FailedTimer of(EntityId entity, Timer timer) {
        Timer.Failure failure = requireNonNull(timer.failure());
        return new FailedTimer(
                entity,
                timer.number(),
                timer.body().type(),
                failure.reason(),
                failure.tries(),
                failure.sinceMs(),
                timer.dueMs());
    }

    /** One sentence and the reason. */
    public String described() {
        return entity + " keeps timer " + number + ", " + type + ", which has failed "
                + (tries == 1 ? "once" : tries + " times") + ". " + reason;
    }
}
