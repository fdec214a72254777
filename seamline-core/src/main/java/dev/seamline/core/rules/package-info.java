/** A game's definition, indexed for the engine. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.rules;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
