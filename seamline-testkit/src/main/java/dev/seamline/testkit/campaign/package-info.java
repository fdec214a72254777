/** Runs many seeds, and sums up how they ended. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.testkit.campaign;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
