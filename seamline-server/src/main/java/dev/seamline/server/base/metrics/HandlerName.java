package dev.seamline.server.base.metrics;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.Game;
import dev.seamline.api.KindRules.KindSpec;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.Operation;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * Names a handler in metrics and in the log. Every part comes from the game's definition.
 *
 * @param record the type that it handles, or the kind again if it takes none
 */
public record HandlerName(String kind, Trigger trigger, String record) {
    private static final Set<Trigger> WITH_RECORD = EnumSet.of(
            Trigger.INPUT,
            Trigger.ACTION,
            Trigger.COMMAND,
            Trigger.ASK,
            Trigger.REPLY,
            Trigger.MESSAGE,
            Trigger.RETURN,
            Trigger.TIMER,
            Trigger.HIT);

    public static HandlerName of(EntityId entity, Operation operation) {
        return new HandlerName(entity.kind(), operation.trigger(), operation.rule());
    }

    /** Names a run of a handler in a line of the log, with the same keys everywhere, so that one search finds all. */
    public static LoggingEventBuilder addTo(LoggingEventBuilder line, EntityId entity, Operation operation) {
        return line.addKeyValue("kind", entity.kind())
                .addKeyValue("trigger", Metrics.label(operation.trigger()))
                .addKeyValue("record", operation.rule())
                .addKeyValue("entity", entity.text())
                .addKeyValue("operation", operation.id().get());
    }

    static List<HandlerName> allOf(Game game) {
        List<HandlerName> names = new ArrayList<>();
        for (KindSpec kind : game.kinds()) {
            kind.handlers().forEach((trigger, byType) -> {
                for (Class<?> type : byType.keySet()) {
                    String record = WITH_RECORD.contains(trigger)
                            ? requireNonNull(game.spec().records().get(type)).name()
                            : kind.name();
                    names.add(new HandlerName(kind.name(), trigger, record));
                }
            });
            if (kind.view() != null) {
                names.add(new HandlerName(kind.name(), Trigger.VIEW, kind.name()));
            }
        }
        return names;
    }

    String[] labels() {
        return new String[] {"kind", kind, "trigger", Metrics.label(trigger), "record", record};
    }
}
