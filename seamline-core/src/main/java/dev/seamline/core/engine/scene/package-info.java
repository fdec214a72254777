/** The bodies that a node knows of, its own and its ghosts, with their recent past. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.engine.scene;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
