package dev.seamline.core.store;

import dev.seamline.core.model.NodeId;
import org.jetbrains.annotations.ApiStatus;

/** A new node's ID, and the store's clock in milliseconds since 1970. */
@ApiStatus.Internal
public record Joined(NodeId node, long storeNowMs) {}
