/** Runs game code as transactions: all that a handler does is kept, or none of it. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.engine.handler;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
