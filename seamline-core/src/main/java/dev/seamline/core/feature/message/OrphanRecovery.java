package dev.seamline.core.feature.message;

import dev.seamline.api.EntityId;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.ownership.Activator;
import dev.seamline.core.engine.ownership.Membership;
import dev.seamline.core.port.Env;
import dev.seamline.core.store.ClusterScan;
import java.util.List;

/** Picks up what a survey found lying about: whatever a crash orphaned, or a lost notice or nudge left waiting. */
public final class OrphanRecovery {
    private final Env env;
    private final Pipeline pipeline;
    private final Membership membership;
    private final Activator activator;
    private final MessageRouter messageRouter;

    public OrphanRecovery(
            Env env, Pipeline pipeline, Membership membership, Activator activator, MessageRouter messageRouter) {
        this.env = env;
        this.pipeline = pipeline;
        this.membership = membership;
        this.activator = activator;
        this.messageRouter = messageRouter;
    }

    public void surveyed(ClusterScan survey) {
        survey.waiting().forEach(messageRouter::nudge);
        List<EntityId> unowned = messageRouter.isSwamped() ? survey.stranded() : survey.unowned();
        // Each node takes its own share, so that they do not all race for the same rows.
        List<EntityId> share = unowned.stream()
                .filter(entity -> env.self().equals(membership.pick(entity)))
                .toList();
        share.forEach(activator::claim);
        if (!share.isEmpty() && survey.more() && activator.hasRoom()) {
            pipeline.open().afterCommit(found -> membership.surveySoon());
        }
    }
}
