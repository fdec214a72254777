/** A game's values as ropes: what a handler is lent, and what it has changed. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.value;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
