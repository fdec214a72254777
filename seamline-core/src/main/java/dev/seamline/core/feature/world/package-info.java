/** The world's cells: where they are, which node has each, and when a body must follow. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.world;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
