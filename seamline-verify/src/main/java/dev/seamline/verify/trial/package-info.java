/** Seamline's trial of itself: a game that uses every feature and leaves evidence, its bots, and its check. */
@NullMarked
@ApiStatus.Internal
package dev.seamline.verify.trial;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
