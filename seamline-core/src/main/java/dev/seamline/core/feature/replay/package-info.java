/** Logs of matches, written beside the commit path, and playing them again. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.core.feature.replay;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
