package dev.seamline.server.node;

import dev.seamline.api.EntityId;
import dev.seamline.core.model.Operation;
import dev.seamline.server.base.metrics.HandlerName;
import dev.seamline.server.base.metrics.Metrics;
import java.util.concurrent.TimeUnit;
import org.slf4j.spi.LoggingEventBuilder;

/** The keys that several lines share, so that one search finds them all. */
final class LogKeys {
    private LogKeys() {}

    /** Names a run of a handler. */
    static LoggingEventBuilder handler(LoggingEventBuilder line, EntityId entity, Operation operation) {
        HandlerName name = HandlerName.of(entity, operation);
        return line.addKeyValue("kind", name.kind())
                .addKeyValue("trigger", Metrics.label(name.trigger()))
                .addKeyValue("record", name.record())
                .addKeyValue("entity", entity.text())
                .addKeyValue("operation", operation.id().get());
    }

    /** To the microsecond. */
    static double ms(long ns) {
        return TimeUnit.NANOSECONDS.toMicros(ns) / 1_000.0;
    }
}
