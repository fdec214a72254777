/** The entities that a node holds in memory, and their rows. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.engine.entity;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
