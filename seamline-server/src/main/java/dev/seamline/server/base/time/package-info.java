/** The monotonic clock, and what goes by it. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.server.base.time;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
