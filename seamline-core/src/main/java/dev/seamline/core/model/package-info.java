/** The IDs and small values that all other packages share. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.model;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
