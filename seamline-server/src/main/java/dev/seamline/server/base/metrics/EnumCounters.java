package dev.seamline.server.base.metrics;

import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** A counter for each constant of an enum, exported from the start. Any thread may count, and that allocates nothing. */
@SuppressWarnings("EnumOrdinal") // No ordinal leaves this object.
public final class EnumCounters<E extends Enum<E>> implements Consumer<E> {
    private final LongAdder[] counts;

    EnumCounters(MeterRegistry registry, Class<E> type, String name, String label, String description) {
        E[] constants = type.getEnumConstants();
        counts = new LongAdder[constants.length];
        for (E constant : constants) {
            LongAdder count = new LongAdder();
            counts[constant.ordinal()] = count;
            FunctionCounter.builder(name, count, LongAdder::sum)
                    .description(description)
                    .tag(label, Metrics.label(constant))
                    .register(registry);
        }
    }

    @Override
    public void accept(E constant) {
        counts[constant.ordinal()].increment();
    }

    public long count(E constant) {
        return counts[constant.ordinal()].sum();
    }
}
