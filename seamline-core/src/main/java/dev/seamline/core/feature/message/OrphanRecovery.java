package dev.seamline.core.feature.message;

import dev.seamline.api.EntityId;
import dev.seamline.core.feature.Engine;
import dev.seamline.core.feature.Feature;
import dev.seamline.core.store.ClusterScan;
import java.util.List;

/** Picks up what a survey found lying about: whatever a crash orphaned, or a lost notice or nudge left waiting. */
public final class OrphanRecovery extends Feature {
    private final MessageRouter messageRouter;

    public OrphanRecovery(Engine engine, MessageRouter messageRouter) {
        super(engine);
        this.messageRouter = messageRouter;
    }

    public void surveyed(ClusterScan survey) {
        survey.waiting().forEach(messageRouter::nudge);
        List<EntityId> unowned = messageRouter.isSwamped() ? survey.stranded() : survey.unowned();
        // Each node takes its own share, so that they do not all race for the same rows.
        List<EntityId> share = unowned.stream()
                // Placement finds owners for the world's cells.
                .filter(entity ->
                        !entity.kind().equals(EntityId.CELL) || !env.rules().mayExist(entity))
                .filter(entity -> env.self().equals(membership.pick(entity)))
                .toList();
        share.forEach(activator::claim);
        if (!share.isEmpty() && survey.more() && activator.hasRoom()) {
            pipeline.open().afterCommit(found -> membership.surveySoon());
        }
    }
}
