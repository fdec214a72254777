/** How a game's records are written, read, compared and upgraded. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.record;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
