package dev.seamline.server.node;

import dev.seamline.api.EntityId;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.model.Operation;
import dev.seamline.core.model.OperationId;
import dev.seamline.core.port.Branch;
import dev.seamline.protocol.Outcome;
import dev.seamline.server.base.metrics.Metrics;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.spi.LoggingEventBuilder;

/** The debug lines by which one action or handoff can be followed through a node. It runs on that node's thread. */
public final class DebugTrace {
    private static final Logger LOG = LoggerFactory.getLogger(DebugTrace.class);

    /** They run many times a second for each entity, and would bury the rest. */
    private static final Set<Trigger> FREQUENT = EnumSet.of(Trigger.TICK, Trigger.INPUT, Trigger.VIEW);

    private record Answer(EntityId player, String operation) {}

    private final NodeId node;
    private final Set<EntityId> followed;
    private final List<Answer> inOpenBatch = new ArrayList<>();
    private final List<Answer> inFlight = new ArrayList<>();

    /** If {@code followed} is empty, every entity is. */
    public DebugTrace(NodeId node, Set<EntityId> followed) {
        this.node = node;
        this.followed = followed;
    }

    private boolean follows(EntityId entity) {
        return LOG.isDebugEnabled() && (followed.isEmpty() || followed.contains(entity));
    }

    private LoggingEventBuilder line() {
        return LOG.atDebug().addKeyValue("node", node.value());
    }

    void ran(EntityId entity, Operation operation, long tookNs) {
        if (follows(entity) && !FREQUENT.contains(operation.trigger())) {
            LogKeys.handler(line(), entity, operation)
                    .addKeyValue("took_ms", LogKeys.ms(tookNs))
                    .log("A handler ran.");
        }
    }

    void answered(EntityId player, long session, long sequence, Outcome outcome, boolean repeat) {
        if (follows(player)) {
            Answer answer = new Answer(player, OperationId.ACTION.of(player, session, sequence));
            inOpenBatch.add(answer);
            line(answer)
                    .addKeyValue("outcome", Metrics.label(outcome))
                    .log(repeat ? "An action came again, and did not run." : "An action has its answer.");
        }
    }

    void sealed() {
        if (!inOpenBatch.isEmpty()) {
            inFlight.addAll(inOpenBatch);
            inOpenBatch.clear();
        }
    }

    void committed(long batch, long tookNs) {
        if (!inFlight.isEmpty()) {
            inFlight.forEach(answer -> line(answer)
                    .addKeyValue("batch", batch)
                    .addKeyValue("took_ms", LogKeys.ms(tookNs))
                    .log("An answer is stored, and leaves."));
            inFlight.clear();
        }
    }

    private LoggingEventBuilder line(Answer answer) {
        return line().addKeyValue("entity", answer.player().text()).addKeyValue("operation", answer.operation());
    }

    void handoffStep(Branch step, EntityId entity, String handoff, NodeId target) {
        if (follows(entity)) {
            line().addKeyValue("entity", entity.text())
                    .addKeyValue("handoff", handoff)
                    .addKeyValue("to", target.value())
                    .addKeyValue("step", Metrics.label(step).replace("handoff_", ""))
                    .log("A handoff took a step.");
        }
    }
}
