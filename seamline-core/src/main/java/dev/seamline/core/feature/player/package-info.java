/** A node's side of a client's connection: finding the owner, attaching, inputs, statuses and events. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.player;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
