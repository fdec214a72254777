/** Stands between clients and nodes, so that a connection outlives every handoff and failover. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.gateway;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
