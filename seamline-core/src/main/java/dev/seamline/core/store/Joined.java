package dev.seamline.core.store;

import dev.seamline.core.model.NodeId;

/** A new node's ID, and the store's clock in milliseconds since 1970. */
public record Joined(NodeId node, long storeNowMs) {}
