package dev.seamline.core.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.seamline.api.EntityId;

/**
 * What a gateway believes about a connection, sent with each of its frames for the node to check.
 *
 * @param generation of the connection, as the player's row holds it
 */
public record ClientRoute(
        EntityId player, long epoch, @JsonProperty("link") ConnectionRef connection, long generation) {}
