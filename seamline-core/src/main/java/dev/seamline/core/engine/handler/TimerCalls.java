package dev.seamline.core.engine.handler;

import static dev.seamline.api.InvalidValueException.requirePresent;

import dev.seamline.api.InvalidValueException;
import dev.seamline.api.Schedule;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.config.WorkLimit;
import dev.seamline.core.model.Stored;
import dev.seamline.core.record.CanonicalPayload;
import dev.seamline.core.record.RecordCodec;
import dev.seamline.core.rules.HandlerCall;
import dev.seamline.core.state.Timer;
import java.time.Duration;
import java.util.Collection;
import java.util.Set;
import java.util.function.Function;

/** Sets and cancels a handler's timers. None of this tells the handler what timers there are, since a replay has none. */
record TimerCalls(Transaction transaction) {
    private static final Duration LONGEST_DELAY = Duration.ofDays(36_500);

    void set(Duration delay, Record timer, boolean repeating) {
        transaction.count(1);
        Stored body = stored(timer);
        if (requirePresent("A timer's delay", delay).isNegative() || delay.compareTo(LONGEST_DELAY) > 0) {
            throw new InvalidValueException(
                    "A timer's delay must be from 0 to 100 years, but is " + delay + ".", delay);
        }
        long delayMs = delay.toMillis();
        add(new Timer(transaction.lastTimer + 1, transaction.nowMs + delayMs, body, repeating ? delayMs : null, null));
    }

    void set(Schedule schedule, Record timer) {
        transaction.count(1);
        Timer next = Timer.scheduled(
                transaction.lastTimer + 1, stored(timer), requirePresent("A schedule", schedule), transaction.nowMs);
        if (equalTo(timer, next.body()).stream().noneMatch(next::hasScheduleOf)) {
            add(next);
        }
    }

    void cancel(Class<? extends Record> type) {
        transaction.checkOpen();
        transaction.timers =
                transaction.timers.withoutTypes(Set.of(codecOf(type).name()));
    }

    void cancel(Record timer) {
        transaction.checkOpen();
        for (Timer equal : equalTo(timer, stored(timer))) {
            transaction.timers = transaction.timers.without(equal);
        }
    }

    private Collection<Timer> equalTo(Record timer, Stored body) {
        RecordCodec codec = codecOf(timer.getClass());
        Function<Stored, String> valueOf = each -> CanonicalPayload.of(codec.read(each.version(), each.json()));
        // The timers that a rollback goes back to get the index too, or each rejected handler would make it anew.
        transaction.resident.runtime.timers.index(body.type(), valueOf);
        return transaction.timers.equalTo(body, valueOf);
    }

    private RecordCodec codecOf(Class<? extends Record> type) {
        HandlerCall.handler(transaction.resident.kind, Trigger.TIMER, type);
        return transaction.env.rules().codecOf(type);
    }

    private Stored stored(Record timer) {
        Stored stored = codecOf(requirePresent("A timer", timer).getClass()).store(timer);
        transaction.within(Limit.RECORD_BYTES, stored.type(), stored.json());
        return stored;
    }

    private void add(Timer next) {
        requireRoomFor(next);
        transaction.timers = transaction.timers.with(next);
        transaction.lastTimer++;
    }

    /** Failed timers take no room from the others. None is ever dropped, so a type that keeps failing is stopped here. */
    private void requireRoomFor(Timer next) {
        int maxBytes = transaction.env.limit(Limit.TIMER_BYTES);
        long failedBytes = 0;
        for (Timer timer : transaction.timers.failed()) {
            failedBytes += timer.body().type().equals(next.body().type()) ? timer.bytes() : 0;
        }
        if (transaction.timers.waitingBytes() + next.bytes() > maxBytes) {
            throw transaction.exceed(
                    WorkLimit.TIMER_BYTES, "An entity's timers may take at most " + maxBytes + " bytes.");
        }
        if (failedBytes > maxBytes) {
            if (!transaction.replacesFailedTimer) {
                throw transaction.exceed(
                        WorkLimit.FAILED_TIMERS,
                        "The failed timers of type " + next.body().type() + " take over " + maxBytes + " bytes.");
            }
            transaction.replacesFailedTimer = false;
        }
    }
}
