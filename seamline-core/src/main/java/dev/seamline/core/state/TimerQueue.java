package dev.seamline.core.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Stored;
import dev.seamline.core.text.Leaf;
import dev.seamline.core.text.Rope;
import dev.seamline.core.text.SortedRope;
import dev.seamline.protocol.Json;
import dev.seamline.protocol.PersistentMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.Nullable;

/** An entity's timers, by their due times and then by their numbers. It is immutable, and a change costs the logarithm of its size. */
@ApiStatus.Internal
public final class TimerQueue {
    private static final Comparator<Timer> FIRST_DUE =
            Comparator.comparingLong(Timer::dueMs).thenComparingLong(Timer::number);

    public static final TimerQueue EMPTY = new TimerQueue(
            SortedRope.array(FIRST_DUE),
            PersistentMap.empty(FIRST_DUE),
            0,
            PersistentMap.empty(Comparator.<String>naturalOrder()));

    private final SortedRope<Timer> text;

    /** Those that have failed. */
    private final PersistentMap<Timer, Timer> failed;

    private final long waitingBytes;
    private final @Nullable Timer first;

    /** For each type that has been searched by value. It is a cache, which later versions of this queue keep up. */
    private PersistentMap<String, TimerIndex> indexes;

    private TimerQueue(
            SortedRope<Timer> text,
            PersistentMap<Timer, Timer> failed,
            long waitingBytes,
            PersistentMap<String, TimerIndex> indexes) {
        this.indexes = indexes;
        this.text = text;
        this.failed = failed;
        this.waitingBytes = waitingBytes;
        first = text.parts().isEmpty() ? null : text.parts().keySet().iterator().next();
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static TimerQueue of(List<Timer> timers) {
        TimerQueue queue = EMPTY;
        for (Timer timer : timers) {
            queue = queue.with(timer);
        }
        return queue;
    }

    @JsonValue
    public Collection<Timer> all() {
        return text.parts().keySet();
    }

    public Collection<Timer> failed() {
        return failed.keySet();
    }

    /** The size of those that have not failed. */
    public long waitingBytes() {
        return waitingBytes;
    }

    public boolean isEmpty() {
        return first == null;
    }

    public @Nullable Timer first() {
        return first;
    }

    /** {@code Long.MAX_VALUE} if there is none. */
    public long firstDueMs() {
        return first == null ? Long.MAX_VALUE : first.dueMs();
    }

    /** The {@code timers} of the {@code runtime} column. */
    public Rope text() {
        return text;
    }

    public TimerQueue with(Timer timer) {
        SortedRope<Timer> more = text.with(timer, new Leaf(null, Json.write(timer)));
        PersistentMap<String, TimerIndex> indexed = indexesAfter(TimerIndex::with, timer);
        return timer.failure() == null
                ? new TimerQueue(more, failed, waitingBytes + timer.bytes(), indexed)
                : new TimerQueue(more, failed.with(timer, timer), waitingBytes, indexed);
    }

    /** It must have the timer. */
    public TimerQueue without(Timer timer) {
        return text.parts().size() == 1
                ? EMPTY
                : new TimerQueue(
                        text.without(timer),
                        failed.without(timer),
                        waitingBytes - (timer.failure() == null ? timer.bytes() : 0),
                        indexesAfter(TimerIndex::without, timer));
    }

    private PersistentMap<String, TimerIndex> indexesAfter(
            BiFunction<TimerIndex, Timer, TimerIndex> change, Timer timer) {
        String type = timer.body().type();
        TimerIndex index = indexes.get(type);
        return index == null ? indexes : indexes.with(type, change.apply(index, timer));
    }

    /**
     * Makes the timers of a type quick to find by value. Only the first call for a type reads them.
     *
     * @param valueOf gives the same text for equal records, and throws if it cannot read one
     */
    public void index(String type, Function<Stored, String> valueOf) {
        // The empty queue is shared by all nodes and games.
        if (!isEmpty() && !indexes.containsKey(type)) {
            TimerIndex index = TimerIndex.empty(valueOf);
            for (Timer timer : all()) {
                index = timer.body().type().equals(type) ? index.with(timer) : index;
            }
            indexes = indexes.with(type, index);
        }
    }

    /** The timers whose records equal this one. Throws if one of its type cannot be read. */
    public Collection<Timer> equalTo(Stored body, Function<Stored, String> valueOf) {
        index(body.type(), valueOf);
        TimerIndex index = indexes.get(body.type());
        return index == null ? List.of() : index.equalTo(body);
    }

    /** Returns this very queue if it has no timer of such a type. */
    public TimerQueue withoutTypes(Set<String> types) {
        TimerQueue rest = this;
        for (Timer timer : all()) {
            rest = types.contains(timer.body().type()) ? rest.without(timer) : rest;
        }
        return rest;
    }

    /** The oldest node that was the last to try one, if any has failed. */
    public @Nullable Long failedOn() {
        return failed.isEmpty()
                ? null
                : failed().stream()
                        .mapToLong(timer -> requireNonNull(timer.failure()).node())
                        .min()
                        .orElseThrow();
    }

    /** These timers as a node finds them: what failed elsewhere is due. */
    public TimerQueue arrivingAt(NodeId node, long nowMs) {
        return retrying(failure -> failure.node() != node.value(), nowMs);
    }

    /** These timers, with some of the failed ones due now. */
    public TimerQueue retrying(Predicate<Timer.Failure> which, long nowMs) {
        TimerQueue next = this;
        for (Timer timer : failed()) {
            if (which.test(requireNonNull(timer.failure())) && timer.dueMs() > nowMs) {
                next = next.without(timer).with(timer.dueAt(nowMs));
            }
        }
        return next;
    }
}
