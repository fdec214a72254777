package dev.seamline.core.state;

import dev.seamline.core.model.Stored;
import dev.seamline.protocol.PersistentMap;
import java.util.Collection;
import java.util.Comparator;
import java.util.function.Function;

/**
 * An entity's timers of one type, by the values of their records. It is immutable.
 *
 * @param valueOf gives the same text for equal records, whatever build stored them, and throws if it cannot read one
 */
record TimerIndex(Function<Stored, String> valueOf, PersistentMap<String, PersistentMap<Long, Timer>> byValue) {
    /** No value has this text. */
    private static final String UNREADABLE = "";

    private static final PersistentMap<Long, Timer> NO_TIMERS = PersistentMap.empty(Comparator.<Long>naturalOrder());

    static TimerIndex empty(Function<Stored, String> valueOf) {
        return new TimerIndex(valueOf, PersistentMap.empty(Comparator.<String>naturalOrder()));
    }

    TimerIndex with(Timer timer) {
        String key = keyOf(timer);
        return new TimerIndex(valueOf, byValue.with(key, at(key).with(timer.number(), timer)));
    }

    TimerIndex without(Timer timer) {
        String key = keyOf(timer);
        PersistentMap<Long, Timer> rest = at(key).without(timer.number());
        return new TimerIndex(valueOf, rest.isEmpty() ? byValue.without(key) : byValue.with(key, rest));
    }

    /** Throws if a timer cannot be read, since that may be one of them. */
    Collection<Timer> equalTo(Stored body) {
        at(UNREADABLE).forEach((number, timer) -> {
            try {
                var unused = valueOf.apply(timer.body());
            } catch (RuntimeException e) {
                throw new IllegalStateException(
                        "Timer " + number + " cannot be read, so it cannot be told from the others. " + e.getMessage(),
                        e);
            }
        });
        return at(valueOf.apply(body)).values();
    }

    private PersistentMap<Long, Timer> at(String key) {
        return byValue.getOrDefault(key, NO_TIMERS);
    }

    private String keyOf(Timer timer) {
        try {
            return valueOf.apply(timer.body());
        } catch (Throwable e) {
            // An upgrade is game code, and this also runs outside any handler.
            return UNREADABLE;
        }
    }
}
