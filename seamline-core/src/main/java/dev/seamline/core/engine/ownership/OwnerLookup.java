package dev.seamline.core.engine.ownership;

import dev.seamline.api.EntityId;
import dev.seamline.core.engine.commit.BatchReads;
import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.model.NodeId;
import dev.seamline.core.port.Env;
import java.util.function.Consumer;

/** Asks the store, with the next batch, where an entity runs, so that work for it can be forwarded there. */
public record OwnerLookup(Env env, Residents residents, Pipeline pipeline, Activator activator) {

    /** Calls {@code forward} if another node owns the entity, and else {@code otherwise}. It wakes nothing. */
    public void find(EntityId entity, Consumer<NodeId> forward, Consumer<BatchReads> otherwise) {
        pipeline.open().readOwner(entity);
        afterCommit(entity, forward, otherwise);
    }

    /** As {@link #find}, but this node takes an entity that nobody owns, if it can. */
    public void findOrClaim(EntityId entity, Consumer<NodeId> forward, Consumer<BatchReads> otherwise) {
        if (residents.running(entity) == null) {
            activator.claim(entity);
        }
        afterCommit(entity, forward, otherwise);
    }

    private void afterCommit(EntityId entity, Consumer<NodeId> forward, Consumer<BatchReads> otherwise) {
        pipeline.open().afterCommit(found -> {
            NodeId owner = found.owner(entity);
            // A handoff may have brought it here since the read.
            if (owner == null || owner.equals(env.self()) || residents.running(entity) != null) {
                otherwise.accept(found);
            } else {
                forward.accept(owner);
            }
        });
    }
}
