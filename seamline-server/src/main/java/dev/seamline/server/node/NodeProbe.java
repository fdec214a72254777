package dev.seamline.server.node;

import static java.util.Objects.requireNonNull;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.HandlerId;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.node.Watchdog;
import dev.seamline.core.port.Branch;
import dev.seamline.core.port.Probe;
import dev.seamline.core.store.Batch;
import dev.seamline.protocol.Outcome;
import dev.seamline.server.base.metrics.HandlerName;
import dev.seamline.server.base.metrics.Metrics;
import dev.seamline.server.base.metrics.Timing;
import dev.seamline.server.base.time.Monotonic;
import dev.seamline.server.base.time.Throttle;
import io.micrometer.core.instrument.Counter;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/**
 * Measures and logs one node's work: the handlers that hold it up, and the debug lines by which one action or handoff
 * can be followed. Only {@link #running} and {@link #giveUp} are for other threads.
 */
public final class NodeProbe implements Probe {
    private static final Logger LOG = LoggerFactory.getLogger(NodeProbe.class);

    /** While a new process loads its classes, the first run of any handler is slow. */
    private static final int WARM_UP_MS = 10_000;

    private static final int WARM_UP_FACTOR = 10;

    /** They run many times a second for each entity, and their debug lines would bury the rest. */
    private static final Set<Trigger> FREQUENT = EnumSet.of(Trigger.TICK, Trigger.INPUT, Trigger.VIEW);

    private record Answer(EntityId player, String operation) {}

    private final NodeId node;
    private final Metrics metrics;
    private final Set<EntityId> followed;
    private final LongAdder storedRows;
    private final List<Answer> inOpenBatch = new ArrayList<>();
    private final List<Answer> inFlight = new ArrayList<>();
    private final long slowNs;
    private final long tickNs;
    private final Counter lateTicks;
    private final Throttle throttle = new Throttle();

    /** Written last and with release, so that a thread which finds it there also sees its entity. */
    private final AtomicReference<@Nullable Operation> running = new AtomicReference<>();

    private EntityId entity = EntityId.LOST_AND_FOUND;
    private long chars;
    private volatile boolean givenUp;

    NodeProbe(NodeId node, NodeServices services) {
        this.node = node;
        metrics = services.metrics();
        followed = services.followed();
        storedRows = services.storedRows();
        slowNs = TimeUnit.MILLISECONDS.toNanos(services.slowHandlerMs());
        tickNs = TimeUnit.MILLISECONDS.toNanos(services.rules().tickMs());
        lateTicks = metrics.counter("seamline.ticks.late", "Ticks that outlasted their period");
    }

    @Override
    public long clockNs() {
        return System.nanoTime();
    }

    @Override
    public void entered(EntityId of, Operation operation) {
        decoding(of, operation, 0);
    }

    @Override
    public void decoding(EntityId of, Operation operation, long count) {
        stopIfGivenUp();
        entity = of;
        chars = count;
        running.setRelease(operation);
    }

    @Override
    public void decoded() {
        running.setPlain(null);
        stopIfGivenUp();
    }

    @Override
    public void left(long tookNs) {
        Operation operation = requireNonNull(running.getPlain());
        decoded();
        if (follows(entity) && !FREQUENT.contains(operation.trigger())) {
            HandlerName.addTo(debugLine(), entity, operation)
                    .addKeyValue("took_ms", ms(tookNs))
                    .log("A handler ran.");
        }
        if (tookNs > slowNs && (tookNs / WARM_UP_FACTOR > slowNs || Monotonic.nowMs() > WARM_UP_MS)) {
            HandlerName handler = HandlerName.of(entity, operation);
            metrics.slowRuns(handler).increment();
            if (throttle.allows(handler.toString())) {
                HandlerName.addTo(LOG.atWarn(), entity, operation)
                        .addKeyValue("took_ms", ms(tookNs))
                        .log("A handler was slow, and held up its node.");
            }
        }
    }

    /**
     * The game code that runs now. If it is what ran at the last look, that is returned: its entity was read while it
     * ran, and one that is read now may be the next handler's.
     */
    @SuppressWarnings("ReferenceEquality") // Each run has an operation of its own.
    Watchdog.@Nullable Run running(Watchdog.@Nullable Run last) {
        Operation operation = running.get();
        if (operation == null) {
            return null;
        }
        return last != null && last.operation() == operation ? last : new Watchdog.Run(entity, operation, chars);
    }

    void giveUp() {
        givenUp = true;
    }

    @Override
    public boolean isGivenUp() {
        return givenUp;
    }

    void stopIfGivenUp() {
        if (givenUp) {
            throw new NodeGivenUp();
        }
    }

    @Override
    public void busy(EntityId of, Operation operation, long tookNs) {
        stopIfGivenUp();
        HandlerName handler = HandlerName.of(of, operation);
        metrics.busySlices(handler).increment();
        if (throttle.allows("busy " + handler)) {
            HandlerName.addTo(LOG.atWarn(), of, operation)
                    .addKeyValue("took_ms", ms(tookNs))
                    .log("An entity is busy, so its work waits its turn behind that of others.");
        }
    }

    @Override
    public void convicted(HandlerId handler) {
        stopIfGivenUp();
        EntityId of = handler.entity();
        LOG.atError()
                .addKeyValue("kind", handler.kind())
                .addKeyValue("trigger", Metrics.label(handler.trigger()))
                .addKeyValue("record", handler.rule())
                .addKeyValue("entity", of == null ? "" : of.text())
                .log("A handler was running when process after process died, and is set aside.");
    }

    @Override
    public void ticked(long tookNs) {
        stopIfGivenUp();
        metrics.time(Timing.TICK, tookNs);
        if (tookNs > tickNs) {
            lateTicks.increment();
        }
    }

    @Override
    public void sealed() {
        if (!inOpenBatch.isEmpty()) {
            inFlight.addAll(inOpenBatch);
            inOpenBatch.clear();
        }
    }

    @Override
    public void committed(Batch batch, long tookNs) {
        stopIfGivenUp();
        metrics.time(Timing.COMMIT, tookNs);
        int rows = batch.writes().size() + batch.reports().size();
        if (rows > 0) {
            metrics.batch(rows);
            storedRows.add(rows);
        }
        if (!inFlight.isEmpty()) {
            inFlight.forEach(answer -> debugLine(answer)
                    .addKeyValue("batch", batch.number())
                    .addKeyValue("took_ms", ms(tookNs))
                    .log("An answer is stored, and leaves."));
            inFlight.clear();
        }
    }

    @Override
    public void answered(EntityId player, long session, long sequence, Outcome outcome, boolean repeat) {
        stopIfGivenUp();
        // These two are answers that the client has not had, although their IDs are not new.
        if (!repeat || outcome == Outcome.EXPIRED || outcome == Outcome.ID_REUSED) {
            metrics.actions().accept(outcome);
        }
        if (follows(player)) {
            Answer answer = new Answer(player, OperationId.ACTION.of(player, session, sequence));
            inOpenBatch.add(answer);
            debugLine(answer)
                    .addKeyValue("outcome", Metrics.label(outcome))
                    .log(repeat ? "An action came again, and did not run." : "An action has its answer.");
        }
    }

    @Override
    public void handoffStep(Branch step, EntityId of, String handoff, NodeId target) {
        stopIfGivenUp();
        if (follows(of)) {
            handoffLine(LOG.atDebug(), of, handoff, target)
                    .addKeyValue("step", Metrics.label(step).replace("handoff_", ""))
                    .log("A handoff took a step.");
        }
        if (step == Branch.HANDOFF_ABORTED && throttle.allows("aborted")) {
            handoffLine(LOG.atInfo(), of, handoff, target).log("A handoff was given up, and the entity stays.");
        }
    }

    @Override
    public void handoffPaused(long pauseNs) {
        stopIfGivenUp();
        metrics.time(Timing.HANDOFF_PAUSE, pauseNs);
    }

    private boolean follows(EntityId of) {
        return LOG.isDebugEnabled() && (followed.isEmpty() || followed.contains(of));
    }

    private LoggingEventBuilder debugLine() {
        return LOG.atDebug().addKeyValue("node", node.value());
    }

    private LoggingEventBuilder debugLine(Answer answer) {
        return debugLine().addKeyValue("entity", answer.player().text()).addKeyValue("operation", answer.operation());
    }

    private LoggingEventBuilder handoffLine(LoggingEventBuilder line, EntityId of, String handoff, NodeId target) {
        return line.addKeyValue("node", node.value())
                .addKeyValue("entity", of.text())
                .addKeyValue("handoff", handoff)
                .addKeyValue("to", target.value());
    }

    /** To the microsecond. */
    private static double ms(long ns) {
        return TimeUnit.NANOSECONDS.toMicros(ns) / 1_000.0;
    }
}
