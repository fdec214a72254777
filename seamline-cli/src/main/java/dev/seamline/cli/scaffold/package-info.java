/** Writes a new game. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.cli.scaffold;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
