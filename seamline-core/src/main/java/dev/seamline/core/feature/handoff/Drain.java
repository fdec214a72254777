package dev.seamline.core.feature.handoff;

import dev.seamline.api.spec.Role;
import dev.seamline.api.spec.Trigger;
import dev.seamline.core.config.Limit;
import dev.seamline.core.engine.entity.Resident;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.store.Load;

/** Empties a node that is leaving: by handoff while other servers can take its entities, and else into the store. */
public final class Drain extends Feature {
    private final HandoffSource handoffSource;
    private final Runnable left;
    private long handOffUntilMs = Long.MAX_VALUE;
    private boolean closing;

    /** {@code left} runs once all is stored and the node has given up its lease. */
    public Drain(Engine engine, HandoffSource handoffSource, Runnable left) {
        super(engine);
        this.handoffSource = handoffSource;
        this.left = left;
    }

    public void start() {
        if (!membership.isDraining()) {
            membership.drain();
            handOffUntilMs = env.nowMs() + env.limit(Limit.DRAIN_MS);
            pipeline.load(new Load(true, "{}"));
            pipeline.open().afterCommit(found -> membership.surveySoon());
        }
    }

    /** Whether the node takes no more work, and only finishes its commits. */
    public boolean isClosing() {
        return closing;
    }

    /** Cells go where the placement wants them, and bodies follow their cells. This sends off all the rest. */
    public void tick(long nowMs) {
        if (!membership.isDraining()) {
            return;
        }
        if (residents.size() == 0 || membership.takers().isEmpty() || nowMs >= handOffUntilMs) {
            close();
            return;
        }
        for (Resident resident : residents.all()) {
            boolean placed = resident.kind.role() == Role.CELL || (resident.isPresent() && resident.position() != null);
            NodeId target = membership.pick(resident.id);
            if (!placed && resident.leader == null && target != null && nowMs >= resident.activity.stayUntilMs) {
                handoffSource.start(resident, target);
            }
        }
    }

    private void close() {
        closing = true;
        handoffSource.abortAll();
        for (Resident resident : residents.all()) {
            if (resident.runsHandlers()
                    && resident.isPresent()
                    && membership.takers().isEmpty()) {
                runner.hook(resident, Trigger.SHUTDOWN, resident.commit.version);
            }

            if (resident.runsHandlers() && resident.commit.checkpointMs != Long.MAX_VALUE) {
                pipeline.open().join(resident);
            }
        }
        pipeline.open().afterCommit(found -> leave());
    }

    // Whatever a later batch still holds has been told to nobody, so it may land or not.
    private void leave() {
        NodeId self = env.self();
        env.ports().store().call(store -> store.evict(self, self, 0), dead -> left.run(), cause -> left.run());
    }
}
