/** Checks a starting build against the shapes of the records that its store holds. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.upgrade;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
