/** Checks a store's rows against the promises. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.audit;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
