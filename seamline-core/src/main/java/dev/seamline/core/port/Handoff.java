package dev.seamline.core.port;

import dev.seamline.api.EntityId;
import dev.seamline.api.Position;
import dev.seamline.core.model.NodeId;
import org.jspecify.annotations.Nullable;

/**
 * A handoff whose cutover is stored.
 *
 * @param epoch the entity's, under its new owner
 * @param pauseNs from its halt until now, by {@link Probe#clockNs}
 */
public record Handoff(
        String id,
        EntityId entity,
        NodeId from,
        NodeId to,
        long epoch,
        @Nullable Position position,
        long pauseNs) {}
