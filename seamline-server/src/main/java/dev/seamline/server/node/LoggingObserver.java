package dev.seamline.server.node;

import dev.seamline.api.EntityId;
import dev.seamline.api.InvalidValueException;
import dev.seamline.core.config.LimitExceeded;
import dev.seamline.core.engine.handler.Verdict;
import dev.seamline.core.model.Operation;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Handoff;
import dev.seamline.core.port.Observer;
import dev.seamline.core.store.StoreException;
import dev.seamline.server.base.metrics.HandlerName;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.base.net.ServerLimit;
import dev.seamline.server.base.time.Throttle;
import dev.seamline.server.base.time.Vitals;
import dev.seamline.server.log.Redaction;
import io.micrometer.core.instrument.Counter;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;
import tools.jackson.core.JacksonException;

/** Counts what the nodes do, and logs what an operator should know. It adds no token and no payload to a line. */
public final class LoggingObserver implements Observer {
    private static final Logger LOG = LoggerFactory.getLogger(LoggingObserver.class);
    private static final Map<Branch, String> WARNINGS = Map.of(
            Branch.WORLD_PAUSED, "The world is paused until the store answers.",
            Branch.BACKLOG_FULL, "A node is overloaded and drops frames, which clients will send again.",
            Branch.NODE_EVICTED, "Evicted a node that is gone. Its entities are being recovered.",
            Branch.ROW_SET_ASIDE, "An entity's row cannot be read and is set aside. Its problem column says why.");

    private final Throttle throttle = new Throttle();

    private final Observer next;

    private final Consumer<Handoff> handoffs;
    private final Metrics metrics;
    private final Counter storeFailures;
    private final Counter unreadable;
    private final Counter refusedValues;

    public LoggingObserver(Observer next, Consumer<Handoff> handoffs, Metrics metrics) {
        this.handoffs = handoffs;

        this.next = next;
        this.metrics = metrics;
        storeFailures =
                metrics.counter("seamline.store.failures", "Calls of the store by a node that will be tried again");
        unreadable =
                metrics.counter("seamline.unreadable.records", "Inputs and rows that do not fit the game's records");
        refusedValues = metrics.counter(
                "seamline.refused.values", "Handlers that were rejected for a bad ID, name or amount from a client");
    }

    @Override
    public void reached(Branch branch, @Nullable EntityId entity) {
        metrics.branches().accept(branch);
        if (branch == Branch.WORK_SHED) {
            metrics.refusals().accept(ServerLimit.WAITING_WORK);
        }
        String warning = WARNINGS.get(branch);
        if (warning != null && throttle.allows(warning)) {
            (entity == null ? LOG.atWarn() : LOG.atWarn().addKeyValue("entity", entity.text())).log(warning);
        }
        next.reached(branch, entity);
    }

    @Override
    public void threw(EntityId entity, Operation operation, Throwable cause) {
        HandlerName handler = HandlerName.of(entity, operation);
        Vitals.note(cause);
        metrics.failures(handler).increment();
        StackTraceElement[] trace = cause.getStackTrace();
        if (cause instanceof LimitExceeded met) {
            if (isNews(handler.toString(), entity, operation.name(), met)) {
                withLimit(HandlerName.addTo(LOG.atError(), entity, operation), met)
                        .log("A handler met a limit.");
            }
        } else if (isNews(handler + (trace.length == 0 ? "" : trace[0].toString()), entity, operation.name(), cause)) {
            HandlerName.addTo(LOG.atError(), entity, operation).setCause(cause).log("A handler threw.");
        }
        next.threw(entity, operation, cause);
    }

    /** Notes a failure for the metrics and the console, and says whether its kind is due for a line. */
    private boolean isNews(String source, EntityId entity, String work, Throwable cause) {
        String kind = source
                + (cause instanceof LimitExceeded met
                        ? met.limit()
                        : cause.getClass().getName());
        boolean news = throttle.allows(kind);
        if (cause instanceof LimitExceeded met) {
            metrics.limitsMet().accept(met.limit());
        }
        metrics.recentFailures().add(kind, news, entity, work, () -> Verdict.describe(cause, messageOf(cause)));
        return news;
    }

    private static LoggingEventBuilder withLimit(LoggingEventBuilder line, LimitExceeded met) {
        return line.addKeyValue("limit", met.limit().name())
                .addKeyValue("problem", met.problem())
                .addKeyValue("cure", met.limit().cure());
    }

    @Override
    public @Nullable String messageOf(Throwable cause) {
        return Redaction.messageOf(cause);
    }

    @Override
    public void refusedValue(EntityId entity, Operation operation, InvalidValueException cause) {
        refusedValues.increment();
        // The message quotes the client's value.
        if (throttle.allows("refused " + HandlerName.of(entity, operation))) {
            HandlerName.addTo(LOG.atInfo(), entity, operation)
                    .log("A client sent an ID, a name or an amount that cannot be used.");
        }
        next.refusedValue(entity, operation, cause);
    }

    @Override
    public void failed(EntityId entity, String what, Throwable cause) {
        if (cause instanceof LimitExceeded met) {
            if (isNews(entity.kind() + what, entity, what, met)) {
                withLimit(LOG.atError().addKeyValue("entity", entity.text()), met)
                        .log("A limit was met while {}.", what);
            }
            next.failed(entity, what, cause);
            return;
        }
        unreadable.increment();
        if (throttle.allows(what)) {
            // The messages of Jackson, and of a record's constructor under it, quote the data.
            String problem =
                    cause instanceof JacksonException ? "It does not fit its class." : Redaction.messageOf(cause);
            LOG.atWarn()
                    .addKeyValue("entity", entity.text())
                    .addKeyValue("problem", problem == null ? cause.getClass().getName() : problem)
                    .log("A record was refused while {}.", what);
        }
        next.failed(entity, what, cause);
    }

    @Override
    public void handedOff(Handoff handoff) {
        handoffs.accept(handoff);
        next.handedOff(handoff);
    }

    @Override
    public void storeFailed(StoreException cause) {
        storeFailures.increment();
        if (throttle.allows("store")) {
            LOG.warn("{} Trying again.", cause.getMessage());
        }
        next.storeFailed(cause);
    }
}
