/** A store in memory that keeps the same contract as the real ones. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.testkit.store;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
