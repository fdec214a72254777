/** Finds ways round the walls of a tile map, within a budget for each node and tick. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.path;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
