/** A game's definition as the engine reads it. Game code has no use for this package. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.api.spec;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
