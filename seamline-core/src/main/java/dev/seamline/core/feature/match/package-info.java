/** A match from its players' arrival through review to its result, and its replay. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.match;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
