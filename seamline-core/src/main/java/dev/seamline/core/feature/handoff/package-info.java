/** Moves an entity, with those attached to it, from one live node to another. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.handoff;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
